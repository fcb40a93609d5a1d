import { findUnquoted } from "./cut.ts";
import { stateNamed, type Marked } from "./marks.ts";

const bars = /<[|｜]{1,2}\/?\w+[|｜]{1,2}>|\\\||([|｜])/g;

/** The cells of a table's row, or nothing for any other line. */
export function cellsOf(line: string): string[] | undefined {
  const row = line.trim();
  if (!/^[|｜]/.test(row)) return undefined;
  const edges = findUnquoted(row, bars).filter(({ groups }) => groups[0]);
  const cells = edges.map(({ end }, at) =>
    row
      .slice(end, edges[at + 1]?.start)
      .trim()
      .replaceAll("\\|", "|"),
  );
  return cells.at(-1) ? cells : cells.slice(0, -1);
}

export const isRule = (cells: string[]) => cells.every((cell) => /^:?-+:?$/.test(cell));

/** What a cell adds to its row's claim, by its column's heading. */
const columns: [RegExp, (cell: string) => string][] = [
  [/^(?:#|no\.?|index|序号|编号|confidence|置信度)$/i, () => ""],
  [
    /^(?:media(?:[_ ]id)?|image|图片)$/i,
    (cell) => (/^media_\d+\w*$/.test(cell) ? `media_id=${cell};` : cell),
  ],
  [/^(?:next[_ ]check|下一步)$/i, (cell) => `next_check: ${cell}`],
];

/** The claim of a row that has a state in one cell. The other cells are its text. */
export function markedRow(cells: string[], headings: string[]): Marked | undefined {
  const states = cells.map((cell, at) => {
    const state = stateNamed(cell.replace(/^[*`[]{1,3}|[*`\]]{1,3}$/g, ""));
    // In a table of data, "unknown" is a value.
    const isValue =
      at > 0 && at < headings.length && !/state|evidence|状态|证据/i.test(headings[at]!);
    return state === "unknown" && isValue ? undefined : state;
  });
  const known = states.findIndex((state) => state && state !== "unknown");
  const column = known < 0 ? states.indexOf("unknown") : known;
  const state = states[column];
  return state && { state, text: rowText(named(cells.with(column, ""), headings), headings) };
}

/** Where a row has several bare numbers, only their columns tell them apart. */
function named(cells: string[], headings: string[]): string[] {
  const isValue = (cell: string, at: number) =>
    /^[-+$€£¥"“]*\d[^[]*$/.test(cell) &&
    Boolean(headings[at]) &&
    !columns.some(([heading]) => heading.test(headings[at]!));
  if (cells.filter(isValue).length < 2) return cells;
  return cells.map((cell, at) => (isValue(cell, at) ? `${headings[at]}: ${cell}` : cell));
}

export function rowText(cells: string[], headings: string[]): string {
  return cells
    .map((cell, at) => {
      const write = columns.find(([heading]) => heading.test(headings[at] ?? ""))?.[1];
      if (!cell || (at > 1 && /^[-—]$/.test(cell) && write)) return "";
      return write ? write(cell) : cell;
    })
    .filter(Boolean)
    .join(" | ");
}
