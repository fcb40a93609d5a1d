import { clamp } from "../pixels/raster.ts";
import { isSameStep, type Profile } from "./profile.ts";

/** Rows of the second picture that were `dy` higher in the first. Rows between bands are new. */
export interface Band {
  top: number;
  bottom: number;
  dy: number;
}

/** What each offset would line up, for each strip and each row of the second picture. */
export interface Matches {
  before: Profile;
  after: Profile;
  offsets: number[];
  /** Bit k: at offset k the first picture has a step too. Bit k + 8: it is the same step. */
  bits: Uint16Array[];
  /** For each strip, the steps that some offset lines up. */
  possible: number[];
}

/** Points for lining up a step with an equal one. Any other step earns 4, as recoloured text does. */
const sameStep = 20;
const anyStep = 4;

export function findMatches(before: Profile, after: Profile, offsets: number[]): Matches {
  const possible = after.steps.map(() => 0);
  const bits = after.steps.map((is, strip) => {
    const was = before.steps[strip]!;
    const found = new Uint16Array(is.length);
    for (let y = 0; y < is.length; y++) {
      if (is[y] === 0) continue;
      for (let k = 0; k < offsets.length; k++) {
        const from = y - offsets[k]!;
        if (from < 0 || from >= was.length || was[from] === 0) continue;
        found[y]! |= (isSameStep(was[from]!, is[y]!, after.floor) ? 0x101 : 1) << k;
      }
      if (found[y]! > 255) possible[strip]!++;
    }
    return found;
  });
  return { before, after, offsets, bits, possible };
}

const pointsOf = (bits: number, k: number) =>
  (bits >> (k + 8)) & 1 ? sameStep : ((bits >> k) & 1) * anyStep;

/** How many steps of one strip these bands line up exactly. */
export function linedUp({ offsets, bits }: Matches, strip: number, bands: Band[]): number {
  const found = bits[strip]!;
  let count = 0;
  for (const { top, bottom, dy } of bands) {
    const bit = offsets.indexOf(dy) + 8;
    for (let y = top; y < bottom; y++) count += (found[y]! >> bit) & 1;
  }
  return count;
}

/** The best alignment of the rows in the strips from `first` up to `end`, in order (Viterbi). */
export function findBands(matches: Matches, first: number, end: number): Band[] {
  const { before, after, offsets } = matches;
  const count = offsets.length;
  const points = pointsByRow(matches, first, end);
  // One level line across the strips is reason enough for a gap.
  const gapCost = clamp((end - first) / 2, 2.5, 8) * sameStep;
  // Among equal alignments, the one that cuts between things, and has all that is new in its gaps.
  const [cutBefore, cutAfter] = [stepsByRow(before, first, end), stepsByRow(after, first, end)];
  // A state is a row of the second picture and an offset: y × count + k.
  const best = new Float64Array((after.height + 1) * count).fill(-Infinity);
  const previous = new Int32Array(best.length).fill(-1);
  let last = offsets.indexOf(0);
  best[last] = 0;
  let highest = -Infinity;

  function offer(state: number, from: number, score: number) {
    if (score <= best[state]!) return;
    best[state] = score;
    previous[state] = from;
  }

  for (let state = 0; state < best.length; state++) {
    const score = best[state]!;
    if (score === -Infinity) continue;
    const k = state % count;
    const y = (state - k) / count;
    const from = y - offsets[k]!;
    if (y === after.height || from === before.height) {
      if (score > highest) [highest, last] = [score, state];
      continue;
    }
    offer(state + count, state, score + points[state]! - cutAfter[y]! - cutBefore[from]!);
    for (let other = 0; other < count; other++) {
      const gap = offsets[other]! - offsets[k]!;
      if (gap > 0 && y + gap <= after.height) {
        const cost = gapCost + cutAfter[y]! + cutAfter[y + gap]!;
        offer((y + gap) * count + other, state, score - cost);
      } else if (gap < 0 && from - gap <= before.height) {
        offer(
          y * count + other,
          state,
          score - gapCost - cutBefore[from]! - cutBefore[from - gap]!,
        );
      }
    }
  }

  const bands: Band[] = [];
  for (let state = last; previous[state]! >= 0; state = previous[state]!) {
    if (previous[state] !== state - count) continue;
    const [y, dy] = [Math.floor(state / count), offsets[state % count]!];
    const band = bands.at(-1);
    if (band?.dy === dy && band.top === y) band.top--;
    else bands.push({ top: y - 1, bottom: y, dy });
  }
  return withoutSkips(withoutDetours(bands.reverse()), before.height, after.height);
}

/** A few rows that fit far away, between bands that do not, are a lookalike such as a card's head. */
function withoutDetours(bands: Band[]): Band[] {
  return bands.filter(({ top, bottom, dy }, at) => {
    const [there, back] = [dy - (bands[at - 1]?.dy ?? 0), dy - (bands[at + 1]?.dy ?? dy)];
    return there * back <= 0 || 2 * (bottom - top) >= Math.min(Math.abs(there), Math.abs(back));
  });
}

/** Rows that were left out of both pictures at one place are the same rows, changed. */
function withoutSkips(bands: Band[], heightBefore: number, heightAfter: number): Band[] {
  const joined: Band[] = [{ top: 0, bottom: 0, dy: 0 }];
  const end = { top: heightAfter, bottom: heightAfter, dy: heightAfter - heightBefore };
  for (const band of [...bands, end]) {
    const last = joined.at(-1)!;
    last.bottom = Math.min(band.top, band.top - band.dy + last.dy);
    if (band.dy === last.dy) last.bottom = band.bottom;
    else joined.push(band);
  }
  return joined.filter(({ top, bottom }) => bottom > top);
}

function pointsByRow({ after, offsets, bits }: Matches, first: number, end: number) {
  const count = offsets.length;
  const points = new Int32Array(after.height * count);
  for (const found of bits.slice(first, end)) {
    for (let y = 0; y < found.length; y++) {
      if (found[y] === 0) continue;
      for (let k = 0; k < count; k++) points[y * count + k]! += pointsOf(found[y]!, k);
    }
  }
  return points;
}

function stepsByRow({ steps, height }: Profile, first: number, end: number) {
  const counts = new Int32Array(height + 1);
  for (const strip of steps.slice(first, end)) {
    for (let y = 0; y < height; y++) if (strip[y] !== 0) counts[y]!++;
  }
  return counts;
}
