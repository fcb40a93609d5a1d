// The pieces of a page. `data-kind` marks one as a target, and `data-hue` names its colour.
import type { Random } from "./random.ts";
import { hues, type Hue } from "./theme.ts";

const vocabulary = {
  en: `account billing deploy export filter gateway history invoice journal keys latency members
    network orders payment query report settings traffic upload version weekly yearly zone save
    cancel open new the of for with pending review project storage usage`.split(/\s+/),
  zh: `账户 账单 部署 导出 筛选 网关 历史 发票 日志 密钥 延迟 成员 网络 订单 支付 查询 报告 设置 流量
    上传 版本 每周 保存 取消 打开 新建 待审核 项目 存储 用量`.split(/\s+/),
};

const glyphs = [
  "M4 6h16M4 12h16M4 18h16",
  "M5 5l14 14M19 5L5 19",
  "M12 4v16M4 12h16",
  "M3 11l9-8 9 8v10H3z",
  "M4 10a6 6 0 1 0 12 0a6 6 0 1 0-12 0M15 15l6 6",
  "M12 3v12M7 10l5 5 5-5M4 20h16",
  "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0M12 7v5l3 3",
  "M4 13l5 5L20 6",
];

export type Parts = ReturnType<typeof partsFor>;

export function partsFor(random: Random, dark: boolean, language: "en" | "zh") {
  const { int, pick, chance } = random;
  const mark = (kind: string, hue?: Hue) => `data-kind="${kind}"${hue ? ` data-hue="${hue}"` : ""}`;
  const paint = () => {
    const hue = pick(Object.keys(hues) as Hue[]);
    const hex = pick(hues[hue]);
    return {
      hue,
      hex,
      tint: `color-mix(in srgb, ${hex} ${dark ? 28 : 16}%, var(--card))`,
      ink: `color-mix(in srgb, ${hex} 75%, ${dark ? "white" : "black"})`,
      on: hue === "yellow" ? "#222" : "#fff",
    };
  };
  const list = <T>(count: number, make: (index: number) => T) =>
    Array.from({ length: count }, (_, index) => make(index));
  const many = (least: number, most: number, make: (index: number) => string) =>
    list(int(least, most), make).join("");
  const words = (least: number, most = least) =>
    list(int(least, most), () => pick(vocabulary[language]))
      .join(language === "en" ? " " : "")
      .replace(/^./, (first) => first.toUpperCase());
  const text = (content: string) => `<span ${mark("text")}>${content}</span>`;
  const svg = (attributes: string, size = pick([16, 20, 24])) =>
    `<svg width="${size}" height="${size}" viewBox="0 0 24 24" fill="none" stroke="currentColor"
      stroke-width="2" stroke-linecap="round"><path ${attributes} d="${pick(glyphs)}"/></svg>`;
  const filled = (kind: string, style: string, content = "") => {
    const { hue, hex, on } = paint();
    return `<div ${mark(kind, hue)} style="background:${hex};color:${on};${style}">${content}</div>`;
  };
  const tinted = (kind: string, attributes: string, style: string, content: string) => {
    const { hue, tint, ink } = paint();
    return `<div ${mark(kind, hue)} ${attributes} style="background:${tint};color:${ink};${style}">${content}</div>`;
  };

  function button() {
    const { hue, hex, on, ink } = paint();
    const label = words(1, 2);
    if (chance(0.25)) return `<button ${mark("button")}>${label}</button>`;
    const style = pick([
      `background:${hex};border-color:${hex};color:${on}`,
      `background:${hex};border:0;color:${on};box-shadow:0 2px 4px #0004`,
      `background:linear-gradient(${hex},color-mix(in srgb,${hex} 80%,black));border:0;color:${on}`,
      `border-color:${hex};color:${ink}`,
    ]);
    return `<button ${mark("button", hue)} style="${style}">${label}</button>`;
  }

  function link() {
    const { hue, ink } = paint();
    const line = chance(0.4) ? "underline" : "none";
    return `<span ${mark("text", hue)} style="color:${ink};text-decoration:${line}">${words(1, 3)}</span>`;
  }

  function banner(height: number, content: string) {
    const { hue, hex, on } = paint();
    return `<div ${mark("banner", hue)} class="column" style="min-height:${height}px;padding:24px;color:${on};
      border-radius:${pick([0, 10])}px;background:linear-gradient(${int(0, 359)}deg,${hex},
      color-mix(in srgb,${hex} 60%,${pick(["black", "white"])}))">${content}</div>`;
  }

  /** Clouds of colour: like a photograph, it has texture and no flat fill. */
  function photo(height: number) {
    const id = `noise${int(0, 1e9)}`;
    return `<svg ${mark("picture")} width="100%" height="${height}"><filter id="${id}" x="0" y="0" width="1" height="1">
      <feTurbulence type="fractalNoise" baseFrequency="${pick([0.008, 0.02, 0.05])}" numOctaves="3" seed="${int(1, 999)}"/>
      <feColorMatrix values="1.6 0 0 0 -.5 .6 1 0 0 -.5 0 .5 1 0 -.5 0 0 0 0 1"/></filter>
      <rect width="100%" height="100%" filter="url(#${id})"/></svg>`;
  }

  const badge = () => tinted("badge", 'class="badge"', "", words(1));
  const number = () => text(`${pick(["", "$", "¥"])}${int(10, 98_000).toLocaleString("en")}`);

  function table(rows: number) {
    const cells = [() => text(words(1, 3)), ...list(int(2, 4), () => pick([number, badge, link]))];
    const row = () =>
      `<tr ${mark("row")}>${cells.map((cell) => `<td>${cell()}</td>`).join("")}</tr>`;
    const head = cells.map(() => `<th>${text(words(1))}</th>`).join("");
    return `<table ${mark("table")}><tr ${mark("row")}>${head}</tr>${many(rows, rows, row)}</table>`;
  }

  function toggle() {
    const knob = `<div class="round" style="width:18px;height:18px;background:#fff;margin-left:${pick([0, 18])}px"></div>`;
    return filled("switch", "width:42px;padding:3px;border-radius:99px;flex:none", knob);
  }

  function avatar() {
    const size = int(28, 48);
    const style = `width:${size}px;height:${size}px;border-radius:50%;display:grid;place-items:center;flex:none`;
    return filled("avatar", style, words(1)[0]);
  }

  const bar = () => filled("bar", `height:${int(25, 130)}px;flex:1`);
  return {
    int,
    pick,
    chance,
    many,
    words,
    mark,
    filled,
    tinted,
    button,
    link,
    banner,
    photo,
    badge,
    number,
    table,
    toggle,
    avatar,
    label: (least = 1, most = 3) => text(words(least, most)),
    heading: (tag = "h2") => `<${tag}>${text(words(2, 3))}</${tag}>`,
    paragraph: () => `<p><span ${mark("paragraph")}>${words(25, 50)}.</span></p>`,
    icon: () => svg(mark("icon")),
    tools: (count: number) =>
      `<div class="tools">${many(count, count, () => `<button class="tool" ${mark("tool")}>${svg("", 18)}</button>`)}</div>`,
    input: () => `<input ${mark("input")} ${pick(["value", "placeholder"])}="${words(0, 2)}">`,
    checkbox: () =>
      `<input type="checkbox" ${mark("checkbox")} ${chance(0.5) ? "checked" : ""} style="width:18px;height:18px">`,
    alert: () => tinted("alert", "", "padding:12px 16px;border-radius:6px", words(4, 7)),
    chart: () =>
      `<div class="row" style="align-items:end;border-bottom:1px solid var(--muted)">${many(5, 9, bar)}</div>`,
    card: (content: string) => `<div class="card column" ${mark("card")}>${content}</div>`,
    row: (...content: string[]) => `<div class="row">${content.join("")}</div>`,
  };
}
