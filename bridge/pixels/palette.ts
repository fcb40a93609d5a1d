import { distance, rgbAt, toHex, type Rgb } from "./color.ts";
import { areaOf } from "./box.ts";
import { clampBox, wholeBox, type PixelBox, type Raster } from "./raster.ts";

export interface Swatch {
  hex: string;
  /** Of the region's pixels, 0-1. */
  share: number;
}

interface Shade {
  color: Rgb;
  pixels: number;
  /** A fill of its own, as opposed to one value in a gradient, a photograph or noise. */
  flat: boolean;
}

/** The region's main colours, most used first. Each is the value of real pixels, not an average. */
export function palette(
  raster: Raster,
  { region = wholeBox(raster), count = 8 }: { region?: PixelBox; count?: number } = {},
): Swatch[] {
  const box = clampBox(raster, region);
  const total = areaOf(box);
  const shades = [...countColors(raster, box)].flatMap(([bin, counts]) =>
    shadesOf(bin, counts, total),
  );
  const kept: Shade[] = [];
  for (const shade of shades.sort((a, b) => +b.flat - +a.flat || b.pixels - a.pixels)) {
    const near = nearest(kept, shade.color, shade.flat ? 2 : 28);
    if (near) near.pixels += shade.pixels;
    else kept.push(shade);
  }
  return kept
    .sort((a, b) => b.pixels - a.pixels)
    .slice(0, count)
    .map(({ color, pixels }) => ({ hex: toHex(color), share: pixels / total }));
}

/**
 * Counts every pixel. A colour's high five bits a channel pick its bin and the low three its
 * counter, so that only the parts of colour space in use take memory.
 */
function countColors(raster: Raster, [left, top, right, bottom]: PixelBox) {
  const bins = new Map<Rgb, Uint32Array>();
  const add = (color: Rgb, pixels: number) => {
    const bin = color & 0xf8f8f8;
    let counts = bins.get(bin);
    if (!counts) bins.set(bin, (counts = new Uint32Array(512)));
    counts[((color >> 10) & 0o700) | ((color >> 5) & 0o70) | (color & 0o7)]! += pixels;
  };
  const addRow = (y: number) => {
    let color = rgbAt(raster, left, y);
    let start = left;
    for (let x = left + 1; x < right; x++) {
      const next = rgbAt(raster, x, y);
      if (next === color) continue;
      add(color, x - start);
      color = next;
      start = x;
    }
    add(color, right - start);
  };
  for (let y = top; y < bottom; y++) addRow(y);
  return bins;
}

/** A bin's flat colours, and the rest of it under its most used value. */
function shadesOf(bin: Rgb, counts: Uint32Array, total: number): Shade[] {
  let inBin = 0;
  for (let at = 0; at < counts.length; at++) inBin += counts[at]!;
  const flatFrom = Math.min(total / 50, Math.max(total / 1000, inBin * 0.6, 16));
  const shades: Shade[] = [];
  const rest = { color: 0, pixels: 0, flat: false };
  let most = 0;
  for (let at = 0; at < counts.length; at++) {
    const pixels = counts[at]!;
    if (pixels === 0) continue;
    const color = bin | ((at & 0o700) << 10) | ((at & 0o70) << 5) | (at & 0o7);
    if (pixels >= flatFrom) shades.push({ color, pixels, flat: true });
    else {
      rest.pixels += pixels;
      if (pixels > most) [most, rest.color] = [pixels, color];
    }
  }
  return most > 0 ? [...shades, rest] : shades;
}

function nearest(shades: Shade[], color: Rgb, within: number): Shade | undefined {
  let found;
  for (const shade of shades) {
    const apart = distance(shade.color, color);
    if (apart <= within) [found, within] = [shade, apart - 1];
  }
  return found;
}
