import type { Rect } from "./labels.ts";

const side = 256;
/** Of 255. A card's faint border or shadow is less, and text is more. */
const leastStep = 14;

/** Tells how much of a part of the image, given in fractions of it, is text or edges. */
export function inkOf(image: HTMLImageElement): (part: Rect) => number {
  const context = new OffscreenCanvas(side, side).getContext("2d");
  if (!context) return () => 0;
  context.imageSmoothingQuality = "high";
  context.filter = "grayscale(1)";
  context.drawImage(image, 0, 0, side, side);
  const { data } = context.getImageData(0, 0, side, side);
  const step = (at: number, by: number) => Math.abs(data[4 * at]! - data[4 * (at + by)]!);
  const cell = (fraction: number) => Math.min(Math.max(Math.round(fraction * side), 0), side - 2);

  return ([left, top, right, bottom]) => {
    let inked = 0;
    for (let y = cell(top); y < cell(bottom); y++) {
      for (let at = y * side + cell(left); at < y * side + cell(right); at++) {
        if (Math.max(step(at, 1), step(at, side)) > leastStep) inked++;
      }
    }
    // Even dense text leaves most of its place empty.
    return Math.min(1, (4 * inked) / ((right - left) * (bottom - top) * side * side));
  };
}
