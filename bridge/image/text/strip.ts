import type { Cover } from "./ink.ts";
import type { Strip } from "./tesseract.ts";

/** Where ink goes on a strip: its row `y` is the strip's `top + scaleY * y`. */
export interface Placing {
  height: number;
  scaleX: number;
  scaleY: number;
  top: number;
  /** Above 1 thins the strokes, and below 1 thickens them. */
  gamma: number;
}

/**
 * Draws ink at the very height that the network takes, so that it is resampled only once. There is
 * no margin at the sides: the network reads a quotation mark into one.
 */
export function drawStrip(ink: Cover, { height, scaleX, scaleY, top, gamma }: Placing): Strip {
  const width = Math.ceil(ink.width * scaleX) + 2;
  const upright = resampleRows(ink.cover, ink.width, tapsOf(ink.width, width, scaleX, 0));
  const cover = resampleRows(upright, ink.height, tapsOf(ink.height, height, scaleY, top));
  const data = new Uint8Array(cover.length).fill(255);
  for (let at = 0; at < data.length; at++) {
    const value = (cover[at]! - 0.06) / 0.9;
    if (value > 0) data[at] = 255 * (1 - Math.min(1, value) ** gamma);
  }
  return { data, width, height };
}

interface Taps {
  first: number;
  weights: number[];
}

function lanczos(x: number): number {
  if (Math.abs(x) >= 3) return 0;
  const angle = Math.PI * x;
  return angle === 0 ? 1 : (3 * Math.sin(angle) * Math.sin(angle / 3)) / angle ** 2;
}

function tapsOf(from: number, to: number, scale: number, offset: number): Taps[] {
  const spread = Math.max(1, 1 / scale);
  return Array.from({ length: to }, (_, at) => {
    const centre = (at + 0.5 - offset) / scale - 0.5;
    const first = Math.max(0, Math.ceil(centre - 3 * spread));
    const weights = [];
    for (let source = first; source < Math.min(from, centre + 3 * spread); source++) {
      weights.push(lanczos((source - centre) / spread) / spread);
    }
    return { first, weights };
  });
}

/** Resamples each row and writes it as a column, so that two calls do both directions. */
function resampleRows(values: Float32Array, width: number, taps: Taps[]): Float32Array {
  const rows = values.length / width;
  const turned = new Float32Array(rows * taps.length);
  for (const [column, { first, weights }] of taps.entries()) {
    for (let row = 0; row < rows; row++) {
      let sum = 0;
      for (let tap = 0; tap < weights.length; tap++) {
        sum += weights[tap]! * values[row * width + first + tap]!;
      }
      turned[column * rows + row] = sum;
    }
  }
  return turned;
}
