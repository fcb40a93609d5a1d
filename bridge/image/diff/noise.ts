import { changeAt } from "../pixels/diff.ts";
import { clamp, type PixelBox, type Raster } from "../pixels/raster.ts";
import type { Offset, Pair } from "./change.ts";

/** How far an edge may stray, in pixels, and the share of its contrast by which a stroke may fade. */
const antiAliasing = { reach: 0.55, fade: 0.07 };
/** Hinting moves strokes to whole pixels, which are other ones at another ratio. */
const rescaling = { reach: 1, fade: 0.16 };

/**
 * Whether `box` of the second picture shows what the first has `offset` back, but for anti-aliasing.
 * That moves ink by part of a pixel and keeps its amount. A new digit moves it further, and a new
 * colour or weight changes the amount.
 */
export function looksSame(pair: Pair, box: PixelBox, { dx, dy }: Offset = { dx: 0, dy: 0 }) {
  const { before, after, tolerance, isRescaled } = pair;
  const { width, height } = after;
  if (Math.min(box[0], box[0] - dx, box[1], box[1] - dy) < 0) return false;
  if (Math.max(box[2], box[2] - dx) > width || Math.max(box[3], box[3] - dy) > height) return false;
  const net = [0, 0, 0];
  let [moved, contrasts, changed] = [0, 0, 0];
  for (let y = box[1]; y < box[3]; y++) {
    let from = ((y - dy) * width + box[0] - dx) * 3;
    for (let x = box[0], at = (y * width + x) * 3; x < box[2]; x++, at += 3, from += 3) {
      const change = changeAt(before.data, from, after.data, at);
      if (change <= tolerance) continue;
      let channel = 0;
      for (let each = 0; each < 3; each++) {
        const step = after.data[at + each]! - before.data[from + each]!;
        net[each]! += step;
        if (Math.abs(step) === change) channel = each;
      }
      readAround(before, x - dx, y - dy, channel, was);
      readAround(after, x, y, channel, is);
      const contrast = Math.min(rangeOf(was), rangeOf(is));
      const { reach, fade } = isRescaled ? rescaling : antiAliasing;
      const slack = Math.max(tolerance / 2, fade * contrast);
      if (!reaches(was, blurred(is, 12), reach, slack)) return false;
      if (!reaches(is, blurred(was, 12), reach, slack)) return false;
      moved += change;
      contrasts += contrast;
      changed++;
    }
  }
  const gained = Math.max(...net.map(Math.abs));
  return changed <= 8 || gained <= moved / 2 || (isRescaled && gained <= contrasts * 0.12);
}

/** Five rows of five levels around one pixel, which is number 12. */
const [was, is] = [new Uint8Array(25), new Uint8Array(25)];

function readAround(raster: Raster, x: number, y: number, channel: number, into: Uint8Array) {
  const { data, width, height } = raster;
  for (let row = 0, at = 0; row < 5; row++) {
    const start = clamp(y + row - 2, 0, height - 1) * width;
    for (let column = 0; column < 5; column++) {
      into[at++] = data[(start + clamp(x + column - 2, 0, width - 1)) * 3 + channel]!;
    }
  }
}

function rangeOf(levels: Uint8Array): number {
  let [least, most] = [255, 0];
  for (let at = 0; at < 25; at++) {
    least = Math.min(least, levels[at]!);
    most = Math.max(most, levels[at]!);
  }
  return most - least;
}

function blurred(levels: Uint8Array, at: number): number {
  const sides = levels[at - 1]! + levels[at + 1]! + levels[at - 5]! + levels[at + 5]!;
  const corners = levels[at - 6]! + levels[at - 4]! + levels[at + 4]! + levels[at + 6]!;
  return (4 * levels[at]! + 2 * sides + corners) / 16;
}

/** Whether the blurred levels take the value `wanted` within `reach` of their middle. */
function reaches(levels: Uint8Array, wanted: number, reach: number, slack: number): boolean {
  const middle = blurred(levels, 12);
  const needed = Math.abs(wanted - middle) - slack;
  if (needed <= 0) return true;
  const sign = Math.sign(wanted - middle);
  return neighbours.some((at) => sign * (blurred(levels, at) - middle) * reach >= needed);
}
const neighbours = [11, 13, 7, 17, 6, 8, 16, 18];
