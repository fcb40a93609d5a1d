import type { PixelBox, Raster } from "./raster.ts";
import { findRegions, type Runs } from "./regions.ts";

interface Search {
  window: PixelBox;
  /** The step between neighbouring pixels above which they form an edge. */
  threshold: number;
  limit: number;
}

/**
 * The boxes of connected edges: letters, icons, outlines. Edges need no background colour, so
 * light and dark things on any fill or gradient are found alike.
 */
export function findMarks(raster: Raster, { window, threshold, limit }: Search): PixelBox[] {
  const [left, top, right, bottom] = window;
  const { data, width } = raster;
  const words = new DataView(data.buffer, data.byteOffset, data.byteLength);
  const scan = (y: number, runs: Runs) => {
    const up = y > top ? width * 3 : 0;
    const end = (y * width + right) * 3;
    for (let x = left, at = (y * width + left) * 3; x < right; x++, at += 3) {
      const back = x > left ? 3 : 0;
      // Most of a screenshot is flat, and there four pixels are passed over as three words.
      while (back && at + 12 < end && isFlat(words, at, up)) {
        x += 4;
        at += 12;
      }
      if (differ(data, at, at - back, threshold) || differ(data, at, at - up, threshold))
        runs.add(x, x + 1);
    }
  };
  // An edge is marked on the pixel after it, so marks reach one past their right and bottom.
  return findRegions({ box: window, limit }, scan).regions.map(({ box: [x0, y0, x1, y1] }) => [
    x0,
    y0,
    x1 === right ? x1 : Math.max(x0 + 1, x1 - 1),
    y1 === bottom ? y1 : Math.max(y0 + 1, y1 - 1),
  ]);
}

/** Whether the four pixels from `at` each equal the one before and the one above. */
function isFlat(words: DataView, at: number, up: number): boolean {
  for (let word = at; word < at + 12; word += 4) {
    const own = words.getInt32(word, true);
    if (own !== words.getInt32(word - 3, true) || own !== words.getInt32(word - up, true))
      return false;
  }
  return true;
}

function differ(data: Uint8Array, a: number, b: number, threshold: number): boolean {
  return (
    Math.abs(data[a]! - data[b]!) > threshold ||
    Math.abs(data[a + 1]! - data[b + 1]!) > threshold ||
    Math.abs(data[a + 2]! - data[b + 2]!) > threshold
  );
}
