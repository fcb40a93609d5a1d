import { grow, heightOf, widthOf } from "./box.ts";
import { distance, rgbAt } from "./color.ts";
import { levelEdges, strengthOf, type Span } from "./edges.ts";
import { isFramed } from "./frames.ts";
import { joinMarks } from "./glyph-rows.ts";
import { inkRows } from "./line-box.ts";
import { findMarks } from "./marks.ts";
import { wholeBox, type PixelBox, type Raster } from "./raster.ts";
import { groundOf, spreadOf } from "./samples.ts";

/** Rough boxes around each row of marks that could be characters. */
export function glyphRows(picture: Raster, threshold: number): PixelBox[] {
  const marks = findMarks(picture, { window: wholeBox(picture), threshold, limit: 200_000 });
  const glyphs = marks.filter((box) => mayBeGlyph(picture, box));
  return joinMarks(glyphs, {
    isShape: (box) => isShape(picture, box),
    hasLetters: (box) => hasLetters(picture, box),
    groundOf: (box) => groundOf(picture, box),
  });
}

/** Rules, outlines and pictures are not characters. A solid bar stands for a line of them. */
function mayBeGlyph(picture: Raster, box: PixelBox): boolean {
  const [width, height] = [widthOf(box), heightOf(box)];
  const isRule = (height <= 3 && width > 36) || (height > 30 && height > 14 * width);
  if (isRule || height > 256 || (height > 64 && width > 2.5 * height)) return false;
  return height < 10 || width < 1.3 * height || !isFlatSided(picture, box) || isBar(picture, box);
}

/** A disc or a frame, unless it stands in a word: a large bold letter looks the same. */
function isShape(picture: Raster, box: PixelBox): boolean {
  const [width, height] = [widthOf(box), heightOf(box)];
  if (height < 24 || width < 0.7 * height) return false;
  return isSolid(picture, box) || isFramed(picture, box, 0.6);
}

/** Across its middle, even a short word has four strokes. */
function hasLetters(picture: Raster, box: PixelBox): boolean {
  const y = (box[1] + box[3]) >> 1;
  const middle: PixelBox = [box[0], y - 1, box[2], y + 2];
  const rows = inkRows(picture, middle, groundOf(picture, box), 0.5 * spreadOf(picture, middle));
  return rows.some(({ strokes }) => strokes >= 4);
}

function isFlatSided(picture: Raster, box: PixelBox): boolean {
  const middle: Span = [box[0] + (widthOf(box) >> 2), box[2] - (widthOf(box) >> 2)];
  const isStraight = (y: number) => strengthOf(levelEdges(picture), y, middle) > 0;
  return [box[1], box[1] + 1].some(isStraight) && [box[3], box[3] - 1].some(isStraight);
}

function isBar(picture: Raster, box: PixelBox): boolean {
  const core = grow(box, -2);
  const fill = rgbAt(picture, core[0], core[1]);
  return spreadOf(picture, core) <= 16 && distance(fill, groundOf(picture, box)) > 30;
}

function isSolid(picture: Raster, box: PixelBox): boolean {
  const rows = inkRows(picture, box, groundOf(picture, box), 30);
  const filled = rows.filter(({ strokes, pixels }) => strokes === 1 && pixels > 0.6 * widthOf(box));
  const ends = [rows[rows.length >> 3]!, rows.at(-1 - (rows.length >> 3))!];
  return filled.length > 0.45 * rows.length && ends.every((row) => filled.includes(row));
}
