import { columnPeaks, sliceInk, spansOver, type Ink, type Span } from "./ink.ts";
import { cellsOf, denseShare, inked, metricsOf, type Metrics } from "./metrics.ts";
import { mend } from "./mend.ts";
import type { Glyph } from "./reading.ts";
import { isChinese, spaceByCells, spaceByGaps } from "./spacing.ts";
import { drawStrip } from "./strip.ts";
import type { Language, Recognise } from "./tesseract.ts";
import { meanOf, textOf, vote, worstOf } from "./vote.ts";

/** The ways to draw a line, first the quickest. Each errs in other places. */
const drawings: Record<Language, { size: number; stretch: number; gamma: number }[]> = {
  eng: [
    { size: 18, stretch: 1, gamma: 1 },
    { size: 23, stretch: 1.05, gamma: 1.3 },
    { size: 20, stretch: 1.25, gamma: 0.9 },
  ],
  chi_sim: [
    { size: 36, stretch: 0.82, gamma: 1 },
    { size: 30, stretch: 1.05, gamma: 1.3 },
    { size: 38, stretch: 1, gamma: 1.5 },
  ],
};

/** A line read this surely is not read again, unless the doubt is in a digit. */
const settled = 0.9;

/** The characters in `ink`, placed in the picture. */
export function recogniseLine(recognise: Recognise, ink: Ink, metrics: Metrics): Glyph[] {
  const density = denseShare(ink, metrics);
  const english = reader(recognise, ink, metrics, "eng");
  const chinese = reader(recognise, ink, metrics, "chi_sim");
  const han = () => chinese.first().filter(isHan);
  // Either network reads the other's script as something, but it is seldom sure of it.
  const isSurelyChinese = () => han().length > 0 && meanOf(han()) > (han().length > 1 ? 0.9 : 0.96);
  const isRatherChinese = () => {
    const doubt = (glyphs: Glyph[]) =>
      glyphs.reduce((sum, { confidence }) => sum + 1 - confidence, 0);
    const sure = han().filter(({ confidence }) => confidence > 0.9).length;
    return sure > 0 && doubt(chinese.first()) < doubt(english.first()) + 0.15 * sure;
  };
  const mayBeChinese = () =>
    density > 0 &&
    ink.width > 0.8 * ink.height &&
    (worstOf(english.first()) < 0.8 || isTooFew(english.first(), ink, metrics));

  const useChinese =
    (density > 0.3 && isSurelyChinese()) ||
    (mayBeChinese() && (isSurelyChinese() || isRatherChinese()));
  if (useChinese) return withLatinReread(recognise, ink, chinese.voted());
  const isAlone = ink.width < 1.1 * ink.height && worstOf(english.first()) < settled;
  return isAlone ? readAlone(recognise, ink, metrics) : english.voted();
}

/** Latin letters are narrower than they are tall. */
const isTooFew = (glyphs: Glyph[], { width }: Ink, { top, baseline }: Metrics) =>
  width > 0.95 * (baseline - top) * glyphs.length + 2;

/** Leaves out those that a plus, a dash or a square would be read as. */
const isHan = ({ character }: Glyph) => /(?![一十口])\p{Script=Han}/u.test(character);

function reader(recognise: Recognise, ink: Ink, metrics: Metrics, language: Language) {
  const readings: Glyph[][] = [];
  let cells: ReturnType<typeof cellsOf>;
  function read(index: number): Glyph[] {
    if (readings[index]) return readings[index];
    if (index === 0 && language === "eng") cells = cellsOf(ink, metrics);
    const { size, stretch, gamma } = drawings[language][index]!;
    const { top, baseline, bottom } = metrics;
    const [height, foot] = language === "eng" ? [36, baseline] : [48, bottom];
    const scaleY = Math.min(size / (foot - top), (height - 4) / (bottom - top));
    const margin = language === "eng" ? Math.max(2, 20 - 0.68 * size) : (height - size) / 2;
    const scaleX = scaleY * stretch;
    const strip = drawStrip(ink, { height, scaleX, scaleY, top: margin - top * scaleY, gamma });
    const found = recognise(strip, language).map((glyph) => ({
      ...glyph,

      left: ink.box[0] + glyph.left / scaleX,
      right: ink.box[0] + glyph.right / scaleX,
    }));
    const glyphs = language === "eng" ? mend(found, ink, metrics) : found;
    readings[index] =
      (cells && spaceByCells(glyphs, cells, ink, metrics)) ?? spaceByGaps(glyphs, ink, metrics);
    return readings[index];
  }
  function voted(): Glyph[] {
    const digits = read(0).filter(({ character }) => /\d/.test(character));
    const isSettled =
      worstOf(read(0)) >= settled && digits.every(({ confidence }) => confidence >= 0.95);
    // What is far from any text, such as an icon, is not worth more readings.
    if (isSettled || meanOf(read(0)) < 0.45) return read(0);
    const agree = textOf(read(0)) === textOf(read(1));
    return vote(agree ? [read(0), read(1)] : [read(0), read(1), read(2)]);
  }
  return { first: () => read(0), voted };
}

/** The network knows lines, not single characters, so it is shown one three times in a row. */
function readAlone(recognise: Recognise, ink: Ink, metrics: Metrics): Glyph[] {
  const step = ink.width + Math.round(0.4 * ink.height);
  const width = 2 * step + ink.width;
  const cover = new Float32Array(width * ink.height);
  for (let at = 0; at < cover.length; at++) {
    const x = (at % width) % step;
    if (x < ink.width) cover[at] = ink.cover[Math.floor(at / width) * ink.width + x]!;
  }
  const glyphs = reader(recognise, { ...ink, cover, width }, metrics, "eng").first();
  const text = /^(\S+) ?\1 ?\1$/.exec(textOf(glyphs))?.[1] ?? "";
  // Icons pass this test more easily too.
  return glyphs
    .slice(0, text.length)
    .map((glyph) => ({ ...glyph, confidence: Math.min(0.8, glyph.confidence) }));
}

/** The Chinese network is poor at Latin letters and signs, so the English one reads those again. */
function withLatinReread(recognise: Recognise, ink: Ink, glyphs: Glyph[]): Glyph[] {
  const pieces = spansOver(columnPeaks(ink), inked);
  const latin = glyphs.map(({ character }) => (isChinese(character) ? 0 : 1));
  const result = [...glyphs];
  for (let [from, to] of spansOver(latin, 0).toReversed()) {
    if (glyphs[from]!.character === " ") from++;
    if (glyphs[to - 1]!.character === " ") to--;
    const run = glyphs.slice(from, to);
    if (run.length < 2 || worstOf(run) >= 0.95) continue;
    const nearest = (x: number, side: 0 | 1) =>
      pieces
        .map((piece) => piece[side])
        .reduce((a, b) => (Math.abs(b - x) < Math.abs(a - x) ? b : a));
    const span: Span = [
      nearest(run[0]!.left - ink.box[0], 0) - 1,
      nearest(run.at(-1)!.right - ink.box[0], 1) + 1,
    ];
    if (span[1] - span[0] < 4) continue;
    const part = sliceInk(ink, span);
    const again = reader(recognise, part, metricsOf(part), "eng").voted();
    if (worstOf(again) > worstOf(run) && again.length >= run.length - 2 && keepsEnds(run, again)) {
      result.splice(from, to - from, ...again);
    }
  }
  return result;
}

/** The places of characters are rough, so a cut can lose one at either end. */
function keepsEnds(run: Glyph[], again: Glyph[]): boolean {
  const isKept = (at: number) =>
    !/\w/.test(run.at(at)!.character) || run.at(at)!.character === again.at(at)?.character;
  return (
    again.length >= run.length ||
    (isKept(0) && (isKept(-1) || run.some(({ character }) => character === "%")))
  );
}
