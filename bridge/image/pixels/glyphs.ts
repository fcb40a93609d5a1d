import { grow, heightOf, unionOf, widthOf } from "./box.ts";
import { distance, rgbAt } from "./color.ts";
import { levelEdges, strengthOf, type Span } from "./edges.ts";
import { isFramed } from "./frames.ts";
import { inkRows } from "./line-box.ts";
import { findMarks } from "./marks.ts";
import { wholeBox, type PixelBox, type Raster } from "./raster.ts";
import { groundOf, spreadOf } from "./samples.ts";

/** Rough boxes around each row of marks that could be characters. */
export function glyphRows(picture: Raster): PixelBox[] {
  const marks = findMarks(picture, { window: wholeBox(picture), threshold: 30, limit: 200_000 });
  const glyphs = marks.filter((box) => isGlyph(picture, box));
  // Words first, since a whole word is tall enough to reach across the space after it.
  return [inOneWord, inOneWord, inOneRow, inOneRow, inOneRow].reduce(joinAlong, glyphs);
}

/** Rules, outlines, discs and pictures are not characters. A solid bar stands for a line of them. */
function isGlyph(picture: Raster, box: PixelBox): boolean {
  const [width, height] = [widthOf(box), heightOf(box)];
  const isRule = (height <= 3 && width > 36) || (height > 30 && height > 14 * width);
  if (isRule || height > 256 || (height > 64 && width > 1.6 * height)) return false;
  if (height >= 10 && width >= 1.3 * height && isFlatSided(picture, box))
    return isBar(picture, box);
  if (height < 24 || width < 0.7 * height) return true;
  return !isSolid(picture, box) && (height < 40 || !isFramed(picture, box, 0.7));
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

type Test = (short: PixelBox, tall: PixelBox, gap: number, shared: number) => boolean;

/** Joins the boxes that pass `test`. */
function joinAlong(boxes: PixelBox[], test: Test): PixelBox[] {
  const joined: PixelBox[] = [];
  // Boxes come top first, so only the last few rows of text are ever open to joining.
  let open: PixelBox[] = [];
  for (let box of boxes.toSorted((a, b) => a[1] - b[1] || a[0] - b[0])) {
    const top = box[1];
    const rest = [];
    for (const other of open) {
      if (passes(box, other, test)) box = unionOf(box, other);
      else if (top - other[3] > Math.min(20, 2 * heightOf(other) + 1)) joined.push(other);
      else rest.push(other);
    }
    open = rest;
    open.push(box);
  }
  return [...joined, ...open];
}

function passes(a: PixelBox, b: PixelBox, test: Test): boolean {
  const gap = Math.max(a[0] - b[2], b[0] - a[2]);
  if (gap > 300) return false;
  const shared = Math.min(a[3], b[3]) - Math.max(a[1], b[1]);
  return heightOf(a) < heightOf(b) ? test(a, b, gap, shared) : test(b, a, gap, shared);
}

/** Letters side by side, and a dot or an accent just above its letter. */
const inOneWord: Test = (short, tall, gap, shared) => {
  const [low, high] = [heightOf(short), heightOf(tall)];
  if (Math.max(widthOf(short), low) <= 0.4 * high && gap < 0 && short[1] < tall[1]) {
    return -shared <= Math.min(0.3 * high, 1.5 * low + 1);
  }
  return shared >= 0.4 * low && gap <= 0.5 * Math.min(high, 2 * low) && !isBeside(short, tall, gap);
};

/** The reach is that of a space after a comma in a monospaced font, or in Chinese. */
const inOneRow: Test = (short, tall, gap, shared) => {
  const [low, high] = [heightOf(short), heightOf(tall)];
  const isPunctuation = low <= 0.55 * high && widthOf(short) <= 1.4 * high;
  if (!isPunctuation || isSquarish(tall)) {
    return (
      shared >= 0.5 * low && gap <= 1.6 * Math.min(high, 2 * low) && !isBeside(short, tall, gap)
    );
  }
  const isLevel = short[1] >= tall[1] - 0.35 * high && short[3] <= tall[3] + 0.45 * high;
  return (
    isLevel && shared >= -0.1 * high && gap <= Math.min(1.4 * high, 8 * (widthOf(short) + low))
  );
};

const isSquarish = (box: PixelBox) =>
  widthOf(box) >= 0.6 * heightOf(box) && widthOf(box) <= 1.5 * heightOf(box);

/** A large icon beside two lines must not tie them together. */
function isBeside(short: PixelBox, tall: PixelBox, gap: number): boolean {
  const [low, high] = [heightOf(short), heightOf(tall)];
  return low > 5 && gap > 0.3 * low && high > (isSquarish(tall) ? 1.85 : 2.2) * low;
}
