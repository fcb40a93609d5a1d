import { heightOf, widthOf } from "../pixels/box.ts";
import type { PixelBox, Raster } from "../pixels/raster.ts";
import { cutRow, wordsOf } from "./cut.ts";
import { readsLikeIcon, squareAt } from "./icons.ts";
import {
  columnPeaks,
  evenOut,
  lengthOf,
  liftInk,
  sliceInk,
  spansOver,
  type Ink,
  type Span,
} from "./ink.ts";
import { inked, metricsOf } from "./metrics.ts";
import type { Glyph, Reading } from "./reading.ts";
import { recogniseLine } from "./recognise.ts";
import { isChinese, pitchOf } from "./spacing.ts";
import type { Recognise } from "./tesseract.ts";
import { meanOf, textOf, worstOf } from "./vote.ts";

/** Reads a row of marks: it may hold several labels, and icons beside them. */
export function readRow(recognise: Recognise, raster: Raster, row: PixelBox): Reading {
  const reading: Reading = { lines: [], unread: [] };
  const whole = liftInk(raster, row);
  for (const span of cutRow(whole)) {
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

/** Reads a label, and again without its first or last word if that proves to be an icon. */
function readBetweenIcons(recognise: Recognise, ink: Ink): { ink: Ink; glyphs: Glyph[] } {
  const glyphs = recogniseLine(recognise, ink, metricsOf(ink));
  const { words, line } = wordsOf(ink);
  if (words.length < 2) return { ink, glyphs };
  const letters = glyphs.filter(({ character }) => character !== " ");
  for (const isFirst of [true, false]) {
    const [[, from], [to]] = (isFirst ? words : words.slice(-2)) as [Span, Span];
    const square = squareAt(ink, words.at(isFirst ? 0 : -1)!);
    const isOwn = ({ left, right }: Glyph) => left + right < 2 * ink.box[0] + from + to === isFirst;
    const neighbour =
      letters.filter((glyph) => !isOwn(glyph)).at(isFirst ? 0 : -1)?.character ?? "";
    const rest: Span = isFirst ? [to - 1, ink.width] : [0, from + 1];
    if (!square || lengthOf(rest) < 1.3 * lengthOf(square.span)) continue;
    if (readsLikeIcon(square, line, { glyphs: letters.filter(isOwn), neighbour, gap: to - from })) {
      return readBetweenIcons(recognise, sliceInk(ink, rest));
    }
  }
  return { ink, glyphs };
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
