// Pages that are mostly text. The held-out set shares no layout, Latin font or wording with the other.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { partsFor, type Parts } from "../parts.ts";
import { seeded } from "../random.ts";
import { stylesheet } from "../theme.ts";
import { wordingFor } from "./wording.ts";

type Wording = ReturnType<typeof wordingFor>;
type Layout = (p: Parts, w: Wording, highlight: (code: string) => string) => string;

const escape = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const push = '<div class="push"></div>';
const div = (text: string, kind = "") => `<div class="${kind}">${escape(text)}</div>`;
const button = (p: Parts, text: string) =>
  p.chance(0.5)
    ? `<button>${escape(text)}</button>`
    : p.filled("button", "padding:6px 14px;border-radius:6px", escape(text));
const badge = (p: Parts, text: string) => p.tinted("badge", 'class="badge"', "", escape(text));
const table = (p: Parts, w: Wording, rows: number, cells: (() => string)[]) =>
  `<table><tr>${cells.map(() => `<th>${escape(w.label())}</th>`).join("")}</tr>
  ${p.many(rows, rows, () => `<tr>${cells.map((cell) => `<td>${cell()}</td>`).join("")}</tr>`)}</table>`;
const sidebar = (p: Parts, w: Wording, content: string) =>
  `<div style="display:flex"><aside class="column" style="width:220px">
  ${p.many(5, 7, () => p.row(p.icon(), div(w.label())))}</aside><main>${content}</main></div>`;

const tuning: Record<string, Layout> = {
  editor: (p, w, highlight) =>
    sidebar(
      p,
      w,
      p.card(`<pre>${p.many(14, 16, () => `<div>${highlight(w.code())}</div>`)}</pre>`),
    ),
  orders: (p, w) =>
    `<main>${p.row(`<h1>${escape(w.label())}</h1>`, push, button(p, w.label()), button(p, w.label()))}
    ${table(p, w, 6, [w.id, w.name, w.date, w.count, w.money, () => badge(p, w.label())])}</main>`,
  article: (p, w) =>
    `<main style="max-width:640px;margin:auto"><h1>${escape(w.label())}</h1>
    ${p.row(div(w.email(), "muted"), div(w.time(), "muted"), `<u>${escape(w.label())}</u>`)}
    ${p.many(3, 4, () => `<h2>${escape(w.label())}</h2><p>${w.paragraph()}</p>`)}</main>`,
  settings: (p, w) => {
    const option = () =>
      p.row(
        `<div>${div(w.label())}${div(w.sentence(), "muted")}</div>`,
        push,
        div(w.share()),
        p.toggle(),
      );
    return sidebar(p, w, p.card(p.many(5, 6, option)) + p.row(p.checkbox(), div(w.sentence())));
  },
};

const heldOut: Record<string, Layout> = {
  terminal: (p, w, highlight) =>
    `<div class="bar row" style="gap:28px">${p.many(4, 5, () => div(w.label()))}${push}${p.tools(3)}</div>
    <main><pre>${p.many(14, 18, () => `<div>${p.chance(0.5) ? highlight(w.code()) : escape(w.code())}</div>`)}</pre></main>`,
  invoice: (p, w) =>
    `<main style="max-width:860px;margin:auto">${p.row(`<h1>${w.id()}</h1>`, push, div(w.date()))}
    <div><b>${w.name()}</b>${div(w.email(), "muted")}</div>
    ${table(p, w, 6, [() => escape(w.label()), w.count, w.share, w.money])}<p class="muted">${w.paragraph()}</p></main>`,
  inbox: (p, w) => {
    const message = () =>
      p.row(
        p.checkbox(),
        `<b style="width:150px">${w.name()}</b>`,
        div(w.sentence()),
        push,
        div(w.time(), "muted"),
      );
    return sidebar(
      p,
      w,
      p.row(button(p, w.label()), push, p.tools(4)) + p.card(p.many(7, 9, message)),
    );
  },
  plans: (p, w) => {
    const plan = () =>
      p.card(`${p.row(`<h2>${escape(w.label())}</h2>`, push, badge(p, w.share()))}<h1>${w.money()}</h1><p>${w.sentence()}</p>
      ${p.many(3, 3, () => p.row(p.icon(), div(w.label())))}${p.row(button(p, w.label()))}`);
    return `<main>${p.banner(110, `<h1>${escape(w.label())}</h1>${div(w.sentence())}`)}<div class="grid">${p.many(3, 3, plan)}</div></main>`;
  },
};

const sets = {
  tuning: {
    layouts: tuning,
    fonts: ["Liberation Sans", "roboto", "DejaVu Sans", "Liberation Serif", "Noto Sans CJK SC"],
    codeFonts: ["DejaVu Sans Mono", "Noto Sans Mono CJK SC"],
  },
  heldOut: {
    layouts: heldOut,
    fonts: ["inter", "open-sans", "Nimbus Sans", "P052", "DejaVu Serif"],
    codeFonts: ["jetbrains-mono", "Liberation Mono"],
  },
};

/** A name in lower case is a package of @fontsource. */
export function fontFaces(name: string): string {
  if (name !== name.toLowerCase()) return "";
  const face = (weight: number) => {
    const file = `@fontsource/${name}/files/${name}-latin-${weight}-normal.woff2`;
    const data = readFileSync(createRequire(import.meta.url).resolve(file), "base64");
    return `@font-face { font-family: "${name}"; font-weight: ${weight}; src: url(data:font/woff2;base64,${data}) }`;
  };
  return face(400) + face(700);
}

export function textPage(set: keyof typeof sets, index: number) {
  const { layouts, fonts, codeFonts } = sets[set];
  const random = seeded(index + (set === "tuning" ? 500 : 40_000));
  const [layout, build] = Object.entries(layouts)[index % 4]!;
  const language = index % 3 === 2 ? "zh" : "en";
  const dark = random.chance(0.5);
  const [font, codeFont] = [fonts[index % 5]!, codeFonts[(index >> 2) % 2]!];
  // Browsers set for Chinese draw nothing under 12 px.
  const size = random.int(language === "zh" ? 12 : 11, 16);
  const inks = dark
    ? ["#ff7b72", "#79c0ff", "#d2a8ff", "#7ee787"]
    : ["#cf222e", "#0550ae", "#8250df", "#116329"];
  const highlight = (code: string) =>
    code.replace(/(\w+)|[<&]/g, (all, word) =>
      word && random.chance(0.5)
        ? `<span style="color:${random.pick(inks)}">${word}</span>`
        : escape(all),
    );
  const style = `${stylesheet(random, dark)} ${fontFaces(font)} ${fontFaces(codeFont)}
    body { font-size: ${size}px; font-family: "${font}", "Noto Sans CJK SC" }
    pre { font: ${size}px/1.5 "${codeFont}"; font-variant-ligatures: none }`;
  const wording = wordingFor(random, language, set === "tuning" ? 0 : 1);
  const body = build(partsFor(random, dark, language), wording, highlight);
  const dpr = random.pick([1, 2]);
  const quality = random.chance(0.3) ? random.int(70, 90) : undefined;
  return {
    name: `${layout} ${language} ${font} ${size}px ${dpr}x${dark ? " dark" : ""}${quality ? " jpeg" : ""}`,
    html: `<!doctype html><html lang="${language}"><meta charset="utf-8"><style>${style}</style>${body}`,
    language,
    dpr,
    quality,
  };
}
