import { heightOf } from "../pixels/box.ts";
import { changeAt } from "../pixels/diff.ts";
import type { PixelBox } from "../pixels/raster.ts";
import type { Pair } from "./change.ts";
import { findMoves } from "./moves.ts";

/**
 * After a shift by a fraction of a pixel, a browser rounds some things up and others down. Where
 * `shifted` shows that, this paints it out of `pair.before`, and returns how many places it cleared.
 * One or two whole things that are a pixel off are left, since they may really have moved.
 */
export function forgiveRounding(pair: Pair, shifted: PixelBox[]): number {
  let cleared = 0;
  for (const dy of [1, -1]) {
    const explained = shifted.filter((box) => eachChange(pair, box, dy, (isRounded) => isRounded));
    const { moves, rest } = findMoves(pair, explained, [{ dx: 0, dy }]);
    const isEdge = ({ box }: { box: PixelBox }) => heightOf(box) <= 2;
    if (rest.length === 0 && moves.length <= 2 && !moves.some(isEdge)) continue;
    const rounded: number[] = [];
    for (const box of shifted) {
      eachChange(pair, box, dy, (isRounded, at) => !isRounded || rounded.push(at) > 0);
    }
    const { before, after } = pair;
    for (const at of rounded) for (let c = at; c < at + 3; c++) before.data[c] = after.data[c]!;
    cleared += explained.length;
  }
  return cleared;
}

/** Visits the changed pixels of `box` for as long as `visit` returns true. */
function eachChange(
  { before, after, tolerance }: Pair,
  box: PixelBox,
  dy: number,
  visit: (isRounded: boolean, at: number) => boolean,
): boolean {
  const row = dy * after.width * 3;
  const same = (from: number, to: number) =>
    changeAt(before.data, from, after.data, to) <= tolerance;
  for (let y = Math.max(box[1], 1); y < Math.min(box[3], after.height - 1); y++) {
    for (let at = (y * after.width + box[0]) * 3, x = box[0]; x < box[2]; x++, at += 3) {
      // Either half alone would let a thin line come or go unseen.
      if (!same(at, at) && !visit(same(at - row, at) && same(at, at + row), at)) return false;
    }
  }
  return true;
}
