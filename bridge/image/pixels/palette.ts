import { distance, toHex, type Rgb } from "./color.ts";
import { areaOf, heightOf, widthOf } from "./box.ts";
import { clampBox, wholeBox, type PixelBox, type Raster } from "./raster.ts";
import { unblend } from "./unblend.ts";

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

/**
 * The region's main colours, most used first. Each is the value of real pixels, not an average, and
 * the blended edges of text count as its ink or its ground.
 */
export function palette(
  raster: Raster,
  { region = wholeBox(raster), count = 8 }: { region?: PixelBox; count?: number } = {},
): Swatch[] {
  const sharp = unblend(raster, clampBox(raster, region));
  return mainShades(sharp, wholeBox(sharp), 1).slice(0, count);
}

/** The most used colour in `box`. A large box is judged by some of its rows. */
export function mainColor(raster: Raster, box: PixelBox): string {
  return mainShades(raster, box, Math.ceil(areaOf(box) / 100_000))[0]!.hex;
}

function mainShades(raster: Raster, box: PixelBox, rowStep: number): Swatch[] {
  const total = widthOf(box) * Math.ceil(heightOf(box) / rowStep);
  const bins = new Map<Rgb, Uint32Array>();
  for (let y = box[1]; y < box[3]; y += rowStep) {
    const row = y * raster.width;
    countColors(raster.data, (row + box[0]) * 3, (row + box[2]) * 3, bins);
  }
  const shades = [...bins].flatMap(([bin, counts]) => shadesOf(bin, counts, total));
  const kept: Shade[] = [];
  for (const shade of shades.sort((a, b) => +b.flat - +a.flat || b.pixels - a.pixels)) {
    const near = nearest(kept, shade.color, shade.flat ? 2 : 28);
    if (near) near.pixels += shade.pixels;
    else kept.push(shade);
  }
  return kept
    .sort((a, b) => b.pixels - a.pixels)
    .map(({ color, pixels }) => ({ hex: toHex(color), share: pixels / total }));
}

/**
 * Counts the pixels between two byte offsets. A colour's high five bits a channel pick its bin and
 * the low three its counter, so that only the parts of colour space in use take memory.
 */
function countColors(data: Uint8Array, from: number, to: number, bins: Map<Rgb, Uint32Array>) {
  for (let at = from; at < to;) {
    const start = at;
    const red = data[at]!;
    const green = data[at + 1]!;
    const blue = data[at + 2]!;
    do at += 3;
    while (at < to && data[at] === red && data[at + 1] === green && data[at + 2] === blue);
    const bin = ((red << 16) | (green << 8) | blue) & 0xf8f8f8;
    let counts = bins.get(bin);
    if (!counts) bins.set(bin, (counts = new Uint32Array(512)));
    counts[((red & 7) << 6) | ((green & 7) << 3) | (blue & 7)]! += (at - start) / 3;
  }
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
      if (pixels <= most) continue;
      most = pixels;
      rest.color = color;
    }
  }
  return most > 0 ? [...shades, rest] : shades;
}

function nearest(shades: Shade[], color: Rgb, within: number): Shade | undefined {
  let found;
  for (const shade of shades) {
    // Red alone rules out most.
    if (Math.abs((shade.color >> 16) - (color >> 16)) > within) continue;
    const apart = distance(shade.color, color);
    if (apart > within) continue;
    found = shade;
    within = apart - 1;
  }
  return found;
}
