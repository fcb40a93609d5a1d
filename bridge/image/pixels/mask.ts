import { unionOf } from "./box.ts";
import { channelsOf, fromHex, type Rgb } from "./color.ts";
import { bytesOf, span, wholeBox, type PixelBox, type Raster } from "./raster.ts";
import { findRegions, Runs, type Region } from "./regions.ts";

interface MaskOptions {
  hex: string;
  /** A pixel matches when no channel differs by more. Default 28. */
  tolerance?: number;
  /** The height of a band in `rows`. Without it, a band is a stretch of rows that all match. */
  rowBand?: number;
}

export interface Mask {
  /** Around every matching pixel; null when there is none. */
  box: PixelBox | null;
  count: number;
  /** The matches in each band that has any, top to bottom. */
  rows: Region[];
  /** The 100 largest of `regionCount`, largest first. */
  regions: Region[];
  regionCount: number;
  speckCount: number;
}

/** Finds every pixel of one colour. */
export function mask(raster: Raster, { hex, tolerance = 28, rowBand }: MaskOptions): Mask {
  const scan = colorScanner(raster, fromHex(hex), tolerance, true);
  const rows: Region[] = [];
  const found = findRegions({ box: wholeBox(raster), limit: 100 }, (y, runs) => {
    scan(y, runs);
    if (runs.length === 0) return;
    const row = summarise(runs, y);
    const band = rows.at(-1);
    const continues = rowBand
      ? band && Math.floor(band.box[1] / rowBand) === Math.floor(y / rowBand)
      : band?.box[3] === y;
    if (band && continues) rows[rows.length - 1] = merge(band, row);
    else rows.push(row);
  });
  const all = rows.length > 0 ? rows.reduce(merge) : { box: null, count: 0 };
  return { ...all, rows, ...found };
}

function merge(a: Region, b: Region): Region {
  return { box: unionOf(a.box, b.box), count: a.count + b.count };
}

function summarise({ values, length }: Runs, y: number): Region {
  let count = 0;
  for (let at = 2; at < length; at += 3) count += values[at]!;
  return { box: [values[0]!, y, values[length - 2]!, y + 1], count };
}

/** Marks the pixels of a row that match `color`, or else those that do not. */
export function colorScanner(raster: Raster, color: Rgb, tolerance: number, matches: boolean) {
  const bytes = bytesOf(raster);
  const stride = raster.width * 3;
  // Bit c of entry v says that the value v is close enough in channel c.
  const near = new Uint8Array(256);
  channelsOf(color).forEach((wanted, channel) => {
    for (let value = 0; value < 256; value++) {
      if (Math.abs(value - wanted) <= tolerance) near[value]! |= 1 << channel;
    }
  });
  const last = new Runs(raster.width);
  let lastStart = -1;

  function scanRow(start: number) {
    last.length = 0;
    for (let from = 0; from < raster.width; from += span) {
      const to = Math.min(from + span, raster.width);
      const [first, end] = [start + from * 3, start + to * 3];
      // Bytes that equal themselves moved by one pixel are all one colour.
      if (bytes.compare(bytes, first, end - 3, first + 3, end) !== 0) {
        scanPixels(bytes, first, from, to, near, +matches, last);
      } else if (matchAt(bytes, first, near) === +matches) last.add(from, to);
    }
  }

  return (y: number, runs: Runs) => {
    const start = y * stride;
    // Most rows of a screenshot repeat the one above.
    const repeats =
      lastStart >= 0 &&
      bytes.compare(bytes, lastStart, lastStart + stride, start, start + stride) === 0;
    if (!repeats) scanRow(start);
    lastStart = start;
    runs.values.set(last.values.subarray(0, last.length));
    runs.length = last.length;
  };
}

function matchAt(bytes: Uint8Array, at: number, near: Uint8Array): number {
  return near[bytes[at]!]! & (near[bytes[at + 1]!]! >> 1) & (near[bytes[at + 2]!]! >> 2);
}

function scanPixels(
  bytes: Uint8Array,
  first: number,
  from: number,
  to: number,
  near: Uint8Array,
  wanted: number,
  runs: Runs,
) {
  let start = -1;
  for (let x = from, at = first; x < to; x++, at += 3) {
    if (matchAt(bytes, at, near) === wanted) {
      if (start < 0) start = x;
    } else if (start >= 0) {
      runs.add(start, x);
      start = -1;
    }
  }
  if (start >= 0) runs.add(start, to);
}
