import { changeAt } from "../pixels/diff.ts";
import { clamp, type PixelBox, type Raster } from "../pixels/raster.ts";
import type { Offset, Pair } from "./change.ts";
import { isCompression } from "./compression.ts";

/** How far an edge may stray, in pixels, and the share of its contrast by which a stroke may fade. */
interface Leeway {
  across: number;
  down: number;
  fade: number;
}

/** No small glyph turns into another within this. */
const slight: Leeway = { across: 0.3, down: 0.3, fade: 0.05 };
/** Some do within half a pixel, so each row or each column must then also keep its ink. */
const sideways: Leeway = { across: 0.55, down: 0, fade: 0.07 };
const upOrDown: Leeway = { across: 0, down: 0.55, fade: 0.07 };
/** Hinting moves level strokes to whole pixels, which are other ones at another ratio. */
const rescaled: Leeway = { across: 0.15, down: 0.85, fade: 0.075 };

/** At another pixel ratio, each line of text is also rounded to another row. */
export function isNoise(pair: Pair, box: PixelBox): boolean {
  if (looksSame(pair, box, { dx: 0, dy: 0 }) || isCompression(pair, box)) return true;
  const inside: PixelBox = [
    box[0],
    Math.max(box[1], 1),
    box[2],
    Math.min(box[3], pair.after.height - 1),
  ];
  const isOffBy = (dy: number) => looksSame(pair, inside, { dx: 0, dy });
  return pair.isRescaled && (isOffBy(1) || isOffBy(-1));
}

/**
 * Whether `box` of the second picture shows what the first has `offset` back, but for anti-aliasing.
 * That moves ink by part of a pixel and keeps its amount. A new digit moves it further, and a new
 * colour or weight changes the amount.
 */
export function looksSame(pair: Pair, box: PixelBox, offset: Offset): boolean {
  const { dx, dy } = offset;
  const { width, height } = pair.after;
  if (Math.min(box[0], box[0] - dx, box[1], box[1] - dy) < 0) return false;
  if (Math.max(box[2], box[2] - dx) > width || Math.max(box[3], box[3] - dy) > height) return false;
  if (isWithin(pair.isRescaled ? rescaled : slight, pair, box, offset)) return true;
  return (
    (isWithin(sideways, pair, box, offset) && keepsInkInEach("row", pair, box, offset)) ||
    (isWithin(upOrDown, pair, box, offset) && keepsInkInEach("column", pair, box, offset))
  );
}

function isWithin(leeway: Leeway, pair: Pair, box: PixelBox, { dx, dy }: Offset): boolean {
  const { before, after, tolerance, isRescaled } = pair;
  const net = [0, 0, 0];
  let [moved, contrasts, changed] = [0, 0, 0];
  for (let y = box[1]; y < box[3]; y++) {
    let from = ((y - dy) * after.width + box[0] - dx) * 3;
    for (let x = box[0], at = (y * after.width + x) * 3; x < box[2]; x++, at += 3, from += 3) {
      const change = changeAt(before.data, from, after.data, at);
      if (change <= tolerance) continue;
      let channel = 0;
      for (let each = 0; each < 3; each++) {
        const step = after.data[at + each]! - before.data[from + each]!;
        net[each]! += step;
        if (Math.abs(step) === change) channel = each;
      }
      const contrast = Math.min(
        readAround(before, x - dx, y - dy, channel, was),
        readAround(after, x, y, channel, is),
      );
      const rise = blurred(is, 12) - blurred(was, 12);
      const excess = Math.abs(rise) - Math.max(tolerance / 2, leeway.fade * contrast);
      const sign = Math.sign(rise);
      if (excess > 0 && excess > reach(was, sign, leeway) && excess > reach(is, -sign, leeway)) {
        return false;
      }
      moved += change;
      contrasts += contrast;
      changed++;
    }
  }
  const gained = Math.max(...net.map(Math.abs));
  // A few pixels, as of a round corner, may all go one way by chance.
  return changed <= 16 || gained <= moved / 2 || (isRescaled && gained <= contrasts * 0.12);
}

/** Five rows of five levels around one pixel, which is number 12. */
const [was, is] = [new Uint8Array(25), new Uint8Array(25)];

/** Returns their range. */
function readAround(raster: Raster, x: number, y: number, channel: number, into: Uint8Array) {
  const { data, width, height } = raster;
  let [least, most] = [255, 0];
  for (let row = 0, at = 0; row < 5; row++) {
    const start = clamp(y + row - 2, 0, height - 1) * width;
    for (let column = 0; column < 5; column++) {
      const level = data[(start + clamp(x + column - 2, 0, width - 1)) * 3 + channel]!;
      into[at++] = level;
      if (level < least) least = level;
      if (level > most) most = level;
    }
  }
  return most - least;
}

function blurred(levels: Uint8Array, at: number): number {
  const sides = levels[at - 1]! + levels[at + 1]! + levels[at - 5]! + levels[at + 5]!;
  const corners = levels[at - 6]! + levels[at - 4]! + levels[at + 4]! + levels[at + 6]!;
  return (4 * levels[at]! + 2 * sides + corners) / 16;
}

/** How far the blurred level in the middle goes up (`sign` 1) or down within the leeway. */
function reach(levels: Uint8Array, sign: number, { across, down }: Leeway): number {
  const middle = blurred(levels, 12);
  const slope = (step: number) =>
    Math.max(
      0,
      sign * (blurred(levels, 12 - step) - middle),
      sign * (blurred(levels, 12 + step) - middle),
    );
  return across * slope(1) + down * slope(5);
}

/** A shift along a line takes from one side of each stroke what it gives to the other. */
function keepsInkInEach(along: "row" | "column", pair: Pair, box: PixelBox, { dx, dy }: Offset) {
  const { before, after, tolerance } = pair;
  const row = after.width * 3;
  const [width, height] = [box[2] - box[0], box[3] - box[1]];
  const [step, length, next, lines] =
    along === "row" ? [3, width, row, height] : [row, height, 3, width];
  const back = dy * row + dx * 3;
  const level = ({ data }: Raster, at: number) => (data[at]! + data[at + 1]! + data[at + 2]!) / 3;
  for (let line = 0, first = box[1] * row + box[0] * 3; line < lines; line++, first += next) {
    let [net, moved, most, start] = [0, 0, 0, level(after, first)];
    for (let place = 0, at = first; place <= length; place++, at += step) {
      const now = level(after, place < length ? at : at - step);
      const rise = place < length ? now - level(before, at - back) : 0;
      if (Math.abs(rise) > tolerance / 3) {
        net += rise;
        moved += Math.abs(rise);
        most = Math.max(most, Math.abs(now - start), Math.abs(now - rise - start));
        continue;
      }
      // A stretch between two different levels is an edge, which may itself have shifted.
      const allowed = 0.6 * Math.abs(now - start) + 0.25 * most + 0.1 * moved + 2 * tolerance;
      if (Math.abs(net) > allowed) return false;
      net = moved = most = 0;
      start = now;
    }
  }
  return true;
}
