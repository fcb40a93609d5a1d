import type { Parts } from "./parts.ts";

type Layout = (parts: Parts) => string;

const push = '<div class="push"></div>';
const grid = (content: string) => `<div class="grid">${content}</div>`;
const nav = (p: Parts) =>
  `<div class="bar row" style="gap:24px" ${p.mark("navigation bar")}>${p.icon()}${p.many(3, 5, () => p.label(1, 1))}
    ${push}${p.input()}${p.button()}${p.avatar()}</div>`;
const withSidebar = (p: Parts, content: string) =>
  `<div style="display:flex"><aside class="column" style="width:${p.int(190, 250)}px">
    ${p.many(6, 10, () => p.row(p.icon(), p.label(1, 2)))}</aside><main>${content}</main></div>`;
const narrow = (width: number, content: string) =>
  `<main style="max-width:${width}px;margin:auto">${content}</main>`;
const field = (p: Parts) =>
  `<div class="column" style="gap:4px"><div>${p.label()}</div>${p.input()}</div>`;

/** The layouts that box fitting's thresholds were chosen on. */
const tuning: Record<string, Layout> = {
  dashboard: (p) =>
    withSidebar(
      p,
      p.row(p.heading("h1"), push, p.button(), p.button()) +
        grid(
          p.many(3, 4, () =>
            p.card(p.row(p.label(1, 1), push, p.badge()) + `<h1>${p.number()}</h1>`),
          ),
        ) +
        grid(p.card(p.heading() + p.chart()) + p.card(p.heading() + p.photo(120))) +
        p.table(3),
    ),
  form: (p) =>
    nav(p) +
    narrow(
      p.int(520, 760),
      p.alert() +
        p.card(
          p.heading() +
            p.many(2, 3, () => field(p)) +
            p.row(p.checkbox(), p.label(3, 5)) +
            p.row(p.toggle(), p.label()) +
            p.row(p.link(), push, p.button(), p.button()),
        ),
    ),
  table: (p) =>
    `${nav(p)}<main>${p.row(p.input(), p.button(), push, p.tools(4))}${p.table(11)}</main>`,
  article: (p) =>
    nav(p) +
    narrow(
      780,
      p.heading("h1") +
        p.row(p.avatar(), p.link(), p.badge(), p.badge()) +
        p.paragraph() +
        p.photo(p.int(100, 180)) +
        p.heading() +
        p.many(2, 3, p.paragraph),
    ),
  editor: (p) =>
    `<div class="bar row" ${p.mark("toolbar")}>${p.many(3, 4, () => p.tools(p.int(3, 6)))}${push}${p.button()}</div>
    <main>${p.row(p.many(8, 12, p.icon))}${p.banner(110, p.heading("h1") + `<div>${p.label(4, 6)}</div>`)}
    ${grid(p.many(2, 3, () => p.card(p.heading() + p.paragraph() + p.row(p.button()))))}</main>`,
};

/** Layouts for reporting only. Tuning on them would make the reported figures too good. */
const heldOut: Record<string, Layout> = {
  shop: (p) => {
    const product = () =>
      p.card(
        p.photo(p.int(80, 110)) +
          p.row(p.label(1, 2), push, p.badge()) +
          p.row(p.number(), push, p.button()),
      );
    return `${nav(p)}<main>${p.row(p.many(4, 7, p.badge))}${p.many(2, 2, () => grid(p.many(3, 3, product)))}</main>`;
  },
  chat: (p) => {
    const bubble = "padding:8px 14px;border-radius:16px;max-width:55%";
    const message = () =>
      p.chance(0.5)
        ? p.row(p.avatar(), p.tinted("message", "", bubble, p.words(3, 18)))
        : p.row(push, p.filled("message", bubble, p.words(2, 12)));
    return withSidebar(
      p,
      p.many(6, 8, message) + p.row(p.icon(), p.input(), p.tools(3), p.button()),
    );
  },
  board: (p) => {
    const ticket = () =>
      p.card(`<div>${p.label(2, 2)}</div>${p.row(p.badge(), push, p.icon(), p.avatar())}`);
    const lane = () => `<div class="column">${p.heading()}${p.many(2, 4, ticket)}</div>`;
    return `${nav(p)}<main>${grid(p.many(3, 4, lane))}</main>`;
  },
  settings: (p) => {
    const option = () =>
      p.row(
        `<div>${p.label()}<div class="muted">${p.label(4, 7)}</div></div>`,
        push,
        p.pick([p.toggle, p.button, p.checkbox, p.input])(),
      );
    return withSidebar(
      p,
      p.heading("h1") + p.many(2, 2, () => p.card(p.many(3, 4, option))) + p.alert(),
    );
  },
  landing: (p) => {
    const plan = () =>
      p.card(
        `<h1>${p.number()}</h1>${p.many(3, 3, () => p.row(p.icon(), p.label(1, 2)))}${p.button()}`,
      );
    return `${nav(p)}<main>${p.banner(170, p.heading("h1") + p.paragraph())}${grid(p.many(3, 4, plan))}</main>`;
  },
  report: (p) =>
    `<main>${p.row(p.heading("h1"), p.badge(), push, p.tools(6))}
    ${grid(p.card(p.table(5)) + `<div class="column">${p.chart()}${p.paragraph()}</div>`)}
    ${grid(p.many(3, 3, () => field(p)))}${p.row(p.many(3, 5, p.button))}</main>`,
};

export const layouts = { tuning, heldOut };
