import { changeAt } from "./diff.ts";
import type { Raster } from "./raster.ts";

/** `b` in pale grey, with each changed pixel from yellow (barely) to red (wholly, or one-sided). */
export function heatMap(a: Raster, b: Raster, tolerance = 30): Raster {
  const width = Math.max(a.width, b.width);
  const height = Math.max(a.height, b.height);
  const data = new Uint8Array(width * height * 3).fill(255);
  for (let y = 0; y < height; y++) {
    const endA = y < a.height ? a.width : 0;
    const endB = y < b.height ? b.width : 0;
    paintRow(
      a.data.subarray(y * endA * 3, (y + 1) * endA * 3),
      b.data.subarray(y * endB * 3, (y + 1) * endB * 3),
      data.subarray(y * width * 3, (y + 1) * width * 3),
      tolerance,
    );
  }
  return { data, width, height };
}

function paintRow(a: Uint8Array, b: Uint8Array, out: Uint8Array, tolerance: number) {
  const shared = Math.min(a.length, b.length);
  for (let at = 0, end = Math.max(a.length, b.length); at < end; at += 3) {
    const change = at < shared ? changeAt(a, at, b, at) : 256;
    if (change > tolerance) {
      out[at + 1] = Math.max(0, 200 - change);
      out[at + 2] = 0;
    } else {
      out[at] = out[at + 1] = out[at + 2] = 192 + ((b[at]! + 2 * b[at + 1]! + b[at + 2]!) >> 4);
    }
  }
}
