// Pages of real CSS frameworks, marked up with what may be edited. Bootstrap is for tuning, and
// Bulma, with other layouts and seeds, for reporting.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Random } from "../../pages/random.ts";

const frameworks = {
  bootstrap: {
    file: "bootstrap/dist/css/bootstrap.min.css",
    theme: "data-bs-theme",
    navbar: (items: string) =>
      `<nav class="navbar navbar-expand bg-body-tertiary px-3"><b class="navbar-brand">Harbour</b><div class="navbar-nav" data-slot="link">${items}</div></nav>`,
    link: (text: string) => `<a class="nav-link">${text}</a>`,
    menu: (items: string) =>
      `<div class="nav flex-column bg-body-secondary p-3 h-100" data-slot="entry">${items}</div>`,
    entry: (text: string) => `<a class="nav-link">${text}</a>`,
    heading: (text: string) => `<h2 class="mb-3">${text}</h2>`,
    alert: (text: string) => `<div class="alert alert-warning">${text}</div>`,
    columns: (cells: string[]) =>
      `<div class="row">${cells.map((cell) => `<div class="col">${cell}</div>`).join("")}</div>`,
    card: (title: string, body: string) =>
      `<div class="card shadow-sm mb-4"><div class="card-header">${title}</div><div class="card-body">${body}</div></div>`,
    figure: (text: string) => `<div class="fs-3 fw-bold">${text}</div>`,
    paragraph: (text: string) => `<p>${text}</p>`,
    button: (text: string) => `<button class="btn btn-primary me-3" data-box>${text}</button>`,
    tag: (text: string) => `<span class="badge text-bg-success" data-box>${text}</span>`,
    field: (label: string, value: string) =>
      `<div class="mb-3"><label class="form-label">${label}</label><div class="form-control">${value}</div></div>`,
    item: (text: string) => `<div class="list-group-item">${text}</div>`,
    list: (items: string) => `<div class="list-group mb-3" data-slot="item">${items}</div>`,
    table: "table",
    footer: (text: string) => `<footer class="border-top p-4 small">${text}</footer>`,
  },
  bulma: {
    file: "bulma/css/bulma.min.css",
    theme: "data-theme",
    navbar: (items: string) =>
      `<nav class="navbar has-shadow"><div class="navbar-brand"><b class="navbar-item">Lantern</b></div><div class="navbar-menu"><div class="navbar-start" data-slot="link">${items}</div></div></nav>`,
    link: (text: string) => `<a class="navbar-item">${text}</a>`,
    menu: (items: string) =>
      `<aside class="menu p-4"><p class="menu-label">General</p><ul class="menu-list" data-slot="entry">${items}</ul></aside>`,
    entry: (text: string) => `<li><a>${text}</a></li>`,
    heading: (text: string) => `<h2 class="title is-3">${text}</h2>`,
    alert: (text: string) => `<div class="notification is-info">${text}</div>`,
    columns: (cells: string[]) =>
      `<div class="columns">${cells.map((cell) => `<div class="column">${cell}</div>`).join("")}</div>`,
    card: (title: string, body: string) =>
      `<div class="card"><header class="card-header"><p class="card-header-title">${title}</p></header><div class="card-content">${body}</div></div>`,
    figure: (text: string) => `<p class="title is-4">${text}</p>`,
    paragraph: (text: string) => `<p class="block">${text}</p>`,
    button: (text: string) => `<button class="button is-link mr-3" data-box>${text}</button>`,
    tag: (text: string) => `<span class="tag is-success" data-box>${text}</span>`,
    field: (label: string, value: string) =>
      `<div class="field"><label class="label">${label}</label><div class="control"><div class="input">${value}</div></div></div>`,
    item: (text: string) => `<a class="panel-block">${text}</a>`,
    list: (items: string) => `<nav class="panel" data-slot="item">${items}</nav>`,
    table: "table is-fullwidth",
    footer: (text: string) => `<footer class="footer is-size-7">${text}</footer>`,
  },
};
export type Framework = keyof typeof frameworks;

export const words =
  `account billing report invoice project member storage region backup export schedule
  review pending shipped monthly annual orders refund traffic support network archive draft team
  delivery balance contract profile request summary`.split(/\s+/);

/** A page, and one more of each thing that a `data-slot` holds. */
export function frameworkPage(framework: Framework, random: Random) {
  const kit = frameworks[framework];
  const some = (count: number, make: () => string) => Array.from({ length: count }, make);
  const phrase = (count: number) =>
    some(count, () => random.pick(words))
      .join(" ")
      .replace(/^./, (letter) => letter.toUpperCase());
  const text = (count: number) => `<span data-text>${phrase(count)}</span>`;
  const number = () =>
    `<span data-text>${random.pick([`${random.int(10, 99)}%`, `$${random.int(100, 999)}`, `${random.int(1000, 9999)}`])}</span>`;

  const parts = {
    link: () => kit.link(text(1)),
    entry: () => kit.entry(text(random.int(1, 2))),
    alert: () => kit.alert(text(6)),
    item: () => kit.item(text(3)),
    field: () => kit.field(text(2), text(2)),
    paragraph: () => kit.paragraph(`${phrase(random.int(8, 24))}.`),
    row: () =>
      `<tr><td>${text(2)}</td><td>${number()}</td><td>${kit.tag(text(1))}</td><td>${text(1)}</td></tr>`,
  };
  const several = (part: keyof typeof parts) => some(random.int(3, 5), parts[part]).join("");
  const buttons = () => `<div>${some(2, () => kit.button(text(1))).join("")}</div>`;
  const blocks = [
    () => kit.card(text(2), `<div data-slot="field">${several("field")}${buttons()}</div>`),
    () => kit.card(text(2), `<div data-slot="paragraph">${several("paragraph")}</div>`),
    () => kit.list(several("item")),
    () =>
      kit.card(
        text(2),
        `<table class="${kit.table}" style="table-layout:fixed"><tbody data-slot="row">${several("row")}</tbody></table>`,
      ),
  ];
  const block = () => random.pick(blocks)();
  const figures = kit.columns(some(4, () => kit.card(text(1), kit.figure(number()))));
  const main = `<main style="padding:24px" data-slot="alert">${kit.heading(text(2))}${random.chance(0.6) ? figures : ""}${kit.columns([block() + block(), block()])}${block()}</main>`;
  const page = kit.navbar(several("link")) + main + kit.footer(text(4));
  const side = `<div style="position:fixed;inset:0 auto 0 0;width:230px">${kit.menu(several("entry") + several("entry"))}</div>`;
  const body = random.chance(0.6) ? `${side}<div style="margin-left:230px">${page}</div>` : page;
  const css = readFileSync(createRequire(import.meta.url).resolve(kit.file), "utf8");
  const theme = `${kit.theme}="${random.chance(0.3) ? "dark" : "light"}"`;
  const still = "*{transition:none!important}";
  return {
    html: `<!doctype html><html ${theme}><meta charset="utf-8"><style>${css}${still}</style><body>${body}`,
    extras: Object.fromEntries(Object.entries(parts).map(([name, make]) => [name, make()])),
  };
}
