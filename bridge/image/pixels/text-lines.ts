import { areaOf, grow, heightOf, overlapOf, widthOf } from "./box.ts";
import { distance, luminance, rgbAt } from "./color.ts";
import { glyphRows } from "./glyphs.ts";
import { inkRows } from "./line-box.ts";
import { clampBox, wholeBox, type PixelBox, type Raster } from "./raster.ts";
import { groundOf, inkOf, rimOf } from "./samples.ts";

export interface TextLine {
  /** Around the ink. */
  box: PixelBox;
  /** The row with the most ink. */
  peakY: number;
  polarity: "dark_on_light" | "light_on_dark";
}

interface TextLineOptions {
  region?: PixelBox;
  /** Cuts the picture to black and white at this luminance, 0-255, before looking. */
  dark?: number;
}

/** The lines of text in reading order: the first 1,000 of `lineCount`. */
export function textLines(
  raster: Raster,
  { region = wholeBox(raster), dark }: TextLineOptions = {},
): { lines: TextLine[]; lineCount: number } {
  const area = clampBox(raster, region);
  const picture = cutOut(raster, area, dark);
  const lines = findLines(picture).map(({ box, peakY, polarity }): TextLine => {
    const [x, y] = area;
    return { box: [box[0] + x, box[1] + y, box[2] + x, box[3] + y], peakY: peakY + y, polarity };
  });
  return { lines: inReadingOrder(lines).slice(0, 1000), lineCount: lines.length };
}

/** Every line, in no order. */
export function findLines(picture: Raster): TextLine[] {
  const linesAt = (threshold: number, isWanted: (box: PixelBox) => boolean = () => true) =>
    glyphRows(picture, threshold)
      .filter(isWanted)
      .flatMap((box) => measureLine(picture, box, threshold) ?? []);
  const plain = linesAt(30);
  // Placeholders and disabled labels are fainter than the noise of a JPEG around other text.
  const covered = (box: PixelBox) => plain.reduce((sum, line) => sum + overlapOf(line.box, box), 0);
  const faint = linesAt(
    12,
    (box) => widthOf(box) > 2 * heightOf(box) && heightOf(box) >= 7 && covered(box) === 0,
  );
  return [...plain, ...faint];
}

export function cutOut(raster: Raster, area: PixelBox, dark?: number): Raster {
  const [width, height] = [widthOf(area), heightOf(area)];
  if (dark === undefined && areaOf(area) === raster.width * raster.height) return raster;
  const data = new Uint8Array(width * height * 3);
  for (let y = 0; y < height; y++) {
    const start = ((area[1] + y) * raster.width + area[0]) * 3;
    data.set(raster.data.subarray(start, start + width * 3), y * width * 3);
  }
  const cut = { data, width, height };
  for (let at = 0; dark !== undefined && at < width * height; at++) {
    const level = luminance(rgbAt(cut, at, 0)) < dark ? 0 : 255;
    data[at * 3] = data[at * 3 + 1] = data[at * 3 + 2] = level;
  }
  return cut;
}

/** Trims a line to its ink. Null for specks, and for texture, which has no even ground. */
function measureLine(picture: Raster, rough: PixelBox, threshold: number): TextLine | null {
  if (heightOf(rough) < 4 || widthOf(rough) < 3) return null;
  const ground = groundOf(picture, rough);
  const ink = inkOf(picture, rough, ground);
  const contrast = distance(ink, ground);
  const rim = rimOf(picture, grow(rough, 2));
  const even = rim.filter((color) => distance(color, ground) <= contrast / 4).length;
  if (contrast <= Math.max(20, threshold) || even < 0.65 * rim.length) return null;
  const rows = inkRows(picture, rough, ground, contrast / 4);
  const first = rows.findIndex(({ pixels }) => pixels > 0);
  const last = rows.findLastIndex(({ pixels }) => pixels > 0);
  if (last - first < 3) return null;
  const peak = rows.reduce((best, row) => (row.pixels > best.pixels ? row : best));
  const left = rows.reduce((least, row) => Math.min(least, row.left), Infinity);
  const right = rows.reduce((most, row) => Math.max(most, row.right), 0);
  return {
    box: [left, rough[1] + first, right, rough[1] + last + 1],
    peakY: rough[1] + rows.indexOf(peak),
    polarity: luminance(ink) < luminance(ground) ? "dark_on_light" : "light_on_dark",
  };
}

/** Top to bottom, and left to right among lines that start within the same row of text. */
function inReadingOrder(lines: TextLine[]): TextLine[] {
  const rows: TextLine[][] = [];
  for (const line of lines.toSorted((a, b) => a.box[1] - b.box[1])) {
    const lead = rows.at(-1)?.[0]!.box;
    if (lead && line.box[1] < lead[1] + heightOf(lead) / 2) rows.at(-1)!.push(line);
    else rows.push([line]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a.box[0] - b.box[0]));
}
