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
  const scan = (y: number, runs: Runs) => {
    const up = y > top ? width * 3 : 0;
    for (let x = left, at = (y * width + left) * 3; x < right; x++, at += 3) {
      const before = x > left ? at - 3 : at;
      if (differ(data, at, before, threshold) || differ(data, at, at - up, threshold))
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

function differ(data: Uint8Array, a: number, b: number, threshold: number): boolean {
  return (
    Math.abs(data[a]! - data[b]!) > threshold ||
    Math.abs(data[a + 1]! - data[b + 1]!) > threshold ||
    Math.abs(data[a + 2]! - data[b + 2]!) > threshold
  );
}
