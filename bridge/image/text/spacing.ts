// Tesseract guesses spaces from the language. The pixels know better.
import { columnPeaks, sliceInk, spansOver, sumOf, type Ink } from "./ink.ts";
import { inked, type Cell, type Metrics } from "./metrics.ts";
import type { Glyph } from "./reading.ts";

import { textOf } from "./vote.ts";

export const isChinese = (character: string) =>
  /[\p{Script=Han}\u3000-\u303f\uff00-\uffef]/u.test(character);

/** One character a filled cell, or nothing if the counts differ. */
export function spaceByCells(
  glyphs: Glyph[],
  cells: Cell[],
  ink: Ink,
  line: Metrics,
): Glyph[] | undefined {
  const letters = glyphs.filter(({ character }) => character !== " ");
  if (letters.length !== cells.filter(({ isFilled }) => isFilled).length) return undefined;
  const placed = cells
    .map(({ span, isFilled }) => ({
      ...(isFilled ? letters.shift()! : { character: " ", confidence: 1 }),
      left: ink.box[0] + span[0],
      right: ink.box[0] + span[1],
    }))
    .filter(({ character }, at, all) => character !== " " || all[at - 1]?.character !== " ");
  // A short line in any font can fit a grid by chance. It then loses a space between wide letters.
  const parted = textOf(glyphs).match(/[a-eghkm-qsu-z] [a-eghkm-qsu-z]/gi) ?? [];
  return parted.every((pair) => textOf(placed).includes(pair))
    ? withMarkedZeros(placed, ink, line)
    : undefined;
}

/** Most monospaced fonts put a dot or a slash in their zero, which the network takes for © or ignores. */
function withMarkedZeros(glyphs: Glyph[], ink: Ink, { top, baseline }: Metrics): Glyph[] {
  const rings = glyphs.filter(({ character }) => /[0O©®]/.test(character));
  const coreOf = ({ left, right }: Glyph) => {
    const cell = sliceInk(ink, [Math.round(left - ink.box[0]), Math.round(right - ink.box[0])]);
    const columns = spansOver(columnPeaks(cell), inked);
    const x = ((columns[0]?.[0] ?? 0) + (columns.at(-1)?.[1] ?? 0) - 1) / 2;
    const y = Math.round(baseline - 0.47 * (baseline - top) - 0.5);
    return (
      (cell.cover[y * cell.width + Math.floor(x)]! + cell.cover[y * cell.width + Math.ceil(x)]!) / 2
    );
  };
  const cores = new Map(rings.map((glyph) => [glyph, coreOf(glyph)]));
  const isMarked = [...cores.values()].some((core) => core > 0.5);
  return glyphs.map((glyph, at) => {
    const core = cores.get(glyph);
    const inWord = /[A-Z]/.test(
      (glyphs[at - 1]?.character ?? "") + (glyphs[at + 1]?.character ?? ""),
    );
    if (core !== undefined && core > 0.4) return { ...glyph, character: "0" };
    return core !== undefined && isMarked && inWord && core < 0.1
      ? { ...glyph, character: "O" }
      : glyph;
  });
}

/** Drops the spaces that the picture does not have, and adds those that it plainly has. */
export function spaceByGaps(
  glyphs: Glyph[],
  ink: Ink,
  { top, baseline, bottom }: Metrics,
): Glyph[] {
  const blank = columnPeaks(ink).map((peak) => 1 - peak);
  const gaps = spansOver(blank, 1 - inked)
    .filter(([from, to]) => from > 0 && to < ink.width)
    .map(([from, to]) => ({
      x: ink.box[0] + (from + to) / 2,
      width: sumOf(blank.subarray(from - 1, to + 1)),
    }));
  const size = baseline - top;
  const widest = (x: number, reach: number) =>
    gaps.reduce((most, gap) => (Math.abs(gap.x - x) < reach ? Math.max(most, gap.width) : most), 0);
  const usual = gaps.map(({ width }) => width).sort((a, b) => a - b)[gaps.length >> 1] ?? 0;

  return glyphs.flatMap((glyph, at) => {
    const [before, after] = [glyphs[at - 1], glyphs[at + 1]];
    if (glyph.character !== " ") {
      const isClean =
        after &&
        /^[a-z]{2}$/i.test(glyph.character + after.character) &&
        after.left - glyph.right >= 0.25 * size;
      // The places of letters are rough, so a gap may be that of a space close by.
      const isTaken = glyphs
        .slice(Math.max(0, at - 2), at + 4)
        .some(({ character }) => character === " ");
      const isSpace =
        isClean &&
        !isTaken &&
        widest((glyph.right + after.left) / 2, 0.15 * size) > Math.max(0.38 * size, 2.2 * usual);
      return isSpace
        ? [glyph, { character: " ", left: glyph.right, right: after.left, confidence: 1 }]
        : [glyph];
    }
    const around = [before!.character, after!.character];
    const width = widest((glyph.left + glyph.right) / 2, 0.5 * size);
    if (!around.some(isChinese))
      return /[.:/+]/.test(around.join("")) && width < 0.33 * size ? [] : [glyph];
    if (around.some((other) => isChinese(other) && /\p{P}/u.test(other))) return [];
    return !around.every(isChinese) &&
      !/[:;,?!]/.test(after!.character) &&
      width >= 0.3 * (bottom - top)
      ? [glyph]
      : [];
  });
}

/** The width of the cells, for a line that was spaced by them. */
export function pitchOf(glyphs: Glyph[]): number | undefined {
  const widths = glyphs.map(({ left, right }) => right - left);
  const isEven = widths.length > 5 && widths.every((width) => Math.abs(width - widths[0]!) < 1e-6);
  return isEven ? widths[0] : undefined;
}
