import { bytesOf, type PixelBox, type Raster } from "./raster.ts";
import { findRegions } from "./regions.ts";

/** What differs between two frames of a video, to the nearest tile. */
export interface FrameChange {
  /** The share of tiles that changed. */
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
const lowestFloor = Math.min(...noise.map(({ floor }) => floor));

/** Compares two frames, codec noise aside. Null means that they show the same. */
export function frameChange(a: Raster, b: Raster): FrameChange | null {
  const { width, height } = b;
  if (a.width !== width || a.height !== height) return { ratio: 1, regions: [[0, 0, width, height]] };

  const [columns, rows] = [Math.ceil(width / tile), Math.ceil(height / tile)];
  const inPixels = ([left, top, right, bottom]: PixelBox): PixelBox => [
    left * tile,
    top * tile,
    Math.min(right * tile, width),
    Math.min(bottom * tile, height),
  ];
  let changed = 0;
  const { regions } = findRegions({ box: [0, 0, columns, rows], gap: [2, 1], limit: 3 }, (row, runs) => {
    const band = (frame: Raster) => bytesOf(frame).subarray(row * tile * width * 3, (row + 1) * tile * width * 3);
    if (band(a).equals(band(b))) return;
    for (let column = 0; column < columns; column++) {
      const box = inPixels([column, row, column + 1, row + 1]);
      if (!differsAtAll(a, b, box) || !noise.some((kind) => exceeds(kind, a, b, box))) continue;
      runs.add(column, column + 1);
      changed++;
    }
  });
  if (changed === 0) return null;
  return { ratio: changed / (columns * rows), regions: regions.map(({ box }) => inPixels(box)) };
}

/** A quick look at the bytes, which rules out most tiles. */
function differsAtAll({ data: a, width }: Raster, { data: b }: Raster, box: PixelBox): boolean {
  for (let y = box[1]; y < box[3]; y++) {
    for (let at = (y * width + box[0]) * 3, end = (y * width + box[2]) * 3; at < end; at++) {
      if (Math.abs(a[at]! - b[at]!) > lowestFloor) return true;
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
  // Ringing cancels out over a tile. Text that takes a slightly different colour does not.
  return Math.abs(sum) / tile ** 2 > floor;
}

function allows({ of, radius, share }: Allowance, size: number, frame: Raster, x: number, y: number) {
  const needed = size / share;
  if (needed > 255) return false;
  const [right, bottom] = [Math.min(x + radius, frame.width - 1), Math.min(y + radius, frame.height - 1)];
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
