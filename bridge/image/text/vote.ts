import { diffArrays } from "diff";
import type { Glyph } from "./reading.ts";

export const textOf = (glyphs: Glyph[]) => glyphs.map(({ character }) => character).join("");
export const worstOf = (glyphs: Glyph[]) =>
  glyphs.reduce((worst, { confidence }) => Math.min(worst, confidence), glyphs.length ? 1 : 0);
export const meanOf = (glyphs: Glyph[]) => {
  const letters = glyphs.filter(({ character }) => character !== " ");
  return letters.reduce((sum, { confidence }) => sum + confidence, 0) / (letters.length || 1);
};

/** A stretch of the first reading, with what each reading has in its place. */
type Stretch = Glyph[][];

/**
 * One line from several readings of it. Where they differ, the best backed wins, and its confidence
 * falls by the backing of the others.
 */
export function vote(readings: Glyph[][]): Glyph[] {
  const voted: Glyph[] = [];
  for (const stretch of stretchesOf(readings)) {
    const backing = new Map<string, number>();
    // An absence has no confidence of its own.
    const weightOf = (glyphs: Glyph[]) => (glyphs.length ? worstOf(glyphs) : 0.7) ** 2;
    for (const glyphs of stretch) {
      backing.set(textOf(glyphs), (backing.get(textOf(glyphs)) ?? 0) + weightOf(glyphs));
    }
    const [text, weight] = [...backing].reduce((a, b) => (b[1] > a[1] ? b : a));
    const share = weight / ([...backing.values()].reduce((a, b) => a + b) || 1);
    const backers = stretch.filter((glyphs) => textOf(glyphs) === text);
    const glyphs = backers[0]!.map((glyph, at) => {
      const confidence = Math.max(...backers.map((other) => other[at]!.confidence));
      return { ...glyph, confidence: confidence * share };
    });
    // The doubt about a character that was left out falls on the one before.
    const last = voted.at(-1);
    const isSpace = [...backing.keys()].every((other) => !other.trim());
    if (text === "" && last && !isSpace) last.confidence *= share;
    voted.push(...glyphs);
  }
  return voted;
}

/** Cuts the readings at the characters that all of them have. */
function stretchesOf(readings: Glyph[][]): Stretch[] {
  const first = readings[0]!;
  const places = readings.map((reading) => placesIn(reading, first));
  const stretches: Stretch[] = [];
  let starts = readings.map(() => 0);
  for (let at = 0; at <= first.length; at++) {
    const ends = places.map((place, index) =>
      at < first.length ? place[at]! : readings[index]!.length,
    );
    if (ends.includes(-1)) continue;
    const between = readings.map((reading, index) => reading.slice(starts[index], ends[index]));
    if (between.some((glyphs) => glyphs.length > 0)) stretches.push(between);
    if (at < first.length)
      stretches.push(readings.map((reading, index) => [reading[ends[index]!]!]));
    starts = ends.map((end) => end + 1);
  }
  return stretches;
}

/** Where each character of `first` is in `reading`, or -1. */
function placesIn(reading: Glyph[], first: Glyph[]): number[] {
  const characters = (glyphs: Glyph[]) => glyphs.map(({ character }) => character);
  const places: number[] = [];
  let at = 0;
  for (const { added, removed, count } of diffArrays(characters(first), characters(reading))) {
    for (let step = 0; step < count; step++) {
      if (!added) places.push(removed ? -1 : at);
      if (!removed) at++;
    }
  }
  return places;
}
