// Tesseract guesses spaces from the language. The pixels know better.
import { columnPeaks, lengthOf, spansOver, type Ink } from "./ink.ts";
import { inked, type Cell, type Metrics } from "./metrics.ts";
import type { Glyph } from "./reading.ts";

export const isChinese = (character: string) =>
  /[\p{Script=Han}\u3000-\u303f\uff00-\uffef]/u.test(character);

/** One character a filled cell, or nothing if the counts differ by more than doubtful extras. */
export function spaceByCells(glyphs: Glyph[], cells: Cell[], { box }: Ink): Glyph[] | undefined {
  const letters = glyphs
    .filter(({ character }) => character !== " ")
    // These fonts put a dot or a slash in their zero.
    .map((glyph) => (/[©®]/.test(glyph.character) ? { ...glyph, character: "0" } : glyph));
  if (letters.length !== cells.filter(({ isFilled }) => isFilled).length) return undefined;
  return cells
    .map(({ span, isFilled }) => ({
      ...(isFilled ? letters.shift()! : { character: " ", confidence: 1 }),
      left: box[0] + span[0],
      right: box[0] + span[1],
    }))
    .filter(({ character }, at, all) => character !== " " || all[at - 1]?.character !== " ");
}

/** Drops the spaces that Tesseract puts between Chinese words, where the picture has none. */
export function spaceByGaps(glyphs: Glyph[], ink: Ink, { top, bottom }: Metrics): Glyph[] {
  const blank = columnPeaks(ink).map((peak) => +(peak <= inked));
  const size = bottom - top;
  const gaps = spansOver(blank, 0).filter((gap) => lengthOf(gap) >= 0.3 * size);
  return glyphs.filter(({ character, left, right }, at) => {
    if (character !== " ") return true;
    const around = [glyphs[at - 1]!.character, glyphs[at + 1]!.character];
    if (!around.some(isChinese)) return true;
    if (around.some((other) => isChinese(other) && /\p{P}/u.test(other))) return false;
    const middle = (left + right) / 2 - ink.box[0];
    const least = (around.every(isChinese) ? 0.45 : 0.3) * size;
    return gaps.some(
      (gap) => lengthOf(gap) >= least && Math.abs((gap[0] + gap[1]) / 2 - middle) < 0.5 * size,
    );
  });
}

/** The width of the cells, for a line that was spaced by them. */
export function pitchOf(glyphs: Glyph[]): number | undefined {
  const widths = glyphs.map(({ left, right }) => right - left);
  const isEven = widths.length > 5 && widths.every((width) => Math.abs(width - widths[0]!) < 1e-6);
  return isEven ? widths[0] : undefined;
}
