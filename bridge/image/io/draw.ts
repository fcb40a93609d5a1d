import { grow } from "../pixels/box.ts";
import { clampBox, type PixelBox, type Raster } from "../pixels/raster.ts";
import { decode } from "./decode.ts";
import { encodePng } from "./encode.ts";
import type { Size } from "./sight.ts";
import type { Source } from "./source.ts";

type Colour = readonly [red: number, green: number, blue: number];

const white: Colour = [255, 255, 255];
/** Each is dark enough to carry white digits. */
const boxColours: Colour[] = [
  [220, 20, 60],
  [0, 100, 220],
  [0, 130, 60],
  [150, 40, 200],
  [200, 85, 0],
  [0, 120, 135],
];

/** The digits, five dots by seven, since a server may have no fonts at all. */
const digitRows = [
  ".###. ..#.. .###. ####. ...#. ##### .###. ##### .###. .###.",
  "#...# .##.. #...# ....# ..##. #.... #.... ....# #...# #...#",
  "#...# ..#.. ....# ....# .#.#. ####. #.... ...#. #...# #...#",
  "#...# ..#.. ...#. .###. #..#. ....# ####. ..#.. .###. .####",
  "#...# ..#.. ..#.. ....# ##### ....# #...# .#... #...# ....#",
  "#...# ..#.. .#... ....# ...#. #...# #...# .#... #...# ....#",
  ".###. .###. ##### ####. ...#. .###. .###. .#... .###. .###.",
].map((row) => row.split(" "));

/** A PNG of the image with each box outlined and numbered from 1. */
export async function drawBoxes(source: Source, boxes: PixelBox[]): Promise<Buffer> {
  return encodePng(withBoxes(await decode(source), boxes));
}

export function withBoxes({ data, width, height }: Raster, boxes: PixelBox[]): Raster {
  const canvas = { data: new Uint8Array(data), width, height };
  const dot = Math.max(2, Math.round(Math.min(Math.sqrt(width * height), 2 * width) / 700));
  const inside = boxes.map((box) => clampBox(canvas, box));
  const colourOf = (index: number) => boxColours[index % boxColours.length]!;

  for (const [index, box] of inside.entries()) {
    // The white rim keeps an outline visible on a ground of its own colour.
    outline(canvas, box, dot + 1, white);
    outline(canvas, box, dot, colourOf(index));
  }
  const taken: PixelBox[] = [];
  for (const [index, box] of inside.entries()) {
    const place = placeTag(box, tagSize(index + 1, dot), canvas, taken, dot);
    drawTag(canvas, index + 1, place, dot, colourOf(index));
    taken.push(place);
  }
  return canvas;
}

/** Lies around the box, to leave its content in view, except at the picture's edge. */
function outline(canvas: Raster, box: PixelBox, thickness: number, colour: Colour): void {
  const [left, top, right, bottom] = clampBox(canvas, grow(box, thickness));
  fill(canvas, [left, top, right, top + thickness], colour);
  fill(canvas, [left, bottom - thickness, right, bottom], colour);
  fill(canvas, [left, top, left + thickness, bottom], colour);
  fill(canvas, [right - thickness, top, right, bottom], colour);
}

/** Above the box's left corner, and further right while another tag is in the way. */
function placeTag(box: PixelBox, tag: Size, canvas: Size, taken: PixelBox[], dot: number) {
  const below = box[3] + tag.height <= canvas.height && box[3] - box[1] < 3 * tag.height;
  const top = box[1] >= tag.height ? box[1] - tag.height : below ? box[3] : box[1];
  const at = (left: number): PixelBox => [left, top, left + tag.width, top + tag.height];
  const last = Math.max(canvas.width - tag.width, 0);
  let left = Math.min(Math.max(box[0] - dot, 0), last);
  const level = taken.filter((other) => other[1] < top + tag.height && other[3] > top);
  for (const other of level.sort((a, b) => a[0] - b[0])) {
    if (other[0] < left + tag.width && other[2] > left) left = other[2] + 2 * dot;
  }
  return at(Math.min(left, last));
}

export function tagSize(number: number, dot: number): Size {
  return { width: (6 * String(number).length + 3) * dot, height: 11 * dot };
}

/** A number in white on a coloured plate. */
export function drawTag(canvas: Raster, number: number, at: PixelBox, dot: number, colour: Colour) {
  fill(canvas, at, colour);
  for (const [row, glyphs] of digitRows.entries()) {
    const dots = String(number).replaceAll(/\d/g, (digit) => `${glyphs[Number(digit)]}.`);
    for (const { index } of dots.matchAll(/#/g)) {
      const [x, y] = [at[0] + (index + 2) * dot, at[1] + (row + 2) * dot];
      fill(canvas, [x, y, x + dot, y + dot], white);
    }
  }
}

function fill({ data, width, height }: Raster, box: PixelBox, colour: Colour): void {
  for (let y = Math.max(box[1], 0); y < Math.min(box[3], height); y++) {
    for (let x = Math.max(box[0], 0); x < Math.min(box[2], width); x++) {
      data.set(colour, (y * width + x) * 3);
    }
  }
}
