import { areaOf, grow, heightOf, widthOf } from "./box.ts";
import { channelsOf, distance, rgbAt, type Rgb } from "./color.ts";
import { inkColor, totalDistance } from "./ink.ts";
import { bytesOf, clampBox, type PixelBox, type Raster } from "./raster.ts";

/** About a word: large enough to hold a fully covered pixel, and small enough to hold one ink. */
const [tileWidth, tileHeight] = [32, 16];
/** A run of one colour this long is a line of its own, and no part of a glyph. */
const lineLength = 20;

/** A copy of `box` without anti-aliasing: each blend of an ink and its ground becomes the nearer. */
export function unblend(raster: Raster, box: PixelBox): Raster {
  const [width, height] = [widthOf(box), heightOf(box)];
  const sharp = { data: new Uint8Array(width * height * 3), width, height };
  for (let y = 0; y < height; y++) {
    const start = ((box[1] + y) * raster.width + box[0]) * 3;
    sharp.data.set(raster.data.subarray(start, start + width * 3), y * width * 3);
  }
  for (let top = box[1]; top < box[3]; top += tileHeight) {
    for (let left = box[0]; left < box[2]; left += tileWidth) {
      const [right, bottom] = [
        Math.min(left + tileWidth, box[2]),
        Math.min(top + tileHeight, box[3]),
      ];
      eachBlend(raster, [left, top, right, bottom], (x, y, levels) =>
        sharp.data.set(levels, ((y - box[1]) * width + x - box[0]) * 3),
      );
    }
  }
  return sharp;
}

function eachBlend(
  raster: Raster,
  tile: PixelBox,
  replace: (x: number, y: number, levels: number[]) => void,
): void {
  if (!hasStrokes(raster, tile)) return;
  const around = clampBox(raster, grow(tile, 12, 6));
  const ground = groundIn(raster, around);
  if (ground === undefined) return;
  const ink = inkColor(raster, around, ground);
  if (distance(ink, ground) < 32) return;
  const [from, to] = [channelsOf(ground), channelsOf(ink)];
  // Channel by channel, since text for an LCD has coloured fringes.
  const isBetween = (level: number, at: number) =>
    level >= Math.min(from[at]!, to[at]!) - 4 && level <= Math.max(from[at]!, to[at]!) + 4;
  for (let y = tile[1]; y < tile[3]; y++) {
    for (let x = tile[0]; x < tile[2]; x++) {
      const color = rgbAt(raster, x, y);
      if (color === ground || color === ink || isSolid(raster, x, y, color)) continue;
      if (!channelsOf(color).every(isBetween)) continue;
      replace(x, y, totalDistance(color, ink) <= totalDistance(color, ground) ? to : from);
    }
  }
}

/** A tile whose rows are all alike, or each of one colour, has only fills and straight lines. */
function hasStrokes(raster: Raster, [left, top, right, bottom]: PixelBox): boolean {
  const bytes = bytesOf(raster);
  const [stride, length] = [raster.width * 3, (right - left) * 3];
  for (let y = top + 1, at = y * stride + left * 3; y < bottom; y++, at += stride) {
    if (bytes.compare(bytes, at - stride, at - stride + length, at, at + length) === 0) continue;
    if (bytes.compare(bytes, at, at + length - 3, at + 3, at + length) !== 0) return true;
  }
  return false;
}

/** The colour of a third of `box` or more, if there is one. Every other row is enough. */
function groundIn(raster: Raster, box: PixelBox): Rgb | undefined {
  const pixels = new Map<Rgb, number>();
  for (let y = box[1]; y < box[3]; y += 2) {
    for (let x = box[0], end = x; x < box[2]; x = end) {
      const color = rgbAt(raster, x, y);
      do end++;
      while (end < box[2] && rgbAt(raster, end, y) === color);
      if (end - x > 1) pixels.set(color, (pixels.get(color) ?? 0) + end - x);
    }
  }
  const [ground, count] = [...pixels].reduce((a, b) => (b[1] > a[1] ? b : a), [0, 0]);
  return count * 6 >= areaOf(box) ? ground : undefined;
}

/** Whether a pixel lies in a block of its colour, or in a long line. */
function isSolid(raster: Raster, x: number, y: number, color: Rgb): boolean {
  const across = 1 + runFrom(raster, x, y, 1, 0, color) + runFrom(raster, x, y, -1, 0, color);
  if (across >= lineLength) return true;
  const down = 1 + runFrom(raster, x, y, 0, 1, color) + runFrom(raster, x, y, 0, -1, color);
  return down >= lineLength || Math.min(across, down) >= 3;
}

function runFrom(raster: Raster, x: number, y: number, dx: number, dy: number, color: Rgb): number {
  let length = 0;
  for (x += dx, y += dy; length < lineLength; x += dx, y += dy, length++) {
    if (x < 0 || y < 0 || x >= raster.width || y >= raster.height) break;
    if (rgbAt(raster, x, y) !== color) break;
  }
  return length;
}
