import { linedUp, type Band, type Matches } from "./bands.ts";
import type { Profile } from "./profile.ts";

/**
 * `bands` if they explain clearly more than no shift does, and otherwise none. Between a page and
 * its rebuild few rows match exactly, and some far shift always fits a line or two by chance.
 */
export function ifConvincing(matches: Matches, first: number, end: number, bands: Band[]): Band[] {
  const { before, after } = matches;
  const still = [{ top: 0, bottom: Math.min(before.height, after.height), dy: 0 }];
  const shifted = bands.filter(({ dy }) => dy !== 0);
  if (shifted.length === 0) return bands;
  const inBefore = bands.map(({ top, bottom, dy }) => ({ top: top - dy, bottom: bottom - dy }));
  let [gain, exact, inShifted, inserted, removed] = [0, 0, 0, 0, 0];
  for (let strip = first; strip < end; strip++) {
    gain += linedUp(matches, strip, bands) - linedUp(matches, strip, still);
    exact += linedUp(matches, strip, shifted);
    inShifted += stepsIn(after, strip, shifted);
    inserted += stepsOutside(after, strip, bands);
    removed += stepsOutside(before, strip, inBefore);
  }
  return exact >= inShifted / 4 && gain >= Math.min(inserted, removed) / 2 ? bands : still;
}

type Rows = Omit<Band, "dy">;

function stepsIn({ steps }: Profile, strip: number, spans: Rows[]): number {
  const rows = steps[strip]!;
  let count = 0;
  for (const { top, bottom } of spans) for (let y = top; y < bottom; y++) if (rows[y]) count++;
  return count;
}

function stepsOutside(profile: Profile, strip: number, spans: Rows[]): number {
  const all = stepsIn(profile, strip, [{ top: 0, bottom: profile.height }]);
  return all - stepsIn(profile, strip, spans);
}
