import { areaOf } from "./box.ts";
import { bytesOf, wholeBox, type PixelBox, type Raster } from "./raster.ts";
import { findRegions } from "./regions.ts";

/** What differs between two frames of a video, to the nearest tile. */
export interface FrameChange {
  /** The share of the picture that changed. */
  ratio: number;
  /** The largest few areas, largest first. */
  regions: PixelBox[];
}

const tile = 8;

/** Codecs work in brightness and two colour differences, so that is where their noise is simple. */
type Channel = [red: number, green: number, blue: number];
const luma: Channel = [0.299, 0.587, 0.114];
const blueness: Channel = [-0.169, -0.331, 0.5];
const redness: Channel = [0.5, -0.419, -0.081];

/** Noise may reach `share` of the contrast that channel `of` has within `radius` pixels. */
type Allowance = { of: Channel; radius: number; share: number };
/** `floor` bounds what noise does to any pixel, and `mean` what it does to the mean of a tile. */
type Noise = { channel: Channel; floor: number; mean: number; allowances: Allowance[] };

/**
 * No one threshold works: beside black text, noise is three times the whole contrast of a faint
 * digit. But noise is ringing, a small share of the edge that causes it and less with distance,
 * while a stroke that comes or goes moves a pixel by half of its contrast or more.
 */
const noise: Noise[] = [
  {
    channel: luma,
    floor: 6,
    mean: 10,
    allowances: [
      { of: luma, radius: 2, share: 0.36 },
      { of: luma, radius: 4, share: 0.16 },
      { of: luma, radius: 8, share: 0.07 },
    ],
  },
  // Colour is stored at half the size and more coarsely, so it bleeds further.
  ...[blueness, redness].map((channel) => ({
    channel,
    floor: 7,
    mean: 10,
    allowances: [
      { of: luma, radius: 8, share: 0.22 },
      { of: channel, radius: 8, share: 0.12 },
    ],
  })),
];

/** Levels by which a decoder's rounding can move a pixel. */
const rounding = 3;
/** The most that noise moves a tile whose pixels all go one way, as those of recoloured text do. */
const oneWayNoise = 3.5;
/** Noise from encoding a picture anew is all over it. A word or two that differ alone are not that. */
const fewTiles = 24;
const strictNoise = noise.map((kind) => ({ ...kind, floor: rounding, mean: rounding }));

/** Compares two frames, codec noise aside. Null means that they show the same. */
export function frameChange(a: Raster, b: Raster): FrameChange | null {
  if (a.width !== b.width || a.height !== b.height) return { ratio: 1, regions: [wholeBox(b)] };

  const suspects = differingTiles(a, b);
  const kinds = suspects.flat().length <= fewTiles ? strictNoise : noise;
  const changed = suspects.map((row) => row.filter((box) => exceeds(kinds, a, b, box)));
  const area = changed.flat().reduce((sum, box) => sum + areaOf(box), 0);
  if (area === 0) return null;

  const { regions } = findRegions(
    { box: wholeBox(b), gap: [2 * tile, tile], limit: 3 },
    (y, runs) => {
      for (const [left, , right] of changed[Math.floor(y / tile)]!) runs.add(left, right, tile);
    },
  );
  return { ratio: area / (b.width * b.height), regions: regions.map(({ box }) => box) };
}

/** Row by row, the tiles in which some pixel differs by more than rounding. */
function differingTiles(a: Raster, b: Raster): PixelBox[][] {
  const { width, height } = a;
  return Array.from({ length: Math.ceil(height / tile) }, (_, row) => {
    const [top, bottom] = [row * tile, Math.min((row + 1) * tile, height)];
    const band = (frame: Raster) => bytesOf(frame).subarray(top * width * 3, bottom * width * 3);
    const tiles: PixelBox[] = [];
    if (band(a).equals(band(b))) return tiles;
    for (let left = 0; left < width; left += tile) {
      const box: PixelBox = [left, top, Math.min(left + tile, width), bottom];
      if (differs(a, b, box)) tiles.push(box);
    }
    return tiles;
  });
}

function differs({ data: a, width }: Raster, { data: b }: Raster, box: PixelBox): boolean {
  for (let y = box[1]; y < box[3]; y++) {
    for (let at = (y * width + box[0]) * 3, end = (y * width + box[2]) * 3; at < end; at++) {
      if (Math.abs(a[at]! - b[at]!) > rounding) return true;
    }
  }
  return false;
}

function exceeds(kinds: Noise[], a: Raster, b: Raster, box: PixelBox): boolean {
  // The tile is within the widest radius of each of its pixels, so its own contrast excuses most.
  const contrast = Math.min(contrastOf(a, box), contrastOf(b, box));
  const floors = kinds.map(({ floor, allowances }) => {
    const widest = allowances.find(({ of, radius }) => of === luma && radius >= tile)!;
    return Math.max(floor, widest.share * contrast);
  });
  // No channel moves further than the furthest of red, green and blue.
  const leastFloor = Math.floor(Math.min(...floors));
  let reds = 0;
  let greens = 0;
  let blues = 0;
  let moved = 0;
  for (let y = box[1]; y < box[3]; y++) {
    for (let x = box[0], at = (y * a.width + x) * 3; x < box[2]; x++, at += 3) {
      const red = a.data[at]! - b.data[at]!;
      const green = a.data[at + 1]! - b.data[at + 1]!;
      const blue = a.data[at + 2]! - b.data[at + 2]!;
      reds += red;
      greens += green;
      blues += blue;
      moved += Math.abs(red) + Math.abs(green) + Math.abs(blue);
      if (Math.max(Math.abs(red), Math.abs(green), Math.abs(blue)) <= leastFloor) continue;
      for (let kind = 0; kind < kinds.length; kind++) {
        const { channel, allowances } = kinds[kind]!;
        const size = Math.abs(level(channel, red, green, blue));
        if (size > floors[kind]! && !isExcused(allowances, size, a, b, x, y)) return true;
      }
    }
  }
  const net = Math.abs(reds) + Math.abs(greens) + Math.abs(blues);
  if (net > 0.9 * moved && net / (3 * tile ** 2) > oneWayNoise) return true;
  // Ringing mostly cancels out over a tile. Text that takes a slightly different colour does not.
  for (const { channel, mean } of kinds) {
    if (Math.abs(level(channel, reds, greens, blues)) / tile ** 2 > mean) return true;
  }
  return false;
}

function contrastOf({ data, width }: Raster, [left, top, right, bottom]: PixelBox): number {
  let low = 255;
  let high = 0;
  for (let y = top; y < bottom; y++) {
    for (let at = (y * width + left) * 3, end = (y * width + right) * 3; at < end; at += 3) {
      const value = level(luma, data[at]!, data[at + 1]!, data[at + 2]!);
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  return high - low;
}

/** The edge must be in both frames, or something that appears would excuse itself. */
function isExcused(rules: Allowance[], size: number, a: Raster, b: Raster, x: number, y: number) {
  for (const rule of rules) {
    if (allows(rule, size, a, x, y) && allows(rule, size, b, x, y)) return true;
  }
  return false;
}

function allows(
  { of, radius, share }: Allowance,
  size: number,
  { data, width, height }: Raster,
  x: number,
  y: number,
) {
  const needed = size / share;
  if (needed > 255) return false;
  const left = Math.max(x - radius, 0);
  const length = (Math.min(x + radius + 1, width) - left) * 3;
  let low = 255;
  let high = -255;
  // From the pixel's own row outward, since the edge that rings is usually the nearest.
  for (let step = 0; step <= 2 * radius; step++) {
    const row = step & 1 ? y - ((step + 1) >> 1) : y + (step >> 1);
    if (row < 0 || row >= height) continue;
    for (let at = (row * width + left) * 3, end = at + length; at < end; at += 3) {
      const value = level(of, data[at]!, data[at + 1]!, data[at + 2]!);
      if (value < low) low = value;
      if (value > high) high = value;
    }
    if (high - low >= needed) return true;
  }
  return false;
}

function level(channel: Channel, red: number, green: number, blue: number): number {
  return channel[0] * red + channel[1] * green + channel[2] * blue;
}
