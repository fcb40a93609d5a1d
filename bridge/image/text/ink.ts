import { grow, heightOf, widthOf } from "../pixels/box.ts";
import { distance, luminance, rgbAt, type Rgb } from "../pixels/color.ts";
import { clampBox, type PixelBox, type Raster } from "../pixels/raster.ts";
import { groundOf, inkOf } from "../pixels/samples.ts";

/** How much of each pixel is covered, 0-1. */
export interface Cover {
  cover: Float32Array;
  width: number;
  height: number;
}

/** A line with its colours taken out. */
export interface Ink extends Cover {
  /** The part of the picture that `cover` stands for. */
  box: PixelBox;
  color: Rgb;
  ground: Rgb;
}

export type Span = [from: number, to: number];

export function liftInk(raster: Raster, line: PixelBox): Ink {
  const ground = groundOf(raster, line);
  const color = inkOf(raster, line, ground);
  const box = clampBox(raster, grow(line, 1));
  const [width, height] = [widthOf(box), heightOf(box)];
  const level = luminance(ground);
  const contrast = luminance(color) - level;
  // JPEG and subpixel smoothing smear hue, so brightness is used wherever it is enough.
  const strengthOf =
    Math.abs(contrast) > distance(color, ground) / 4
      ? (pixel: Rgb) => (luminance(pixel) - level) / contrast
      : (pixel: Rgb) => distance(pixel, ground) / Math.max(1, distance(color, ground));
  const cover = new Float32Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      cover[y * width + x] = Math.max(0, strengthOf(rgbAt(raster, box[0] + x, box[1] + y)));
    }
  }
  const ink = { cover, box, width, height, color, ground };
  eraseUnderline(ink);
  return ink;
}

/** The columns `from` up to `to`. */
export function sliceInk(ink: Ink, [from, to]: Span): Ink {
  const [left, right] = [Math.max(0, from), Math.min(ink.width, to)];
  const width = right - left;
  const cover = new Float32Array(width * ink.height);
  for (let y = 0; y < ink.height; y++) {
    cover.set(ink.cover.subarray(y * ink.width + left, y * ink.width + right), y * width);
  }
  const box: PixelBox = [ink.box[0] + left, ink.box[1], ink.box[0] + right, ink.box[3]];
  return { ...ink, cover, width, box };
}

/** The most ink in each column. */
export function columnPeaks({ cover, width, height }: Cover): Float32Array {
  const peaks = new Float32Array(width);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) peaks[x] = Math.max(peaks[x]!, cover[y * width + x]!);
  }
  return peaks;
}

/** `measure` of each row, within some columns. */
export function perRow(
  { cover, width, height }: Cover,
  measure: (row: Float32Array) => number,
  [from, to]: Span = [0, width],
): number[] {
  return Array.from({ length: height }, (_, y) =>
    measure(cover.subarray(y * width + from, y * width + to)),
  );
}

export const peakOf = (values: Float32Array) => values.reduce((a, b) => Math.max(a, b), 0);
export const sumOf = (values: Float32Array) => values.reduce((a, b) => a + b, 0);
export const lengthOf = ([from, to]: Span) => to - from;

/** The stretches of `values` above `level`, joined across gaps of under `gap`. */
export function spansOver(values: ArrayLike<number>, level: number, gap = 1): Span[] {
  const spans: Span[] = [];
  for (let at = 0; at < values.length; at++) {
    if (values[at]! <= level) continue;
    const last = spans.at(-1);
    if (last && at - last[1] < gap) last[1] = at + 1;
    else spans.push([at, at + 1]);
  }
  return spans;
}

function eraseUnderline({ cover, width, height }: Cover): void {
  let above: Float32Array | undefined;
  for (let y = Math.ceil(0.7 * height); y < height; y++) {
    const row = cover.subarray(y * width, (y + 1) * width);
    above = cover.subarray((y - 1) * width, y * width);
    for (const [from, to] of spansOver(row, 0.25).filter((span) => lengthOf(span) > 1.3 * height)) {
      // Serifs can run together too, but more of them stand on the row above.
      const standing = above.subarray(from, to).filter((value) => value > 0.3).length;
      if (standing < 0.2 * (to - from)) row.fill(0, from, to);
    }
  }
}

/** Brings words of a fainter colour, as in highlighted code, up to the strength of the rest. */
export function evenOut(ink: Ink): Ink {
  const peaks = columnPeaks(ink);
  const gains = new Float32Array(ink.width).fill(1);
  for (const [from, to] of spansOver(peaks, 0.2, 0.25 * ink.height)) {
    const peak = Math.max(0.4, peakOf(peaks.subarray(from, to)));
    gains.fill(1 / peak, Math.max(0, from - 1), to + 1);
  }
  const cover = ink.cover.map((value, at) => Math.min(1, value * gains[at % ink.width]!));
  return { ...ink, cover };
}
