import { widthOf } from "../pixels/box.ts";
import { inkColor } from "../pixels/ink.ts";
import type { Raster } from "../pixels/raster.ts";
import {
  evenOut,
  liftInk,
  peakOf,
  perRow,
  sliceInk,
  spansOver,
  sumOf,
  type Ink,
} from "../text/ink.ts";
import { metricsOf } from "../text/metrics.ts";
import type { ReadLine } from "../text/reading.ts";
import type { TextElement } from "./element.ts";

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * The height of letters gives a font's size only to a pixel or so. A line's length gives it finely,
 * but for a factor that depends on the font, which all the lines of a weight settle together.
 */
export function describeTexts(raster: Raster, lines: ReadLine[]): TextElement[] {
  const measured = lines.map((line) => {
    const ink = evenOut(liftInk(raster, line.box));
    // A dollar sign sticks out by as much as its font likes.
    const isPrice = /^\$\d/.test(line.text);
    const byHeight = isPrice
      ? sizeByHeight(sliceInk(ink, [Math.round(0.6 * ink.height), ink.width]), line.text.slice(1))
      : sizeByHeight(ink, line.text);
    const isHan = /\p{Script=Han}/u.test(line.text);
    const isBold = stemOf(ink) > (isHan ? 0.105 : 0.122) * byHeight;
    const byLength = widthOf(line.box) / lengthInEms(line.text);
    return { line, byHeight, byLength, isBold, family: `${isBold} ${isHan} ${!line.pitch}` };
  });
  return measured.map(
    ({ line: { box, text, ground, confidence }, byHeight, byLength, isBold, family }) => {
      const kin = measured.filter((other) => other.family === family && other.line.text.length > 3);
      const factor = median(kin.map((other) => other.byHeight / other.byLength)) ?? 0;
      // Spaced letters or another font.
      const agrees =
        text.length > 2 && Math.abs(factor * byLength - byHeight) < Math.max(1.5, 0.08 * byHeight);
      const fontPx = Math.round(agrees ? 0.4 * byHeight + 0.6 * factor * byLength : byHeight);
      return {
        kind: "text",
        box,
        text,
        fontPx,
        isBold,
        isUncertain: confidence < 0.7,
        color: inkColor(raster, box, ground),
      };
    },
  );
}

/** How far the tallest of these reach above the baseline, in ems, in common fonts. */
const heights: [RegExp, number][] = [
  [/[()[\]{}|/@$bdfhklij]/, 0.74],
  [/[A-Z\d%#&?!'"¥€£]/, 0.715],
  [/t/, 0.66],
  [/./, 0.535],
];

function sizeByHeight(ink: Ink, text: string): number {
  const { top, baseline, bottom } = metricsOf(ink);
  const peaks = perRow(ink, peakOf);
  const rows = (to: number) =>
    peaks
      .slice(Math.max(0, top - 1), to)
      .reduce((sum, peak, at) => sum + (at < 2 ? Math.min(1, peak / 0.85) : 1), 0);
  if (/\p{Script=Han}/u.test(text)) return rows(bottom) / 0.95;
  const hangs = /[gjpqyQJ,;$@()[\]{}|/_]/.test(text);
  return (
    rows(hangs || bottom - baseline <= 2 ? baseline : bottom) /
    heights.find(([letters]) => letters.test(text))![1]
  );
}

const widths: [RegExp, number][] = [
  [/[ijl]/, 0.23],
  [/[ I.,:;'|!ft/]/, 0.28],
  [/[r()[\]{}"-]/, 0.34],
  [/[mMW%@]/, 0.86],
  [/[wCDGHNOQRU]/, 0.73],
  [/[A-Z&]/, 0.65],
  [/[cksvxyz]/, 0.5],
  [/[\p{scx=Han}\uff00-\uffef]/u, 1],
  [/./su, 0.556],
];

/** Of the ink, which stops short of the first and last letter's room. */
function lengthInEms(text: string): number {
  const advances = Array.from(
    text,
    (character) => widths.find(([letters]) => letters.test(character))![1],
  );
  return advances.reduce((a, b) => a + b) - (/[。，、]$/.test(text) ? 0.7 : 0.08);
}

/** The usual width of a stroke, in pixels. */
function stemOf(ink: Ink): number {
  const strokes: number[] = [];
  for (let y = 0; y < ink.height; y++) {
    const row = ink.cover.subarray(y * ink.width, (y + 1) * ink.width);
    for (const [from, to] of spansOver(row, 0.4))
      strokes.push(sumOf(row.subarray(Math.max(0, from - 1), to + 1)));
  }
  return strokes.sort((a, b) => a - b)[Math.floor(0.4 * strokes.length)] ?? 0;
}
