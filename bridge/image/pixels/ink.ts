import { grow, heightOf, widthOf } from "./box.ts";
import { channelsOf, distance, rgbAt, type Rgb } from "./color.ts";
import { clampBox, type PixelBox, type Raster } from "./raster.ts";
import { eachSample, groundOf } from "./samples.ts";

/** The colour of text in `box`. Most of a thin stroke is blended, so it is the furthest from the ground. */
export function inkColor(raster: Raster, box: PixelBox, ground = groundOf(raster, box)): Rgb {
  let [ink, furthest] = [ground, 0];
  eachSample(box, (x, y) => {
    const color = rgbAt(raster, x, y);
    const apart = color === ground ? 0 : totalDistance(color, ground);
    if (apart > furthest) [ink, furthest] = [color, apart];
  });
  return ink;
}

function totalDistance(a: Rgb, b: Rgb): number {
  const part = (shift: number) => Math.abs(((a >> shift) & 255) - ((b >> shift) & 255));
  return part(16) + part(8) + part(0);
}

/** About a word: large enough to hold a fully covered pixel, and small enough to hold one ink. */
const [tileWidth, tileHeight] = [32, 16];

/** A copy of `box` without anti-aliasing: each blend of an ink and its ground becomes the nearer. */
export function unblend(raster: Raster, box: PixelBox): Raster {
  const [width, height] = [widthOf(box), heightOf(box)];
  const part = { data: new Uint8Array(width * height * 3), width, height };
  for (let y = 0; y < height; y++) {
    const start = ((box[1] + y) * raster.width + box[0]) * 3;
    part.data.set(raster.data.subarray(start, start + width * 3), y * width * 3);
  }
  const sharp = { ...part, data: part.data.slice() };
  for (let top = 0; top < height; top += tileHeight) {
    for (let left = 0; left < width; left += tileWidth) {
      unblendTile(part, clampBox(part, [left, top, left + tileWidth, top + tileHeight]), sharp);
    }
  }
  return sharp;
}

function unblendTile(raster: Raster, tile: PixelBox, into: Raster): void {
  const first = rgbAt(raster, tile[0], tile[1]);
  let isFlat = true;
  eachSample(tile, (x, y) => void (isFlat &&= rgbAt(raster, x, y) === first));
  if (isFlat) return;
  const around = clampBox(raster, grow(tile, 12, 6));
  const { ground, solid } = surfacesOf(raster, around);
  if (ground === undefined) return;
  const ink = inkColor(raster, around, ground);
  if (distance(ink, ground) < 32) return;
  const [from, to] = [channelsOf(ground), channelsOf(ink)];
  eachSample(tile, (x, y) => {
    const color = rgbAt(raster, x, y);
    if (color === ground || solid.has(color)) return;
    // Channel by channel, since text for an LCD has coloured fringes.
    const isBetween = channelsOf(color).every(
      (level, at) => (level - from[at]!) * (to[at]! - level) >= -Math.abs(to[at]! - from[at]!) * 4,
    );
    const nearer = totalDistance(color, ink) <= totalDistance(color, ground) ? to : from;
    if (isBetween) into.data.set(nearer, (y * raster.width + x) * 3);
  });
}

/** The colours that fill a block or draw a long line, and the one that is a third of `box` or more. */
function surfacesOf(raster: Raster, box: PixelBox): { ground?: Rgb; solid: Set<Rgb> } {
  const pixels = new Map<Rgb, number>();
  const solid = new Set<Rgb>();
  const is = (color: Rgb, x: number, y: number) =>
    y < raster.height && rgbAt(raster, x, y) === color;
  for (let y = box[1]; y < box[3]; y++) {
    for (let x = box[0], end = x; x < box[2]; x = end) {
      const color = rgbAt(raster, x, y);
      do end++;
      while (end < box[2] && rgbAt(raster, end, y) === color);
      const length = end - x;
      if (length > 1) pixels.set(color, (pixels.get(color) ?? 0) + length);
      let depth = 1;
      while (depth < 20 && is(color, x, y + depth) && is(color, end - 1, y + depth)) depth++;
      if (length >= 20 || depth >= 20 || Math.min(length, depth) >= 3) solid.add(color);
    }
  }
  const [ground, count] = [...pixels].reduce((a, b) => (b[1] > a[1] ? b : a), [0, 0]);
  return { ground: count * 3 >= widthOf(box) * heightOf(box) ? ground : undefined, solid };
}
