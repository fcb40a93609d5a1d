import { areaOf, grow } from "./box.ts";
import { distance, luminance, rgbAt, type Rgb } from "./color.ts";
import { clampBox, type PixelBox, type Raster } from "./raster.ts";

/** Calls `visit` on every pixel of a small box, and on about 40,000 spread over a large one. */
export function eachSample(box: PixelBox, visit: (x: number, y: number) => void) {
  const [left, top, right, bottom] = box;
  const stride = Math.ceil(areaOf(box) / 40_000);
  for (let y = top; y < bottom; y++) {
    // Each row starts at another offset, so that thin upright lines are met too.
    const offset = Math.floor((((y - top) * 0.618034) % 1) * stride);
    for (let x = left + offset; x < right; x += stride) visit(x, y);
  }
}

/** The colours of the outermost pixels of `box`. */
export function rimOf(raster: Raster, box: PixelBox): Rgb[] {
  const [left, top, right, bottom] = clampBox(raster, box);
  const stride = Math.ceil((right - left + bottom - top) / 200);
  const colors = [];
  for (let x = left; x < right; x += stride) {
    colors.push(rgbAt(raster, x, top), rgbAt(raster, x, bottom - 1));
  }
  for (let y = top; y < bottom; y += stride) {
    colors.push(rgbAt(raster, left, y), rgbAt(raster, right - 1, y));
  }
  return colors;
}

export function medianColor(colors: Rgb[]): Rgb {
  return colors.toSorted((a, b) => luminance(a) - luminance(b))[colors.length >> 1]!;
}

/** The colour that `box` stands on. */
export function groundOf(raster: Raster, box: PixelBox): Rgb {
  return medianColor(rimOf(raster, grow(box, 2)));
}

/** The colour drawn on `ground` in `box`. Most of a thin stroke is blended, so take the farthest. */
export function inkOf(raster: Raster, box: PixelBox, ground: Rgb): Rgb {
  const drawn: Rgb[] = [];
  eachSample(box, (x, y) => {
    const color = rgbAt(raster, x, y);
    if (distance(color, ground) > 16) drawn.push(color);
  });
  const level = luminance(ground);
  const strength = (color: Rgb) => Math.abs(luminance(color) - level) + distance(color, ground) / 4;
  return drawn.sort((a, b) => strength(b) - strength(a))[Math.floor(drawn.length / 25)] ?? ground;
}

/** How far apart the colours in `box` lie: the widest range of any channel. */
export function spreadOf({ data, width }: Raster, [left, top, right, bottom]: PixelBox): number {
  let spread = 0;
  for (let channel = 0; channel < 3; channel++) {
    let [least, most] = [255, 0];
    for (let y = top; y < bottom; y++) {
      const end = (y * width + right) * 3;
      for (let at = (y * width + left) * 3 + channel; at < end; at += 3) {
        if (data[at]! < least) least = data[at]!;
        if (data[at]! > most) most = data[at]!;
      }
      if (most - least === 255) return 255;
    }
    spread = Math.max(spread, most - least);
  }
  return spread;
}
