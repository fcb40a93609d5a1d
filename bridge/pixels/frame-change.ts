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

/**
 * No one threshold works: beside black text, noise is three times the whole contrast of a faint
 * digit. But noise is ringing, a small share of the edge that causes it and less with distance,
 * while a stroke that comes or goes moves a pixel by half of its contrast or more.
 */
const noise: { channel: Channel; floor: number; allowances: Allowance[] }[] = [
  {
    channel: luma,
    floor: 6,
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
    allowances: [
      { of: luma, radius: 8, share: 0.22 },
      { of: channel, radius: 8, share: 0.12 },
    ],
  })),
];

/** Levels by which a decoder's rounding can move a pixel. */
const rounding = 3;
/** Levels by which noise can move the mean of a tile. */
const meanNoise = 10;
/** Noise from encoding a picture anew is all over it. A word or two that differ alone are not that. */
const fewTiles = 24;

/** Compares two frames, codec noise aside. Null means that they show the same. */
export function frameChange(a: Raster, b: Raster): FrameChange | null {
  if (a.width !== b.width || a.height !== b.height) return { ratio: 1, regions: [wholeBox(b)] };

  const suspects = differingTiles(a, b);
  const alone = suspects.flat().length <= fewTiles;
  const kinds = alone ? noise.map((kind) => ({ ...kind, floor: rounding })) : noise;
  const changed = suspects.map((row) =>
    row.filter((box) => kinds.some((kind) => exceeds(kind, a, b, box))),
  );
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

function exceeds(kind: (typeof noise)[number], a: Raster, b: Raster, box: PixelBox): boolean {
  const { channel, floor, allowances } = kind;
  let sum = 0;
  for (let y = box[1]; y < box[3]; y++) {
    for (let x = box[0]; x < box[2]; x++) {
      const difference = level(a, channel, x, y) - level(b, channel, x, y);
      sum += difference;
      const size = Math.abs(difference);
      if (size <= floor) continue;
      // The edge must be in both frames, or something that appears would excuse itself.
      const excused = allowances.some(
        (allowance) => allows(allowance, size, a, x, y) && allows(allowance, size, b, x, y),
      );
      if (!excused) return true;
    }
  }
  // Ringing mostly cancels out over a tile. Text that takes a slightly different colour does not.
  return Math.abs(sum) / tile ** 2 > meanNoise;
}

function allows(
  { of, radius, share }: Allowance,
  size: number,
  frame: Raster,
  x: number,
  y: number,
) {
  const needed = size / share;
  if (needed > 255) return false;
  const [right, bottom] = [
    Math.min(x + radius, frame.width - 1),
    Math.min(y + radius, frame.height - 1),
  ];
  let low = Infinity;
  let high = -Infinity;
  for (let row = Math.max(y - radius, 0); row <= bottom; row++) {
    for (let column = Math.max(x - radius, 0); column <= right; column++) {
      const value = level(frame, of, column, row);
      if (value < low) low = value;
      if (value > high) high = value;
    }
    if (high - low >= needed) return true;
  }
  return false;
}

function level({ data, width }: Raster, channel: Channel, x: number, y: number): number {
  const at = (y * width + x) * 3;
  return channel[0] * data[at]! + channel[1] * data[at + 1]! + channel[2] * data[at + 2]!;
}
