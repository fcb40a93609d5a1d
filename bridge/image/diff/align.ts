import { changeAt } from "../pixels/diff.ts";
import type { Raster } from "../pixels/raster.ts";
import { findBands, findMatches, linedUp, type Band, type Matches } from "./bands.ts";
import { findOffsets } from "./offsets.ts";
import { profileOf, stripsOver } from "./profile.ts";

/** A part of the picture, from top to bottom, whose rows moved together. */
export interface Column {
  left: number;
  right: number;
  bands: Band[];
}

/** Steps that a part must line up to be given an alignment of its own: about two words. */
const worthSplitting = 24;

/** How the rows of two pictures correspond between `left` and `right`, column by column. */
export function align(
  before: Raster,
  after: Raster,
  [left, right]: [number, number],
  tolerance: number,
): Column[] {
  const strips = stripsOver(left, right, after.width);
  const [was, is] = [profileOf(before, strips, tolerance), profileOf(after, strips, tolerance)];
  const offsets = findOffsets(was, is);
  if (offsets.length === 1) return [{ left, right, bands: unmoved(before, after) }];

  const columns: Column[] = [];
  for (const { first, end, bands } of split(findMatches(was, is, offsets))) {
    const edge = (strip: number) => Math.min(left + strip * strips.width, right);
    const column = { left: edge(first), right: edge(end), bands };
    const neighbour = columns.at(-1);
    if (neighbour) {
      const pictures = { before, after, tolerance };
      neighbour.right = column.left = bestCut(pictures, neighbour, column, strips.width);
    }
    columns.push(column);
  }
  return columns;
}

export function unmoved(before: Raster, after: Raster): Band[] {
  return [{ top: 0, bottom: Math.min(before.height, after.height), dy: 0 }];
}

interface Part {
  first: number;
  end: number;
  bands: Band[];
}

/** Aligns all strips as one, then parts off each run of them that does better another way. */
function split(matches: Matches): Part[] {
  const possible = matches.bits.map((bits) => bits.reduce((sum, bit) => sum + +(bit > 255), 0));

  function divide(first: number, end: number): Part[] {
    if (first >= end) return [];
    const bands = findBands(matches, first, end);
    const strips = Array.from({ length: end - first }, (_, index) => first + index);
    const have = strips.map((strip) => linedUp(matches, strip, bands));
    const lacking = strips.map((strip, index) => possible[strip]! - have[index]!);
    for (let tries = 0; tries < 3; tries++) {
      const worst = lacking.indexOf(Math.max(...lacking));
      if (lacking[worst]! < 4) break;
      const [from, to] = [Math.max(worst - 1, 0), Math.min(worst + 2, strips.length)];
      lacking.fill(0, Math.max(from - 2, 0), to + 2);
      const rival = findBands(matches, first + from, first + to);
      const gains = strips.map((strip, index) => linedUp(matches, strip, rival) - have[index]!);
      const run = bestRun(gains, rival.length > bands.length);
      if (run.gain < worthSplitting || run.end - run.first === strips.length) continue;
      const cuts = [first, first + run.first, first + run.end, end];
      return [0, 1, 2].flatMap((part) => divide(cuts[part]!, cuts[part + 1]!));
    }
    return [{ first, end, bands }];
  }
  return divide(0, matches.bits.length);
}

/**
 * The run with the highest sum. Strips that gain nothing either way belong with what moved, since
 * an inserted banner is often wider than the text that it pushes down.
 */
function bestRun(gains: number[], takesEven: boolean) {
  const best = { first: 0, end: 0, gain: 0 };
  for (let index = 0, first = 0, gain = 0; index < gains.length; index++) {
    if (gain <= 0) [first, gain] = [index, 0];
    gain += gains[index]!;
    if (gain > best.gain) Object.assign(best, { first, end: index + 1, gain });
  }
  while (takesEven && gains[best.first - 1] === 0) best.first--;
  while (takesEven && gains[best.end] === 0) best.end++;
  return best;
}

/** The x within a strip of their border at which the two columns leave fewest pixels changed. */
function bestCut(
  { before, after, tolerance }: { before: Raster; after: Raster; tolerance: number },
  left: Column,
  right: Column,
  reach: number,
): number {
  function changed(x: number, { bands }: Column) {
    let count = 0;
    for (const { top, bottom, dy } of bands) {
      for (let y = top; y < bottom; y++) {
        const [from, to] = [((y - dy) * before.width + x) * 3, (y * after.width + x) * 3];
        if (changeAt(before.data, from, after.data, to) > tolerance) count++;
      }
    }
    return count;
  }
  const first = Math.max(right.left - reach, left.left + 1);
  let [cut, least] = [first, 0];
  for (let x = first, cost = 0; x < Math.min(right.left + reach, right.right - 1); x++) {
    cost += changed(x, left) - changed(x, right);
    if (cost < least || (cost === least && x < right.left)) [cut, least] = [x + 1, cost];
  }
  return cut;
}
