// Pages of stock components. Layout is tuned on Bootstrap's and on Bulma's from index 100.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { seeded, type Random } from "../random.ts";
import { fontFaces } from "../text/pages.ts";
import { wordingFor } from "../text/wording.ts";

type Wording = ReturnType<typeof wordingFor>;
const times = (count: number, make: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => make(index)).join("");

function bootstrap({ pick, int }: Random, w: Wording) {
  const tone = () => pick(["primary", "secondary", "success", "danger", "warning", "info", "dark"]);
  const button = () =>
    `<a class="btn btn-${pick(["", "outline-"])}${pick(["primary", "success", "danger", "secondary"])} ${pick(["", "", "btn-sm", "btn-lg", "rounded-pill"])}">${w.label()}</a> `;
  const badge = () =>
    `<span class="badge text-bg-${tone()} ${pick(["", "rounded-pill"])}">${w.label()}</span>`;
  const parts = [
    () =>
      `<div class="card"><div class="card-header">${w.label()}</div><div class="card-body"><h5>${w.label()}</h5><p>${w.sentence()}</p>${button()}</div></div>`,
    () =>
      `<div class="card shadow-sm rounded-4"><div class="card-body"><small class="text-body-secondary">${w.label()}</small><h2>${w.money()}</h2>${badge()}</div></div>`,
    () => `<div class="alert alert-${tone()}">${w.sentence()}</div>`,
    () =>
      `<ul class="list-group">${times(3, (at) => `<li class="list-group-item ${at === 1 ? "active" : ""}">${w.label()}</li>`)}</ul>`,
    () =>
      `<label class="form-label">${w.label()}</label><div class="form-control mb-2">${w.email()}</div><div class="form-check"><input class="form-check-input" type="checkbox" ${pick(["", "checked"])}>${w.label()}</div>`,
    () =>
      `<h4>${w.label()}</h4><div class="progress mb-3"><div class="progress-bar bg-${tone()}" style="width:${int(20, 80)}%"></div></div>${button()}${button()}`,
    () =>
      `<table class="table">${times(3, () => `<tr><td>${w.name()}</td><td>${w.money()}</td></tr>`)}</table>`,
    () =>
      `<ul class="pagination">${times(4, (at) => `<li class="page-item ${at === 2 ? "active" : ""}"><a class="page-link">${at + 22}</a></li>`)}</ul>`,
    () =>
      `<div class="p-4 bg-body-secondary rounded-3"><h3>${w.label()}</h3><p class="lead">${w.sentence()}</p></div>`,
    () =>
      `<div class="card border-0 rounded-4 ${pick(["shadow", "shadow-sm"])}"><div class="card-body"><p>${w.sentence()}</p><span class="badge text-bg-light">${w.label()}</span></div></div>`,
    () => `<div class="card border-0 shadow rounded-4 overflow-hidden"><div class="p-3 text-bg-${tone()}">${w.label()}</div>
      <div class="list-group list-group-flush">${times(2, () => `<div class="list-group-item">${w.label()}</div>`)}</div></div>`,
    () => `<div class="card border-0 shadow rounded-4"><div class="card-body">${w.sentence()}</div>
      <div class="d-flex border-top text-center"><a class="col p-2 border-end">${w.label()}</a><a class="col p-2">${w.label()}</a></div></div>`,
    () =>
      `<div class="rounded-3 bg-body-tertiary"><div class="p-3 rounded-top-3 text-bg-${tone()}">${w.label()}</div><div class="p-3 rounded-3 bg-${tone()}-subtle">${w.sentence()}</div></div>`,
  ];
  const column = () =>
    `<div class="col-4">${times(3, () => `<div class="mb-4">${pick(parts)()}</div>`)}</div>`;
  return `<nav class="navbar navbar-expand bg-${pick(["body-tertiary", "primary-subtle"])} px-4 mb-4"><a class="navbar-brand">${w.label()}</a>
    <div class="navbar-nav me-auto">${times(3, () => `<a class="nav-link">${w.label()}</a>`)}</div>${button()}</nav>
    <div class="container"><div class="row">${times(3, column)}</div></div>`;
}

function bulma({ pick, int }: Random, w: Wording) {
  const tone = () => `is-${pick(["primary", "link", "info", "success", "warning", "danger"])}`;
  const button = () =>
    `<a class="button ${pick([tone(), tone(), ""])} ${pick(["", "", "is-small", "is-medium", "is-rounded", "is-light"])}">${w.label()}</a>`;
  const tag = () =>
    `<span class="tag ${pick([tone(), ""])} ${pick(["", "is-rounded", "is-medium"])}">${w.label()}</span>`;
  const parts = [
    () =>
      `<div class="box"><p class="heading">${w.label()}</p><p class="title">${w.money()}</p><div class="tags">${tag()}${tag()}</div></div>`,
    () => `<div class="card"><div class="card-content"><p class="title is-5">${w.name()}</p><p>${w.sentence()}</p></div>
      <footer class="card-footer"><a class="card-footer-item">${w.label()}</a><a class="card-footer-item">${w.label()}</a></footer></div>`,
    () => `<div class="notification ${tone()} ${pick(["", "is-light"])}">${w.sentence()}</div>`,
    () =>
      `<article class="message ${tone()}"><div class="message-header">${w.label()}</div><div class="message-body">${w.sentence()}</div></article>`,
    () =>
      `<div class="field"><label class="label">${w.label()}</label><div class="input">${w.email()}</div><p class="help">${w.sentence()}</p></div><div class="buttons">${button()}${button()}</div>`,
    () => `<p class="subtitle">${w.label()}</p><div class="buttons">${button()}${button()}</div>`,
    () =>
      `<nav class="panel ${tone()}"><p class="panel-heading">${w.label()}</p>${times(2, () => `<a class="panel-block">${w.label()}</a>`)}</nav>`,
    () =>
      `<aside class="menu"><ul class="menu-list">${times(3, (at) => `<li><a class="${at === 1 ? "is-active" : ""}">${w.label()}</a></li>`)}</ul></aside>`,
    () =>
      `<nav class="pagination"><ul class="pagination-list">${times(3, (at) => `<li><a class="pagination-link ${at ? "" : "is-current"}">${int(10, 99)}</a></li>`)}</ul></nav>`,
  ];
  const column = () =>
    `<div class="column is-4">${times(3, () => `<div class="block">${pick(parts)()}</div>`)}</div>`;
  return `<section class="hero is-small ${tone()}"><div class="hero-body"><p class="title">${w.label()}</p><p class="subtitle">${w.sentence()}</p></div></section>
    <section class="section"><div class="columns">${times(3, column)}</div></section>`;
}

const frameworks = {
  bootstrap: {
    body: bootstrap,
    css: "bootstrap/dist/css/bootstrap.min.css",
    fonts: ["Liberation Sans", "roboto", "DejaVu Sans"],
    half: 0,
  },
  bulma: {
    body: bulma,
    css: "bulma/css/bulma.min.css",
    fonts: ["inter", "open-sans", "Nimbus Sans"],
    half: 1,
  },
} as const;

export function frameworkPage(name: keyof typeof frameworks, index: number) {
  const { body, css, fonts, half } = frameworks[name];
  const random = seeded(index + 30_000);
  const theme = random.chance(0.3) ? "dark" : "light";
  const font = fonts[index % 3]!;
  const style = `${readFileSync(createRequire(import.meta.url).resolve(css), "utf8")} ${fontFaces(font)}
    body { font-family: "${font}", "Noto Sans CJK SC" } * { transition: none !important }`;
  const wording = wordingFor(random, index % 5 === 4 ? "zh" : "en", half);
  return {
    html: `<!doctype html><html data-theme="${theme}" data-bs-theme="${theme}"><meta charset="utf-8"><style>${style}</style>${body(random, wording)}`,
    dpr: index % 4 === 3 ? 2 : 1,
    viewport: { width: 1280, height: 900 },
  };
}
