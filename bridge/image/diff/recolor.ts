import { areaOf, grow } from "../pixels/box.ts";
import { channelsOf, distance, rgbAt, type Rgb } from "../pixels/color.ts";
import { changeAt } from "../pixels/diff.ts";
import { clampBox, type PixelBox } from "../pixels/raster.ts";
import { findRegions } from "../pixels/regions.ts";
import { eachSample } from "../pixels/samples.ts";
import type { Pair } from "./change.ts";

export interface Recoloring {
  from: Rgb;
  to: Rgb;
  /** An area was filled anew, as opposed to text or a line. */
  isFill: boolean;
}

/** The old and the new colour, if the shapes in `box` are the same and only their colour is not. */
export function findRecoloring(pair: Pair, box: PixelBox): Recoloring | undefined {
  const { before, after, tolerance } = pair;
  const counts = new Map<number, number>();
  let [seen, changed] = [0, 0];
  eachSample(box, (x, y) => {
    seen++;
    const [from, to] = [rgbAt(before, x, y), rgbAt(after, x, y)];
    if (distance(from, to) <= tolerance) return;
    counts.set(from * 2 ** 24 + to, (counts.get(from * 2 ** 24 + to) ?? 0) + 1);
    changed++;
  });
  const pairs = Array.from(counts, ([both, count]) => {
    const [from, to] = [Math.floor(both / 2 ** 24), both % 2 ** 24];
    return { from, to, count, apart: distance(from, to) };
  });
  if (pairs.length === 0) return undefined;
  const commonest = pairs.reduce((a, b) => (b.count > a.count ? b : a));
  const furthest = pairs.reduce((a, b) => (b.apart > a.apart ? b : a));
  const isFill = commonest.count >= Math.max(changed * 0.4, 200);

  const { gained, lost, kept, isResized } = compareEdges(pair, box, furthest.apart);
  const few = Math.max(kept * 0.02, 1);
  // A fill may take the colour of its ground, or leave it, and a wide one may have other changes on it.
  const isWide = commonest.count >= seen * (areaOf(box) > 200 * 200 ? 0.25 : 0.5);
  const keepsShape = isFill
    ? Math.min(gained, lost) <= few || (isWide && !isResized)
    : Math.max(gained, lost) <= few && kept > 0;
  // Most pixels of a stroke are blended with the ground, and so change less than its colour did.
  const { from, to } = isFill ? commonest : furthest;
  return keepsShape ? { from, to, isFill } : undefined;
}

/** Counts the steps between neighbouring pixels that only one picture has, and that both have. */
function compareEdges({ before, after, tolerance }: Pair, box: PixelBox, apart: number) {
  const [flat, steep] = [tolerance / 6, Math.max(tolerance, apart * 0.3)];
  const inside = { gained: 0, lost: 0, kept: 0 };
  const atRim = { ...inside };
  function count(edges: typeof inside, x: number, y: number, step: number) {
    const at = (y * after.width + x) * 3;
    const was = changeAt(before.data, at, before.data, at + step);
    const is = changeAt(after.data, at, after.data, at + step);
    if (was <= flat && is > steep) edges.gained++;
    else if (is <= flat && was > steep) edges.lost++;
    else if (was > flat && is > flat) edges.kept++;
  }
  const [across, down] = [3, after.width * 3];
  const [left, top, right, bottom] = clampBox(after, grow(box, 1));
  eachSample([left, top, right - 1, bottom - 1], (x, y) => {
    count(inside, x, y, across);
    count(inside, x, y, down);
  });
  for (let y = top; y < bottom && right - left > 1; y++) {
    for (const x of [left, right - 2]) count(atRim, x, y, across);
  }
  for (let x = left; x < right && bottom - top > 1; x++) {
    for (const y of [top, bottom - 2]) count(atRim, x, y, down);
  }
  // A bar that grows loses an edge at one side, and gains one at the other.
  return { ...inside, isResized: Math.min(atRim.gained, atRim.lost) > 2 };
}

/** The changes that a new fill does not account for, such as a new label on a recoloured button. */
export function changesOnFill(pair: Pair, box: PixelBox, fill: Recoloring): PixelBox[] {
  const regions = beyondFill(pair, box, fill, Math.max(pair.tolerance * 2, 24));
  return regions.filter(({ count }) => count >= 4).map((region) => region.box);
}

/** Whether a faint new fill accounts for all of `box`. A strong one could account for anything. */
export function fitsFill(pair: Pair, box: PixelBox, fill: Recoloring): boolean {
  return distance(fill.from, fill.to) <= 32 && beyondFill(pair, box, fill, 2).length === 0;
}

function beyondFill(
  { before, after }: Pair,
  box: PixelBox,
  { from, to }: Recoloring,
  slack: number,
) {
  const [was, is] = [channelsOf(from), channelsOf(to)];
  // Where the fill shows through in part, a pixel changes by a part of what the fill did.
  const least = was.map((level, channel) => Math.min(0, is[channel]! - level) - slack);
  const most = was.map((level, channel) => Math.max(0, is[channel]! - level) + slack);
  const { regions } = findRegions({ box, gap: [12, 4], limit: 20 }, (y, runs) => {
    for (let x = box[0], at = (y * after.width + x) * 3; x < box[2]; x++, at += 3) {
      for (let channel = 0; channel < 3; channel++) {
        const step = after.data[at + channel]! - before.data[at + channel]!;
        if (step >= least[channel]! && step <= most[channel]!) continue;
        runs.add(x, x + 1, 12);
        break;
      }
    }
  });
  return regions;
}
