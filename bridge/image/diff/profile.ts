import type { Raster } from "../pixels/raster.ts";

/** Upright strips of equal width that cover the columns from `left` up to `right`. */
export interface Strips {
  left: number;
  right: number;
  width: number;
  count: number;
}

/**
 * For each strip, how much brighter each row is than the one above; 0 where that is only noise.
 * Unlike a hash of the row, this survives compression, a gradient behind it and a new fill.
 */
export interface Profile {
  steps: Int32Array[];
  height: number;
  /** The least step that counts. */
  floor: number;
}

export function stripsOver(left: number, right: number, pictureWidth: number): Strips {
  const width = pictureWidth > 2400 ? 32 : 16;
  return { left, right, width, count: Math.ceil((right - left) / width) };
}

export function profileOf(raster: Raster, strips: Strips, tolerance: number): Profile {
  const { data, width, height } = raster;
  const view = new DataView(data.buffer, data.byteOffset, data.byteLength);
  const floor = (strips.width * 3 * Math.max(tolerance, 6)) / 8;
  const all = new Int32Array(strips.count * height);
  const above = new Int32Array(strips.count);
  for (let y = 0; y < height; y++) {
    const end = (y * width + strips.right) * 3;
    for (let strip = 0, at = (y * width + strips.left) * 3; at < end; strip++) {
      const next = Math.min(at + strips.width * 3, end);
      const sum = sumOfBytes(view, at, next);
      const step = sum - above[strip]!;
      if (y > 0 && (step > floor || step < -floor)) all[strip * height + y] = step;
      above[strip] = sum;
      at = next;
    }
  }
  const steps = Array.from({ length: strips.count }, (_, strip) =>
    all.subarray(strip * height, (strip + 1) * height),
  );
  return { steps, height, floor };
}

/** Adds four bytes at a time, in the two halves of a word. */
function sumOfBytes(view: DataView, from: number, to: number): number {
  let halves = 0;
  let at = from;
  for (; at + 4 <= to; at += 4) {
    const word = view.getInt32(at, true);
    halves = (halves + (word & 0xff00ff) + ((word >>> 8) & 0xff00ff)) | 0;
  }
  for (; at < to; at++) halves += view.getUint8(at);
  return (halves & 0xffff) + (halves >>> 16);
}

export function isSameStep(a: number, b: number, floor: number): boolean {
  return Math.abs(a - b) <= floor + (Math.abs(b) >> 5);
}
