import { heightOf, widthOf } from "./box.ts";
import { distance, rgbAt, type Rgb } from "./color.ts";
import { clampBox, type PixelBox, type Raster } from "./raster.ts";
import { groundOf, spreadOf } from "./samples.ts";

interface InkRow {
  pixels: number;
  /** Stretches of ink in the row. */
  strokes: number;
  /** Pixels with no ink above them: summed over a line, the strokes that its columns cross. */
  tops: number;
  left: number;
  right: number;
}

/** What is drawn on `ground` in each row of `box`. */
export function inkRows(raster: Raster, box: PixelBox, ground: Rgb, threshold: number): InkRow[] {
  const above = new Uint8Array(widthOf(box));
  return Array.from({ length: heightOf(box) }, (_, index) => {
    const row = { pixels: 0, strokes: 0, tops: 0, left: Infinity, right: -Infinity };
    for (let x = box[0]; x < box[2]; x++) {
      const inked = distance(rgbAt(raster, x, box[1] + index), ground) > threshold;
      if (inked) {
        row.pixels++;
        if (row.right !== x) row.strokes++;
        if (!above[x - box[0]]) row.tops++;
        row.left = Math.min(row.left, x);
        row.right = x + 1;
      }
      above[x - box[0]] = +inked;
    }
    return row;
  });
}

/**
 * The box that a browser gives the text whose ink fills `ink`, with room for the font's ascent and
 * descent, or null if it does not look like text. Common fonts differ by a few percent.
 */
export function lineBox(raster: Raster, ink: PixelBox): PixelBox | null {
  const rows = inkRows(raster, ink, groundOf(raster, ink), 0.35 * spreadOf(raster, ink));
  const lines = linesOf(rows);
  const [first, last] = [lines[0], lines.at(-1)];
  if (!first || !last || !isText(first)) return null;
  // The strokes of an icon can pass for short lines.
  if (widthOf(ink) < 1.5 * heightOf(ink) && lengthOf(first) < 4 * first.length) return null;
  const [upper, lower] = [metricsOf(first), metricsOf(last)];
  const below = isText(last) ? lower.below : upper.below;
  const side = Math.floor(upper.above / 3);
  return clampBox(raster, [ink[0] - side, ink[1] - upper.above, ink[2] + side, ink[3] + below]);
}

/** Stretches of inked rows. An underline or the dots of a word stay with their line. */
function linesOf(rows: InkRow[]): InkRow[][] {
  const lines: InkRow[][] = [];
  let start = 0;
  for (let end = 1; end <= rows.length; end++) {
    const ends = end === rows.length || (rows[end]!.pixels === 0 && rows.length - end > 6);
    if (rows[start]!.pixels === 0) start = end;
    else if (ends && end - start >= 5) {
      lines.push(rows.slice(start, end));
      start = end;
    }
  }
  return lines;
}

function lengthOf(line: InkRow[]): number {
  return Math.max(...line.map((row) => row.right)) - Math.min(...line.map((row) => row.left));
}

/** Text is wide, has a ragged top, and has many strokes for its length. */
function isText(line: InkRow[]): boolean {
  const length = lengthOf(line);
  const strokes = Math.max(...line.map((row) => row.strokes));
  const ragged = line.slice(0, 2).every((row) => row.pixels <= row.strokes * line.length);
  return length >= 1.5 * line.length && strokes >= Math.max(4, length / line.length) && ragged;
}

/** The room above and below a line's ink, in pixels. */
function metricsOf(line: InkRow[]): { above: number; below: number } {
  const crossings = line.reduce((sum, row) => sum + row.tops, 0) / lengthOf(line);
  const busiest = Math.max(...line.map((row) => row.strokes));
  const busy = (row: InkRow) => row.strokes >= 0.4 * busiest;
  // Chinese characters are tall from the top of the line, dense, and have no baseline.
  if (crossings > 1.75 && busy(line[line.length >> 3]!)) {
    return { above: 0.1 * line.length, below: 0.13 * line.length };
  }
  const capHeight = line.findLastIndex(busy) + 1;
  return { above: 0.24 * capHeight, below: Math.max(0, 1.29 * capHeight - line.length) };
}
