import type { PixelBox, Raster } from "../pixels/raster.ts";
import type { Column } from "./align.ts";

/**
 * The first picture with its rows put where the second has them. What it has no rows for, and what
 * is ignored, is taken from the second, so that only the other changes are left between the two.
 */
export function warp(
  before: Raster,
  after: Raster,
  columns: Column[],
  ignore: PixelBox[],
  channels = 3,
): Raster {
  const warped = { ...after, data: Uint8Array.prototype.slice.call(after.data) };
  for (const { left, right, bands } of columns) {
    for (const { top, bottom, dy } of bands) {
      copyBox(before, warped, [left, top, right, bottom], dy, channels);
    }
  }
  for (const box of ignore) copyBox(after, warped, box, 0, channels);
  return warped;
}

/** Fills `box` of `to` with the pixels that are `dy` higher in `from`. */
export function copyBox(from: Raster, to: Raster, box: PixelBox, dy = 0, channels = 3): void {
  const [left, top] = box;
  const length = (Math.min(box[2], from.width, to.width) - left) * channels;
  const bottom = Math.min(box[3], from.height + dy, to.height);
  for (let y = top; y < bottom && length > 0; y++) {
    const start = ((y - dy) * from.width + left) * channels;
    to.data.set(from.data.subarray(start, start + length), (y * to.width + left) * channels);
  }
}

/** How far down the content in the middle of `box` has moved. */
export function shiftAt(columns: Column[], box: PixelBox): number {
  const [x, y] = [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
  const column = columns.find(({ left, right }) => left <= x && x < right);
  return column?.bands.findLast(({ top }) => top <= y)?.dy ?? 0;
}
