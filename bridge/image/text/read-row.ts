import { heightOf, widthOf } from "../pixels/box.ts";
import type { PixelBox, Raster } from "../pixels/raster.ts";
import {
  columnPeaks,
  evenOut,
  lengthOf,
  liftInk,
  peakOf,
  sliceInk,
  spansOver,
  type Ink,
  type Span,
} from "./ink.ts";
import { cellsOf, inked, metricsOf, wordsOf, type Metrics } from "./metrics.ts";
import type { Glyph, Reading } from "./reading.ts";
import { recogniseLine } from "./recognise.ts";
import { isChinese, pitchOf } from "./spacing.ts";
import type { Recognise } from "./tesseract.ts";
import { meanOf, textOf, worstOf } from "./vote.ts";

/** Reads a row of marks: it may hold several labels, and icons beside them. */
export function readRow(recognise: Recognise, raster: Raster, row: PixelBox): Reading {
  const reading: Reading = { lines: [], unread: [] };
  const whole = liftInk(raster, row);
  for (const span of cutAtGaps(whole)) {
    const lifted = lengthOf(span) >= widthOf(row) ? whole : liftInk(raster, inkBox(whole, span));
    const { ink, glyphs } = readBetweenIcons(recognise, evenOut(lifted));
    const box = inkBox(ink);
    if (isText(glyphs, box)) {
      const { color, ground } = ink;
      reading.lines.push({
        text: textOf(glyphs),
        box,
        confidence: worstOf(glyphs),
        glyphs,
        pitch: pitchOf(glyphs),
        color,
        ground,
      });
    } else if (widthOf(box) > 2 * heightOf(box) && heightOf(box) >= 5) reading.unread.push(box);
  }
  return reading;
}

function inkBox(ink: Ink, columns?: Span): PixelBox {
  const pieces = spansOver(columnPeaks(ink), inked);
  const [from, to] = columns ?? [pieces[0]?.[0] ?? 0, pieces.at(-1)?.[1] ?? ink.width];
  const { top, bottom } = metricsOf(ink, [from, to]);
  return [ink.box[0] + from, ink.box[1] + top, ink.box[0] + to, ink.box[1] + bottom];
}

/** Cuts where a gap is wider than any space. */
function cutAtGaps(ink: Ink): Span[] {
  const metrics = metricsOf(ink);
  const size = metrics.baseline - metrics.top;
  const peaks = columnPeaks(ink);
  const words = spansOver(peaks, 0.18, 0.3 * size);
  // The faint ends of a pill around its label.
  const solid = words.filter(
    (word) => lengthOf(word) > 0.7 * size || peakOf(peaks.subarray(...word)) > 0.35,
  );
  const isSpace = (before: Span, after: Span) => {
    const gap = after[0] - before[1];
    if (gap <= 1.05 * size) return true;
    const last = metricsOf(ink, [Math.max(before[0], before[1] - 2), before[1]]);
    return (
      gap <= 1.5 * size &&
      last.bottom - last.top < 0.45 * size &&
      last.top > metrics.top + 0.55 * size
    );
  };
  const spans: Span[] = [];
  let isMonospaced: boolean | undefined;
  for (const [at, word] of solid.entries()) {
    const goesOn =
      at > 0 && (isSpace(solid[at - 1]!, word) || (isMonospaced ??= !!cellsOf(ink, metrics)));
    if (goesOn) spans.at(-1)![1] = word[1];
    else spans.push([...word]);
  }
  return spans;
}

/** An icon at either end is read as a letter or two, and spoils the scale of the rest. */
function readBetweenIcons(recognise: Recognise, ink: Ink): { ink: Ink; glyphs: Glyph[] } {
  const words = wordsOf(ink, metricsOf(ink));
  const ends =
    words.length < 2
      ? []
      : [
          { word: words[0]!, rest: [words[1]![0] - 1, ink.width] as Span },
          { word: words.at(-1)!, rest: [0, words.at(-2)![1] + 1] as Span },
        ];
  const suspects = ends.flatMap(({ word, rest }) => {
    const [own, line] = [
      metricsOf(ink, word),
      metricsOf(ink, [Math.max(0, rest[0]), Math.min(ink.width, rest[1])]),
    ];
    const height = own.bottom - own.top;
    const isSquare = lengthOf(word) >= 0.7 * height && lengthOf(word) <= 1.6 * height;
    return isSquare &&
      height >= 0.75 * (line.baseline - line.top) &&
      lengthOf(rest) > lengthOf(word)
      ? [{ word, rest, own, line }]
      : [];
  });
  const outsized = suspects.find(({ own, line }) => isOutsized(own, line));
  if (outsized) return readBetweenIcons(recognise, sliceInk(ink, outsized.rest));
  const glyphs = recogniseLine(recognise, ink, metricsOf(ink));
  const icon = suspects.find(({ word, own, line }) => {
    const isFirst = word === words[0];
    const edge =
      ink.box[0] + (isFirst ? (word[1] + words[1]![0]) / 2 : (word[0] + words.at(-2)![1]) / 2);
    const isOwn = ({ left, right }: Glyph) => (left + right) / 2 < edge === isFirst;
    const letters = glyphs.filter(({ character }) => character !== " ");
    const others = letters.filter((glyph) => !isOwn(glyph));
    return isIcon(letters.filter(isOwn), others.at(isFirst ? 0 : -1), own, line);
  });
  return icon ? readBetweenIcons(recognise, sliceInk(ink, icon.rest)) : { ink, glyphs };
}

function isOutsized(own: Metrics, line: Metrics): boolean {
  const size = line.baseline - line.top;
  return (
    own.top < line.top - Math.max(1, 0.1 * size) &&
    own.bottom > line.baseline + Math.max(1, 0.1 * size) &&
    own.bottom - own.top > 1.9 * size
  );
}

function isIcon(
  glyphs: Glyph[],
  neighbour: Glyph | undefined,
  own: Metrics,
  line: Metrics,
): boolean {
  const text = textOf(glyphs);
  if (text === "") return true;
  if (neighbour && isChinese(neighbour.character))
    return text.length === 1
      ? !/[\dA-Z]/.test(text) || worstOf(glyphs) < 0.93
      : worstOf(glyphs) < 0.85 || !/^\w+$/.test(text);
  if (isChinese(text)) return worstOf(glyphs) < 0.95;
  const slack = Math.max(1, 0.08 * (line.baseline - line.top));
  const standsOnLine = Math.abs(own.baseline - line.baseline) <= slack;
  if (text.length > 1)
    return (
      worstOf(glyphs) < (standsOnLine ? 0.5 : 0.8) ||
      (!standsOnLine && !/[\p{L}\d]{2}/u.test(text) && own.top < line.top - slack)
    );
  if (/[&@#$%¥€£]/.test(text)) return worstOf(glyphs) < 0.9;
  const isAligned =
    Math.abs(own.bottom - line.baseline) <= slack &&
    own.top >= line.top - (text === "A" ? 4 : 1) * slack;
  return !/[\p{L}\d]/u.test(text) || !isAligned || worstOf(glyphs) < 0.75;
}

/** Whether a reading is one of text, and not of an icon or a texture. */
function isText(glyphs: Glyph[], box: PixelBox): boolean {
  const letters = glyphs.filter(({ character }) => /[\p{L}\d]/u.test(character));
  if (letters.length >= 3) return meanOf(glyphs) >= 0.7;
  if (glyphs.length > 1) return meanOf(glyphs) >= (letters.length > 0 ? 0.78 : 0.88);
  const text = textOf(glyphs);
  if (isChinese(text)) return meanOf(glyphs) >= 0.95;
  return (
    /[\p{L}\d{}[\]()]/u.test(text) && meanOf(glyphs) >= 0.7 && widthOf(box) < 0.92 * heightOf(box)
  );
}
