import { changeAt } from "../pixels/diff.ts";
import type { PixelBox, Raster } from "../pixels/raster.ts";
import type { Pair } from "./change.ts";

/** The second picture in pale grey: changed pixels from yellow (barely) to red, and `added` green. */
export function heatMap({ before, after, tolerance }: Pair, added: PixelBox[]): Raster {
  const [was, is] = [before.data, after.data];
  const data = new Uint8Array(is.length).fill(255);
  for (let at = 0; at < data.length; at += 3) {
    const change = changeAt(was, at, is, at);
    if (change > tolerance) {
      data[at + 1] = Math.max(0, 200 - change);
      data[at + 2] = 0;
    } else {
      data[at] =
        data[at + 1] =
        data[at + 2] =
          192 + ((is[at]! + 2 * is[at + 1]! + is[at + 2]!) >> 4);
    }
  }
  for (const [left, top, right, bottom] of added) {
    for (let y = top; y < bottom; y++) {
      for (let x = left, at = (y * after.width + x) * 3; x < right; x++, at += 3) {
        data[at] = data[at + 2] = Math.max(0, data[at + 1]! - 128);
      }
    }
  }
  return { ...after, data };
}
