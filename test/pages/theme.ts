import type { Random } from "./random.ts";

/** Colours as design systems use them, under the name that a person would give. */
export const hues = {
  red: ["#dc2626", "#f5222d", "#d32f2f", "#ff3b30", "#cf222e"],
  orange: ["#ea580c", "#fa8c16", "#fd7e14", "#ff9500"],
  yellow: ["#eab308", "#fadb14", "#ffc107"],
  green: ["#16a34a", "#52c41a", "#198754", "#07c160", "#2e7d32"],
  teal: ["#0d9488", "#13c2c2", "#009688"],
  blue: ["#2563eb", "#1677ff", "#0d6efd", "#1976d2", "#0ea5e9", "#4d6bfe"],
  purple: ["#7c3aed", "#722ed1", "#9c27b0", "#6f42c1"],
  pink: ["#ec4899", "#eb2f96", "#f06292"],
};
export type Hue = keyof typeof hues;

const surfaces = {
  light: [
    { page: "#f3f4f6", card: "#ffffff", line: "#e5e7eb", text: "#111827", muted: "#6b7280" },
    { page: "#ffffff", card: "#ffffff", line: "#d0d7de", text: "#1f2328", muted: "#656d76" },
    { page: "#f5f5f5", card: "#ffffff", line: "#d9d9d9", text: "#262626", muted: "#8c8c8c" },
    { page: "#ffffff", card: "#f8f9fa", line: "#dee2e6", text: "#212529", muted: "#6c757d" },
    { page: "#faf7f2", card: "#fffefc", line: "#e2dcd2", text: "#33302b", muted: "#7d766b" },
  ],
  dark: [
    { page: "#0f172a", card: "#1e293b", line: "#334155", text: "#f1f5f9", muted: "#94a3b8" },
    { page: "#0d1117", card: "#161b22", line: "#30363d", text: "#e6edf3", muted: "#8b949e" },
    { page: "#121212", card: "#1e1e1e", line: "#3a3a3a", text: "#e0e0e0", muted: "#9e9e9e" },
    { page: "#000000", card: "#1c1c1e", line: "#38383a", text: "#ffffff", muted: "#98989f" },
  ],
};

const fonts = ["Liberation Sans", "DejaVu Sans", "Nimbus Sans", "Liberation Serif", "Arial"];

export function stylesheet(random: Random, dark: boolean): string {
  const { page, card, line, text, muted } = random.pick(surfaces[dark ? "dark" : "light"]);
  const radius = random.pick([0, 3, 4, 6, 8, 12]);
  const gap = random.pick([8, 12, 16, 20, 24]);
  const border = `border: 1px solid ${line}`;
  const shadow = random.pick(["0 1px 3px #0003", "0 4px 12px #0002", "0 2px 6px #00000026"]);
  const lift = random.pick([border, `${border}; box-shadow: ${shadow}`, `box-shadow: ${shadow}`]);
  return `
    :root { --card: ${card}; --line: ${line}; --muted: ${muted}; --gap: ${gap}px }
    * { box-sizing: border-box; margin: 0 }
    body { background: ${page}; color: ${text};
      font: ${random.int(13, 16)}px/${random.pick([1.35, 1.5, 1.6])} "${random.pick(fonts)}", sans-serif }
    main, .column { display: flex; flex-direction: column; gap: ${gap}px; min-width: 0 }
    main { padding: ${gap + 8}px; flex: 1 }
    .row { display: flex; align-items: center; gap: ${random.int(6, 14)}px }
    .grid { display: grid; grid-auto-flow: column; grid-auto-columns: 1fr; gap: ${gap}px }
    .push { margin-left: auto } .muted { color: ${muted} }
    .card { background: ${card}; border-radius: ${radius}px; padding: ${random.int(12, 22)}px; ${lift} }
    .bar { background: ${card}; border-bottom: 1px solid ${line}; padding: ${random.int(8, 14)}px 20px }
    aside { background: ${card}; border-right: 1px solid ${line}; padding: 16px; min-height: 100vh }
    button, input, textarea { font: inherit; color: inherit; background: ${card}; ${border}; resize: none;
      border-radius: ${radius}px; padding: ${random.int(4, 9)}px ${random.int(10, 18)}px; white-space: nowrap }
    .badge { border-radius: ${random.pick([4, 99])}px; padding: 2px 9px; font-size: 12px; white-space: nowrap;
      display: inline-block }
    .tool { padding: 5px; line-height: 0 } .tools { display: flex; gap: ${random.int(2, 6)}px }
    .round { border-radius: 50%; display: grid; place-items: center; flex: none }
    svg { flex: none } h1 { font-size: ${random.int(24, 36)}px } h2 { font-size: ${random.int(17, 22)}px }
    table { border-collapse: collapse; width: 100%; background: ${card} }
    td, th { text-align: left; padding: ${random.int(5, 11)}px 12px;
      ${random.pick([border, `border-bottom: 1px solid ${line}`])} }
    th ${random.chance(0.4) ? ", tr:nth-child(odd) td" : ""} { background: color-mix(in srgb, ${line} 45%, ${card}) }`;
}
