import { areaOf, grow } from "../pixels/box.ts";
import { changeAt } from "../pixels/diff.ts";
import { clampBox, type PixelBox } from "../pixels/raster.ts";
import type { Pair } from "./change.ts";

/** A tolerance from here up is one for lossy files. */
const lossyTolerance = 16;

/**
 * Whether `box` differs only as a JPEG does. That rings around edges, and keeps colour so coarsely
 * that it bleeds across them, but brightness stays in place and little colour is gained or lost.
 */
export function isCompression(pair: Pair, box: PixelBox): boolean {
  const { before, after, tolerance } = pair;
  if (tolerance < lossyTolerance) return false;
  for (let y = box[1]; y < box[3]; y++) {
    for (let x = box[0], at = (y * after.width + x) * 3; x < box[2]; x++, at += 3) {
      if (changeAt(before.data, at, after.data, at) <= tolerance) continue;
      const near = gainIn(pair, [x - 1, y - 1, x + 2, y + 2]);
      const brighter = (0.299 * near[0] + 0.587 * near[1] + 0.114 * near[2]) / 9;
      if (Math.abs(brighter) > tolerance * 0.45) return false;
      if (widest(gainIn(pair, [x - 3, y - 3, x + 4, y + 4])) / 49 > tolerance * 1.2) return false;
    }
  }
  // What bleeds onto white is cut off there, so some colour is lost after all.
  const around = grow(box, 4);
  return widest(gainIn(pair, around)) <= (tolerance / 3) * areaOf(around);
}

const widest = (levels: number[]) => Math.max(...levels.map(Math.abs));

/** The sum of the differences in each channel. */
function gainIn({ before, after }: Pair, box: PixelBox): [number, number, number] {
  const [left, top, right, bottom] = clampBox(after, box);
  let [red, green, blue] = [0, 0, 0];
  for (let y = top; y < bottom; y++) {
    for (let x = left, at = (y * after.width + x) * 3; x < right; x++, at += 3) {
      red += after.data[at]! - before.data[at]!;
      green += after.data[at + 1]! - before.data[at + 1]!;
      blue += after.data[at + 2]! - before.data[at + 2]!;
    }
  }
  return [red, green, blue];
}
