import type { FlatRaster } from "../io/transparency.ts";
import { contains, grow, heightOf, widthOf } from "../pixels/box.ts";
import { channelsOf, rgbAt, toHex } from "../pixels/color.ts";
import { clamp, type PixelBox } from "../pixels/raster.ts";
import { eachSample } from "../pixels/samples.ts";
import { readText } from "../text/read.ts";
import type { Edit } from "./edits.ts";
import { withWords } from "./words.ts";

/** Reading takes time, and past this many changes the two are different pictures. */
const mostRead = 80;

/** Turns `changed` into `color` or `text` where it can, and quotes what came and went. */
export async function explainEdits(
  before: FlatRaster,
  after: FlatRaster,
  edits: Edit[],
  signal?: AbortSignal,
): Promise<Edit[]> {
  const toRead = edits
    .filter(({ kind, recoloring }) => kind !== "moved" && !recoloring)
    .slice(0, mostRead);
  const read = async (raster: FlatRaster, boxes: PixelBox[]) => {
    const touching = boxes.map((box) => grow(box, 16, 0));
    return boxes.length > 0 ? (await readText(raster, { touching, signal })).lines : [];
  };
  const [was, is] = await Promise.all([
    read(
      before,
      toRead.map(({ boxBefore }) => boxBefore),
    ),
    read(
      after,
      toRead.map(({ box }) => box),
    ),
  ]);
  const explained = edits.map((edit) => {
    if (edit.recoloring)
      return { ...edit, kind: "color" as const, ...colorsOf(before, after, edit) };
    return toRead.includes(edit) ? withWords(edit, was, is) : edit;
  });

  // The words after a changed one have moved, and a line with two new digits is one change.
  const texts = explained.filter(({ kind }) => kind === "text");
  const kept = explained.filter((edit) => {
    const line = texts.find(({ box }) => contains(grow(box, 2), edit.box));
    return !line || line === edit || (edit.kind !== "text" && edit.kind !== "moved");
  });
  // The same words in another font matter least.
  const isRestyled = (edit: Edit) => edit.kind === "changed" && edit.before !== undefined;
  return kept.sort((a, b) => +isRestyled(a) - +isRestyled(b));
}

function colorsOf(before: FlatRaster, after: FlatRaster, { box, boxBefore, recoloring }: Edit) {
  let colors = { before: toHex(recoloring!.from), after: toHex(recoloring!.to) };
  if (!before.alpha && !after.alpha) return colors;
  let widest = 6;
  eachSample(box, (x, y) => {
    const column = boxBefore[0] + Math.floor(((x - box[0]) * widthOf(boxBefore)) / widthOf(box));
    const row = boxBefore[1] + Math.floor(((y - box[1]) * heightOf(boxBefore)) / heightOf(box));
    const step = Math.abs(opacityAt(before, column, row) - opacityAt(after, x, y));
    if (step <= widest) return;
    widest = step;
    colors = { before: cssColor(before, column, row), after: cssColor(after, x, y) };
  });
  return colors;
}

function opacityAt({ alpha, width }: FlatRaster, x: number, y: number): number {
  return alpha?.[y * width + x] ?? 255;
}

/** The file's own colour at a pixel, without the ground that it was put on. */
function cssColor(raster: FlatRaster, x: number, y: number): string {
  const [opacity, ground = 0] = [opacityAt(raster, x, y), raster.ground];
  if (opacity === 0) return "transparent";
  const levels = channelsOf(rgbAt(raster, x, y)).map((level) =>
    clamp(Math.round(ground + ((level - ground) * 255) / opacity), 0, 255),
  );
  return `#${Buffer.from(opacity === 255 ? levels : [...levels, opacity]).toString("hex")}`;
}
