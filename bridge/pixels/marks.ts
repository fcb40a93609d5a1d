import { distance, rgbAt, type Rgb } from "./color.ts";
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
  const scan = (y: number, runs: Runs) => {
    const above = Math.max(top, y - 1);
    let before = rgbAt(raster, left, y);
    for (let x = left; x < right; x++) {
      const color = rgbAt(raster, x, y);
      if (differ(color, before, threshold) || differ(color, rgbAt(raster, x, above), threshold)) {
        runs.add(x, x + 1);
      }
      before = color;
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

const differ = (a: Rgb, b: Rgb, threshold: number) => a !== b && distance(a, b) > threshold;
