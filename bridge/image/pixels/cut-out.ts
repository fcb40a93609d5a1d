import { grow, heightOf, widthOf } from "./box.ts";
import { channelsOf, distance, rgbAt, type Rgb } from "./color.ts";
import { inkColor } from "./ink.ts";
import { clamp, clampBox, type PixelBox, type Raster } from "./raster.ts";
import { medianColor, rimOf } from "./samples.ts";

/** Four bytes a pixel, the last its opacity. */
export interface CutOut {
  rgba: Uint8Array;
  width: number;
  height: number;
}

/** The one colour that `box` stands on, judged by its rim or by what lies just outside that. */
export function flatGround(raster: Raster, box: PixelBox, tolerance: number): Rgb | undefined {
  for (const rim of [rimOf(raster, box), rimOf(raster, grow(box, 2))]) {
    const ground = medianColor(rim);
    const even = rim.filter((color) => distance(color, ground) <= tolerance);
    if (even.length >= rim.length * 0.85) return ground;
  }
  return undefined;
}

/**
 * `box` without its ground, so that on that ground it looks as it did. An edge becomes its ink,
 * partly clear, and so leaves no halo on another ground. A file's own opacity is kept as it is.
 */
export function cutOut(
  raster: Raster & { alpha?: Uint8Array },
  box: PixelBox,
  ground: Rgb,
  tolerance: number,
): CutOut {
  const [width, height] = [widthOf(box), heightOf(box)];
  const rgba = new Uint8Array(width * height * 4);
  const behind = channelsOf(ground);
  for (let y = box[1], at = 0; y < box[3]; y++) {
    for (let x = box[0]; x < box[2]; x++, at += 4) {
      const own = raster.alpha?.[y * raster.width + x];
      const cover = own === undefined ? coverAt(raster, x, y, ground, tolerance) : own / 255;
      if (cover === 0) continue;
      for (let channel = 0; channel < 3; channel++) {
        const level = raster.data[(y * raster.width + x) * 3 + channel]!;
        const ink = behind[channel]! + (level - behind[channel]!) / cover;
        rgba[at + channel] = clamp(Math.round(ink), 0, 255);
      }
      rgba[at + 3] = Math.round(cover * 255);
    }
  }
  return { rgba, width, height };
}

function coverAt(raster: Raster, x: number, y: number, ground: Rgb, tolerance: number): number {
  const color = rgbAt(raster, x, y);
  if (distance(color, ground) <= tolerance) return 0;
  const [left, top, right, bottom] = clampBox(raster, [x - 1, y - 1, x + 2, y + 2]);
  let [alike, isAtEdge] = [0, false];
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      const other = rgbAt(raster, column, row);
      if (distance(other, color) <= tolerance) alike++;
      isAtEdge ||= distance(other, ground) <= tolerance;
    }
  }
  // A pale fill is no blend, although it lies between its ground and a darker neighbour.
  if (!isAtEdge || alike >= 5) return 1;
  const ink = inkColor(raster, clampBox(raster, [x - 2, y - 2, x + 3, y + 3]), ground);
  return Math.min(1, distance(color, ground) / distance(ink, ground));
}
