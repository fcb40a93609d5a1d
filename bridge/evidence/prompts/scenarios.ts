import type { Bilingual } from "./language.ts";

export const scenarioNames = [
  "general",
  "verify",
  "replicate",
  "action",
  "ocr",
  "layout",
  "chart",
  "table",
  "color",
  "count",
  "diagram",
  "error",
  "path",
] as const;
export type Scenario = (typeof scenarioNames)[number];

/** What each scenario adds to a prompt. Fixed sentence forms let two rounds pair up. */
export const scenarios: Record<Exclude<Scenario, "general">, Bilingual> = {
  verify: {
    en: "A check passes only on what you can see. For one that fails, add a claim of what is there instead.",
    zh: "只有亲眼看到才算通过；不通过的检查项，另写一条说明实际看到了什么。",
  },
  replicate: {
    en: "Cover every element, with its font weight, border, corners and spacing. Sizes and exact colours are estimates.",
    zh: "覆盖每个元素，包括字重、边框、圆角和间距；尺寸和精确色值只是估计。",
  },
  action: {
    en: "Name the one control to use next, by its label, and say whether it looks enabled. Do not assume what it will do.",
    zh: "按标签指出下一步要操作的那个控件，并说明它看起来是否可用；不要臆测操作结果。",
  },
  ocr: {
    en: 'Transcribe all text in reading order, one line a claim, as: line 1 reads "…". Keep case, spaces and mistakes.',
    zh: "按阅读顺序转写全部文字，每行一条，写成：第1行是“…”。保留大小写、空格和错字。",
  },
  layout: {
    en: "Report regions, order and alignment, and anything that overlaps, is cut off or overflows.",
    zh: "报告区域、顺序和对齐，以及任何重叠、截断或溢出。",
  },
  chart: {
    en: "Give the chart's type, title, axes, units and legend, then one value a claim. A value read off an axis is an estimate.",
    zh: "给出图表类型、标题、坐标轴、单位和图例，再每条写一个数值；对照坐标轴读出的值只是估计。",
  },
  table: {
    en: 'Give the header, then one row a claim, as: row 1 reads "…", "…". Write an empty cell as "".',
    zh: "先写表头，再每行一条，写成：第1行是“…”、“…”。空单元格写作“”。",
  },
  color: {
    en: "Name each colour with a basic colour word, one part a claim. A hex value is an estimate.",
    zh: "用基本颜色词说明颜色，每条只写一个部位；十六进制色值只是估计。",
  },
  count: {
    en: "List the items one by one, then count your list. Do not assume the usual number. The answer is the number.",
    zh: "逐个列出对象，再数一遍列表，不要按常理假定数量。答案只写数字。",
  },
  diagram: {
    en: 'List the nodes, then one connection a claim, as: "A" points to "B". Report only lines that are drawn.',
    zh: "先列节点，再每条写一个连接，写成：“A”指向“B”。只报告画出来的连线。",
  },
  error: {
    en: "Transcribe the error's message, code, file and line exactly. Its cause is not a visible fact.",
    zh: "逐字转写错误的消息、代码、文件和行号；错误原因不属于可见事实。",
  },
  path: {
    en: "Check that no step crosses a wall or leaves the line. If you find no such route, say so.",
    zh: "确认每一步都没有穿墙或离开线路；找不到这样的路径就直接说明。",
  },
};
