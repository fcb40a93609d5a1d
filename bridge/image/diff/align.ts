import { changeAt } from "../pixels/diff.ts";
import type { Raster } from "../pixels/raster.ts";
import { findMatches, type Band } from "./bands.ts";
import type { Pair } from "./change.ts";
import { findOffsets } from "./offsets.ts";
import { findParts } from "./parts.ts";
import { profileOf, stripsOver } from "./profile.ts";

/** A part of the picture, from top to bottom, whose rows moved together. */
export interface Column {
  left: number;
  right: number;
  bands: Band[];
}

/** How the rows of two pictures correspond between `left` and `right`, column by column. */
export function align(pair: Pair, left: number, right: number): Column[] {
  const { before, after, tolerance, isRescaled } = pair;
  const strips = stripsOver(left, right, after.width);
  const [was, is] = [profileOf(before, strips, tolerance), profileOf(after, strips, tolerance)];
  const offsets = findOffsets(was, is, isRescaled ? 2 : 1);
  if (offsets.length === 1) return [{ left, right, bands: unmoved(before, after) }];

  const columns: Column[] = [];
  for (const { first, end, bands } of findParts(findMatches(was, is, offsets))) {
    const edge = (strip: number) => Math.min(left + strip * strips.width, right);
    const column = { left: edge(first), right: edge(end), bands };
    const neighbour = columns.at(-1);
    if (neighbour) {
      neighbour.right = column.left = bestCut(pair, neighbour, column, 2 * strips.width);
    }
    columns.push(column);
  }
  return columns;
}

export function unmoved(before: Raster, after: Raster): Band[] {
  return [{ top: 0, bottom: Math.min(before.height, after.height), dy: 0 }];
}

/** The x within `reach` of their border at which the two columns leave fewest pixels changed. */
function bestCut(
  { before, after, tolerance }: Pair,
  left: Column,
  right: Column,
  reach: number,
): number {
  function changed(x: number, { bands }: Column) {
    let [count, gapTop] = [0, 1];
    for (const { top, bottom, dy } of bands) {
      // An edge in a gap has no counterpart either.
      for (let y = gapTop; y < top; y++) {
        const at = (y * after.width + x) * 3;
        if (changeAt(after.data, at, after.data, at - after.width * 3) > tolerance) count++;
      }
      gapTop = bottom;
      for (let y = top; y < bottom; y++) {
        const [from, to] = [((y - dy) * before.width + x) * 3, (y * after.width + x) * 3];
        if (changeAt(before.data, from, after.data, to) > tolerance) count++;
      }
    }
    return count;
  }
  const first = Math.max(right.left - reach, left.left + 1);
  let [cut, least] = [first, 0];
  for (let x = first, cost = 0; x < Math.min(right.left + reach, right.right - 1); x++) {
    cost += changed(x, left) - changed(x, right);
    if (cost < least || (cost === least && x < right.left)) [cut, least] = [x + 1, cost];
  }
  return cut;
}
