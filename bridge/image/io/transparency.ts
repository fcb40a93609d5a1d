import { distance } from "../pixels/color.ts";
import type { Raster } from "../pixels/raster.ts";

/** A raster, and the grey level that shows through wherever the image was transparent. */
export interface FlatRaster extends Raster {
  ground?: number;
  /** Each pixel's opacity before that, a byte a pixel. Absent where all were opaque. */
  alpha?: Uint8Array;
  /** What the decoder found and could not draw. */
  undrawn?: string[];
}

export const midGrey = 0x80;

/** In order of preference: a page's white, a dark theme's near-black, and what lies between. */
const grounds = [0xff, 0x20, midGrey];
/** The share of an outline that a ground may hide, since artwork has highlights. */
const mayHide = 0.03;

/** Pixels are read whole, as 0xaabbggrr. */
const alphaOf = (pixel: number) => pixel >>> 24;

/**
 * Puts four-channel pixels on a ground: the given one, or one on which the artwork shows.
 * It works in place, because fresh memory for a 4K picture costs as much as the work itself.
 */
export function flatten({ data, width, height }: Raster, wanted?: number): FlatRaster {
  const pixels = new Int32Array(data.buffer, data.byteOffset, width * height);
  const flat = { data: data.subarray(0, pixels.length * 3), width, height };
  // Most screenshots have an alpha channel and never use it.
  const ground = isOpaque(pixels) ? undefined : (wanted ?? chooseGround(pixels, width));
  const alpha = ground === undefined ? undefined : blendAll(pixels, ground);
  dropAlpha(pixels);
  return { ...flat, ground, alpha };
}

function isOpaque(pixels: Int32Array): boolean {
  let common = -1;
  let at = 0;
  for (const end = pixels.length - 3; at < end; at += 4) {
    common &= pixels[at]! & pixels[at + 1]! & pixels[at + 2]! & pixels[at + 3]!;
  }
  for (; at < pixels.length; at++) common &= pixels[at]!;
  return alphaOf(common) === 255;
}

/** Returns the opacities that it takes out. */
function blendAll(pixels: Int32Array, ground: number): Uint8Array {
  const alpha = new Uint8Array(pixels.length);
  let last = -1;
  let blended = -1;
  for (let at = 0; at < pixels.length; at++) {
    const pixel = pixels[at]!;
    if (pixel !== last) blended = alphaOf(pixel) === 255 ? pixel : blend(pixel, ground);
    last = pixel;
    alpha[at] = alphaOf(pixel);
    pixels[at] = blended;
  }
  return alpha;
}

function blend(pixel: number, ground: number): number {
  const alpha = alphaOf(pixel);
  const behind = ground * (255 - alpha) + 127;
  const red = ((pixel & 255) * alpha + behind) / 255;
  const green = (((pixel >> 8) & 255) * alpha + behind) / 255;
  const blue = (((pixel >> 16) & 255) * alpha + behind) / 255;
  return red | (green << 8) | (blue << 16);
}

/** Packs each four pixels into three words. */
function dropAlpha(pixels: Int32Array): void {
  for (let from = 0, to = 0; from < pixels.length; from += 4, to += 3) {
    const a = pixels[from]!;
    const b = pixels[from + 1] ?? 0;
    const c = pixels[from + 2] ?? 0;
    const d = pixels[from + 3] ?? 0;
    pixels[to] = (a & 0xffffff) | (b << 24);
    pixels[to + 1] = ((b >> 8) & 0xffff) | (c << 16);
    pixels[to + 2] = ((c >> 16) & 0xff) | (d << 8);
  }
}

/** The first ground that hides almost none of the artwork's outline, or else the one hiding least. */
function chooseGround(pixels: Int32Array, width: number): number {
  const hidden: number[] = [];
  for (const ground of grounds) {
    hidden.push(hiddenOutline(pixels, width, ground));
    if (hidden.at(-1)! < mayHide) return ground;
  }
  return grounds[hidden.indexOf(Math.min(...hidden))]!;
}

/** The share of the steps in opacity that leave next to no step in colour on this ground. */
function hiddenOutline(pixels: Int32Array, width: number, ground: number): number {
  let outline = 0;
  let hidden = 0;
  function weigh(a: number, b: number) {
    const step = Math.abs(alphaOf(a) - alphaOf(b));
    outline += step;
    if (distance(blend(a, ground), blend(b, ground)) < step * 0.15) hidden += step;
  }
  for (let at = 1; at < pixels.length; at++) {
    const pixel = pixels[at]!;
    const before = pixels[at - 1]!;
    const above = at < width ? pixel : pixels[at - width]!;
    if (pixel === before && pixel === above) continue;
    if (alphaOf(pixel ^ before) !== 0) weigh(pixel, before);
    if (alphaOf(pixel ^ above) !== 0) weigh(pixel, above);
  }
  return outline && hidden / outline;
}
