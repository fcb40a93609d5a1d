import type { Scenario } from "../../../shared/evidence.ts";
import type { Bilingual } from "./language.ts";

/** The scenarios that copy text out. Their replies have a form of their own, and no claims. */
export const copyForms = {
  ocr: {
    en: 'Transcribe the text that the task asks for, or else all of it, in reading order. For each line of the image write a line of "text: " and then that line exactly as shown, with its case, indentation and mistakes, and with no quotes or numbers added. Buttons, labels or columns that stand apart each get their own line; a row of a table stays on one. Leave out icons. Write uncertain for what you cannot read, and never guess.',
    zh: "按阅读顺序转写任务所要的文字，没有指明就转写全部。图中每行文字写一行：先写“text: ”，再逐字照抄，保留大小写、缩进和错字，不加引号和行号。彼此分开的按钮、标签或栏各占一行；表格的一行仍写在一行。不写图标。看不清处写 uncertain，不要猜。",
  },
  table: {
    en: "Copy the table as a Markdown table with one header row, each cell exactly as shown. Join stacked header cells with a space, leave an empty cell empty, and write a | inside a cell as \\|. Write uncertain for what you cannot read, and never guess.",
    zh: "把表格抄写成只有一行表头的 Markdown 表格，每个单元格逐字照抄。多层表头用空格连接，空单元格留空，单元格内的 | 写成 \\|。看不清处写 uncertain，不要猜。",
  },
} satisfies Partial<Record<Scenario, Bilingual>>;

export const copiesText = (scenario: Scenario): scenario is keyof typeof copyForms =>
  scenario in copyForms;

/** What each other scenario adds to a prompt. Fixed sentence forms let two looks pair up. */
export const scenarios: Partial<Record<Scenario, Bilingual>> = {
  verify: {
    en: "A check passes only on what you can see. After one that fails, add a claim of what is there instead.",
    zh: "只有亲眼看到才算通过；不通过的检查项之后，另写一条说明实际看到了什么。",
  },
  action: {
    en: 'The answer is the name of the one control to use next. Give that control, then whether it looks usable, as: the "Save" button is enabled. Do not assume what it will do.',
    zh: '答案是下一步要操作的那一个控件的名称。先写出该控件，再写它看起来是否可用，如："保存"按钮是可用的。不要臆测操作结果。',
  },
  layout: {
    en: 'Report only what is asked, as: the "A" card is left of the "B" card; and each fault, as: the "A" text overlaps the "B" button, or is cut off, or overflows.',
    zh: '只报告所问的内容，写成："A"卡片在"B"卡片左侧；每处问题写成："A"文字与"B"按钮重叠，或被截断，或溢出。',
  },
  chart: {
    en: 'Write each value that is asked for as: the value of "A" is 12; with several series: the value of "Series" at "A" is 12. One that is read off an axis is an image_candidate, rounded to a tenth of the step between gridlines.',
    zh: '所问的每个数值写成："A"的值是12；有多个系列时写成："系列"在"A"的值是12。对照坐标轴读出的值标为 image_candidate，精确到刻度间隔的十分之一。',
  },
  color: {
    en: "Name each colour with one basic colour word, one part a claim. Give a hex value only if asked, as an image_candidate.",
    zh: "每种颜色只用一个基本颜色词，每条只写一个部位；问到十六进制色值才写，并标为 image_candidate。",
  },
  count: {
    en: "List the items one a claim, as: item 1 is <its text, or else its colour and noun>. Then count your list, and do not assume the usual number. The answer is the number, in digits.",
    zh: "每个对象一条，写成：第1个是<它的文字，没有文字就写颜色和名词>。然后数一遍列表，不要按常理假定数量。答案只写阿拉伯数字。",
  },
  diagram: {
    en: 'Write each connection that bears on the task as: "A" points to "B"; with a label: "A" points to "B" on "yes". Report only lines that are drawn.',
    zh: '与任务有关的每个连接写成："A"指向"B"；带标签的写成："A"经"是"指向"B"。只报告画出来的连线。',
  },
  error: {
    en: "Give each of these that is shown, exactly, as: the message is, the code is, the file is, the line is. The cause of an error is not a visible fact.",
    zh: "以下各项凡是显示了的都逐字写出：消息是、代码是、文件是、行号是。错误原因不属于可见事实。",
  },
  path: {
    en: "Check that no step crosses a wall or leaves the line. If you find no such route, say so.",
    zh: "确认每一步都没有穿墙或离开线路；找不到这样的路径就直接说明。",
  },
};
