import type { Block } from "./blocks.ts";
import { marked, stateNamed, type Marked } from "./marks.ts";

/** What a cell adds to its row's claim, for the headings that name a field and no property. */
const fields: [RegExp, (cell: string) => string][] = [
  [/^(?:#|no\.?|index|序号|编号|confidence|置信度)$/i, () => ""],
  [/^(?:media(?:[_ ]id)?|image|图片)$/i, (cell) => cell.replace(/^media_\w+$/, "media_id=$&;")],
  [/^(?:next[_ ]check|下一步)$/i, (cell) => cell.replace(/^(?![-—]?$)/, "next_check: ")],
  [/^(?:claims?|statement|fact|observation|b?box|coordinates?|陈述|事实|坐标)$/i, (cell) => cell],
];

const stateIn = (cell = "") => stateNamed(cell.replace(/^[*`[]{1,3}|[*`\]]{1,3}$/g, ""));

/**
 * The claims of a table that has a column of states. Each other cell keeps its heading, and an
 * empty one its place, since only these tell what a value is.
 */
export function markedRows({ header, rows }: Block & { kind: "table" }): Marked[] | undefined {
  // In a table of data, "unknown" is a value.
  const column = header.findIndex(
    (heading, at) =>
      rows.every(({ cells }) => cells.length !== header.length || stateIn(cells[at])) &&
      rows.some(
        ({ cells }) =>
          stateIn(cells[at]) && (stateIn(cells[at]) !== "unknown" || /state|状态/i.test(heading)),
      ),
  );
  if (column < 0) return undefined;
  return rows.map(({ cells, text }): Marked => {
    if (cells.length !== header.length) return marked(text)[0] ?? { state: "unknown", text };
    const parts = cells.map((cell, at) => {
      const write = fields.find(([heading]) => heading.test(header[at]!))?.[1];
      return at === column ? "" : write ? write(cell) : `${header[at]}: ${cell}`;
    });
    return { state: stateIn(cells[column])!, text: parts.filter(Boolean).join(" | ") };
  });
}
