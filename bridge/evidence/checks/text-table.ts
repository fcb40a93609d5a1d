import { heightOf, overlapOf, unionOf } from "../../image/pixels/box.ts";
import type { PixelBox } from "../../image/pixels/raster.ts";
import { onOneRow } from "../../image/text/order.ts";
import type { Reading, ReadLine } from "../../image/text/reading.ts";
import {
  boxOf,
  isWholeLines,
  lettersIn,
  matchesOf,
  passagesOf,
  type Match,
} from "./text-search.ts";
import { contradictionBy, placeTexts } from "./text-places.ts";
import type { TextCheck } from "./text.ts";

export interface TableCheck {
  /** Every cell is read in its row and its column, and the table has nothing more. */
  borneOut: boolean;
  cells: TextCheck[][];
  /** Cells that were read with confidence and that the table lacks. */
  missing: ReadLine[];
}

export function checkTable(rows: string[][], reading: Reading): TableCheck {
  // A row is placed as a whole, since its single cells are often written elsewhere too.
  const { matches, leftOver, missing } = placeTexts(
    rows.map((row) => row.join(" ")),
    reading,
  );
  const parts = rows.map((row, at) => matches[at] && cutRow(row, matches[at]));
  const boxes = parts.map((row) => row?.map((cell) => (cell.length > 0 ? boxOf(cell) : undefined)));
  const width = Math.max(0, ...rows.map((row) => row.length));
  const columns = Array.from({ length: width }, (_, at) =>
    boxes.flatMap((row) => (row?.[at] ? [row[at]] : [])),
  )
    .filter((column) => column.length > 0)
    .map((column) => column.reduce(unionOf));
  const bands = matches.flatMap((match) => (match ? [boxOf(match)] : []));
  const isGrid =
    columns.every((column, at) => at === 0 || columns[at - 1]![2] <= column[0]) &&
    bands.every((band, at) => at === 0 || bands[at - 1]![3] <= band[1]) &&
    parts.every((row) => row?.every((cell) => cell.length === 0 || isWholeLines(cell)) ?? true);

  const heads = boxes[0] ?? [];
  const cells = rows.map((row, y) => {
    if (!parts[y] || !isGrid) return checkByHeads(row, heads, reading);
    return row.map((_, x): TextCheck => ({
      status: "supported",
      boxes: boxes[y]?.[x] ? [boxes[y][x]] : [],
    }));
  });
  if (bands.length === 0) return { borneOut: false, cells, missing: [] };
  const rest = [...leftOver.map(({ box }) => box), ...reading.unread];
  const belongs = partOfTable(bands, columns, rest);
  const isBeside = (box: PixelBox) => bands.filter((band) => onOneRow(band, box)).length > 0;
  return {
    borneOut:
      isGrid &&
      rows.length > 1 &&
      parts.every(Boolean) &&
      !rest.some(belongs) &&
      rest.filter(isBeside).length < Math.max(1, bands.length / 3),
    cells,
    missing: missing.filter(({ box }) => belongs(box)),
  };
}

/** For a row that is not read as a whole: its first cell gives the row, and the header the columns. */
function checkByHeads(
  row: string[],
  heads: (PixelBox | undefined)[],
  reading: Reading,
): TextCheck[] {
  const apart = (a: PixelBox, b?: PixelBox) =>
    b ? Math.max(0, a[0] - b[2], b[0] - a[2]) : Infinity;
  const columnOf = (box: PixelBox) => {
    const [nearest = Infinity, next = Infinity] = heads
      .map((head) => apart(box, head))
      .sort((a, b) => a - b);
    return nearest < 2 * heightOf(box) && next > 3 * nearest
      ? heads.findIndex((head) => apart(box, head) === nearest)
      : -1;
  };
  const top = heads.find(Boolean)?.[3] ?? Infinity;
  const [first, ...others] = matchesOf(lettersIn(row[0] ?? ""), passagesOf(reading).rows)
    .filter(isWholeLines)
    .map(boxOf)
    .filter((box) => box[1] >= top && columnOf(box) === 0);
  const inRow =
    first && others.length === 0 ? reading.lines.filter(({ box }) => onOneRow(box, first)) : [];
  return row.map((cell, x) => {
    const [line, ...more] = inRow.filter(({ box }) => columnOf(box) === x);
    return line && more.length === 0 ? contradictionBy(line, cell) : { status: "inconclusive" };
  });
}

function cutRow(row: string[], match: Match): Match[] {
  let at = 0;
  return row.map((cell) => match.slice(at, (at += lettersIn(cell).length)));
}

/** Whether a box lies among the rows, or in further rows that go on in the same columns. */
function partOfTable(bands: PixelBox[], columns: PixelBox[], rest: PixelBox[]) {
  const bounds = bands.reduce(unionOf);
  const step =
    bands.length > 1
      ? (heightOf(bounds) - heightOf(bands[0]!)) / (bands.length - 1)
      : 3 * heightOf(bounds);
  const fillsColumns = (box: PixelBox) =>
    columns.filter((column) =>
      rest.some(
        (other) =>
          onOneRow(other, box) &&
          other[0] < column[2] &&
          column[0] < other[2] &&
          columns.filter((each) => other[0] < each[2] && each[0] < other[2]).length === 1,
      ),
    ).length >= Math.max(2, 0.6 * columns.length);
  for (const box of rest.toSorted((a, b) => a[1] - b[1])) {
    if (box[3] > bounds[3] && box[3] - bounds[3] < 1.5 * step && fillsColumns(box))
      bounds[3] = box[3];
  }
  for (const box of rest.toSorted((a, b) => b[1] - a[1])) {
    if (box[1] < bounds[1] && bounds[1] - box[1] < 1.5 * step && fillsColumns(box))
      bounds[1] = box[1];
  }
  return (box: PixelBox) => overlapOf(box, bounds) > 0;
}
