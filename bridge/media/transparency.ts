import type { Raster } from "../pixels/raster.ts";

/** A raster, and the grey level that shows through wherever the image was transparent. */
export interface Picture extends Raster {
  ground?: number;
}

export const midGrey = 0x80;

/** In order of preference: a page's white, a dark theme's near-black, and what lies between. */
const grounds = [0xff, 0x20, midGrey];

/** Puts four-channel pixels on a ground: the given one, or one on which the artwork shows. */
export function flatten(rgba: Raster, ground?: number): Picture {
  const { data, width, height } = rgba;
  const flat = new Uint8Array(width * height * 3);
  if (copyIfOpaque(data, flat)) return { data: flat, width, height };

  const level = ground ?? chooseGround(rgba);
  for (let from = 0, to = 0; from < data.length; from += 4, to += 3) {
    const alpha = data[from + 3]!;
    flat[to] = blend(data[from]!, alpha, level);
    flat[to + 1] = blend(data[from + 1]!, alpha, level);
    flat[to + 2] = blend(data[from + 2]!, alpha, level);
  }
  return { data: flat, width, height, ground: level };
}

function blend(value: number, alpha: number, ground: number): number {
  return ((value * alpha + ground * (255 - alpha) + 127) / 255) | 0;
}

/** Most screenshots have an alpha channel and never use it, so this moves whole pixels at once. */
function copyIfOpaque(rgba: Uint8Array, rgb: Uint8Array): boolean {
  const source = new DataView(rgba.buffer, rgba.byteOffset, rgba.length);
  const target = new DataView(rgb.buffer);
  const last = rgba.length - 4;
  for (let from = 0, to = 0; from < last; from += 4, to += 3) {
    const pixel = source.getInt32(from, true);
    if (pixel >>> 24 !== 255) return false;
    target.setInt32(to, pixel, true); // The next pixel overwrites the fourth byte.
  }
  rgb.set(rgba.subarray(last, last + 3), rgb.length - 3);
  return rgba[last + 3] === 255;
}

/** The first ground that hides almost none of the artwork's outline, or else the one hiding least. */
function chooseGround(rgba: Raster): number {
  const hidden: number[] = [];
  for (const ground of grounds) {
    hidden.push(hiddenOutline(rgba, ground));
    if (hidden.at(-1)! < 0.03) return ground;
  }
  return grounds[hidden.indexOf(Math.min(...hidden))]!;
}

/** The share of the steps in opacity that leave next to no step in colour on this ground. */
function hiddenOutline({ data, width }: Raster, ground: number): number {
  let outline = 0;
  let hidden = 0;
  for (const distance of [4, width * 4]) {
    for (let a = 0, b = distance; b < data.length; a += 4, b += 4) {
      const step = Math.abs(data[a + 3]! - data[b + 3]!);
      if (step === 0) continue;
      let contrast = 0;
      for (let channel = 0; channel < 3; channel++) {
        const here = blend(data[a + channel]!, data[a + 3]!, ground);
        const there = blend(data[b + channel]!, data[b + 3]!, ground);
        contrast = Math.max(contrast, Math.abs(here - there));
      }
      outline += step;
      if (contrast < step * 0.15) hidden += step;
    }
  }
  return outline && hidden / outline;
}
