import { heightOf, widthOf } from "../pixels/box.ts";
import type { PixelBox, Raster } from "../pixels/raster.ts";
import { cutRow, wordsOf } from "./cut.ts";
import { endSquares, isShortWord, isSqueezed, readsLikeIcon } from "./icons.ts";
import {
  columnPeaks,
  evenOut,
  lengthOf,
  liftInk,
  perRow,
  sliceInk,
  spansOver,
  sumOf,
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
    if (isBar(lifted)) continue;
    const { ink, glyphs: read } = readBetweenIcons(recognise, evenOut(lifted));
    const box = inkBox(ink);
    if (isText(read, box)) {
      const glyphs = doubtClipped(read, box, raster);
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
    } else if (widthOf(box) > 1.7 * heightOf(box) && heightOf(box) >= 6 && strokesAcross(ink) >= 4)
      reading.unread.push(box);
  }
  return reading;
}

const isBar = ({ cover, width, height }: Ink) =>
  width > 2 * height && sumOf(cover) > 0.8 * (width - 2) * (height - 2);

const strokesAcross = (ink: Ink) => Math.max(...perRow(ink, (row) => spansOver(row, 0.5).length));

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
  const letters = glyphs.filter(({ character }) => character !== " ");
  for (const { square, gap, rest } of pitchOf(glyphs) ? [] : endSquares(ink, words, line)) {
    const isFirst = rest[0] > square.span[0];
    const edge = ink.box[0] + (isFirst ? rest[0] - gap / 2 : rest[1] + gap / 2);
    const isOwn = ({ left, right }: Glyph) => (left + right) / 2 < edge === isFirst;
    const neighbour =
      letters.filter((glyph) => !isOwn(glyph)).at(isFirst ? 0 : -1)?.character ?? "";
    const own = letters.filter(isOwn);
    if (
      isShortWord(
        textOf(glyphs)
          .split(" ")
          .at(isFirst ? 0 : -1)!,
      ) &&
      meanOf(isFirst ? glyphs.slice(0, 2) : glyphs.slice(-2)) > 0.88
    )
      continue;
    const isApart =
      isChinese(neighbour) ||
      own.length === 0 ||
      glyphs.at(isFirst ? own.length : -1 - own.length)?.character === " " ||
      own.length > 2;
    if (isApart && readsLikeIcon(square, line, { glyphs: own, neighbour, gap })) {
      return readBetweenIcons(recognise, sliceInk(ink, [rest[0] - 1, rest[1] + 1]));
    }
  }
  return { ink, glyphs };
}

/** The half of a line that the picture's edge leaves can be read, surely, as another text. */
function doubtClipped(glyphs: Glyph[], box: PixelBox, { width, height }: Raster): Glyph[] {
  const isClipped = (at: number) =>
    box[1] === 0 ||
    box[3] === height ||
    (at === 0 && box[0] === 0) ||
    (at === glyphs.length - 1 && box[2] === width);
  return glyphs.map((glyph, at) =>
    isClipped(at) ? { ...glyph, confidence: Math.min(0.6, glyph.confidence) } : glyph,
  );
}

/** Whether a reading is one of text, and not of an icon or a texture. */
function isText(glyphs: Glyph[], box: PixelBox): boolean {
  const [text, mean] = [textOf(glyphs), meanOf(glyphs)];
  const [width, height] = [widthOf(box), heightOf(box)];
  const letters = text.match(/[\p{L}\d]/gu)?.length ?? 0;
  if (isChinese(text))
    return (
      mean >= (letters > 1 ? 0.7 : 0.93) && !/^[一二三十口\s]+$/.test(text.length > 1 ? text : "")
    );
  if (letters >= 3) return mean >= 0.7;
  if (isSqueezed(text, width, height)) return false;
  if (text.length > 1) return mean >= (letters > 0 ? 0.8 : 0.9);
  return (
    /[\p{L}\d{}[\]()]/u.test(text) &&
    mean >= 0.75 &&
    width < (/[AMW]/.test(text) ? 1.5 : 0.92) * height
  );
}
