import { distance, toHex, type Rgb } from "./color.ts";
import { clampBox, wholeBox, type PixelBox, type Raster } from "./raster.ts";

export interface Swatch {
  hex: string;
  /** Of the region's pixels, 0-1. */
  share: number;
}

/** The region's main colours, most used first. Each is the value of real pixels, not an average. */
export function palette(
  raster: Raster,
  options: { region?: PixelBox; count?: number } = {},
): Swatch[] {
  const { region = wholeBox(raster), count = 8 } = options;
  const [left, top, right, bottom] = clampBox(raster, region);
  const counts = new Map<Rgb, number>();
  const { data, width } = raster;
  const step = Math.ceil(Math.sqrt(((right - left) * (bottom - top)) / 250_000));
  let total = 0;
  for (let y = top; y < bottom; y += step) {
    for (let x = left; x < right; x += step, total++) {
      const at = (y * width + x) * 3;
      const color = (data[at]! << 16) | (data[at + 1]! << 8) | data[at + 2]!;
      counts.set(color, (counts.get(color) ?? 0) + 1);
    }
  }
  const kept: [Rgb, number][] = [];
  for (const [color, pixels] of [...counts].sort((a, b) => b[1] - a[1])) {
    const near = pixels < total / 100 && kept.find(([other]) => distance(color, other) <= 16);
    if (near) near[1] += pixels;
    else if (kept.length < 64) kept.push([color, pixels]);
  }
  return kept
    .sort((a, b) => b[1] - a[1])
    .slice(0, count)
    .map(([color, pixels]) => ({ hex: toHex(color), share: pixels / total }));
}
