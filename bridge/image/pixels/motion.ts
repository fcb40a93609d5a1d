import type { PixelBox } from "./raster.ts";
import { findRegions, type Region } from "./regions.ts";

/** A shrunken frame as a plane of brightness, then two of colour at half its size (4:2:0). */
export interface Thumbnail {
  data: Buffer;
  width: number;
  height: number;
}

/** Noise may reach `floor`, a `share` of the contrast around it, and the level measured lately. */
const noise = { floor: 3, share: 0.12 };
/** That level is some `times` the usual stray. It fades with each frame, as an encoder catches up. */
const level = { atFirst: 12, times: 3, most: 40, fading: 0.98 };
/** Cells that must go each way before their spread says anything about noise. */
const leastSample = 24;

/**
 * Returns a function that is shown each frame in turn and gives the places that changed, in cells.
 * A cell is compared with its value at its last change, so that small steps add up.
 */
export function watchMotion(first: Thumbnail): (frame: Thumbnail) => Region[] {
  const { width, height } = first;
  const [previous, settled] = [Buffer.from(first.data), Buffer.from(first.data)];
  const stirred = new Int32Array(previous.length);
  const marks = new Uint8Array(width * height);
  // What is in motion says nothing about the noise in the rest of the picture.
  const busyUntil = new Int32Array(previous.length);
  // The first frame is a keyframe too, whose noise nothing has shown yet.
  let [measured, now] = [level.atFirst, 0];

  return ({ data }) => {
    now++;
    measured *= level.fading;
    if (data.equals(previous)) return [];
    const strays = new Int32Array(511);
    let count = 0;
    // Two rows of brightness or four of colour at a time.
    for (let start = 0; start < data.length; start += 2 * width) {
      const end = Math.min(start + 2 * width, data.length);
      if (data.compare(previous, start, end, start, end) === 0) continue;
      for (let at = start; at < end; at++) {
        if (data[at] === previous[at]) continue;
        if (busyUntil[at]! < now) strays[255 + data[at]! - settled[at]!]!++;
        stirred[count++] = at;
      }
    }
    measured = Math.max(measured, Math.min(level.most, level.times * spreadOf(strays)));

    const box: PixelBox = [width, height, 0, 0];
    for (let index = 0; index < count; index++) {
      const at = stirred[index]!;
      const excess = Math.abs(data[at]! - settled[at]!) - noise.floor - measured;
      if (excess <= 0) continue;
      const cell = cellOf(at, width, height);
      if (excess <= noise.share * 255 && excess <= noise.share * contrastAt(cell, data)) continue;
      marks[cell] = 1;
      const [x, y] = [cell % width, (cell / width) | 0];
      if (x < box[0]) box[0] = x;
      if (y < box[1]) box[1] = y;
      if (x >= box[2]) box[2] = x + 1;
      if (y >= box[3]) box[3] = y + 1;
    }
    const regions = box[2] > 0 ? takeRegions(box) : [];
    for (const region of regions) settle(region.box, data);
    data.copy(previous);
    return regions;
  };

  /** The edge must be in both frames, or something that appears would excuse itself. */
  function contrastAt(cell: number, data: Buffer): number {
    let [lowNow, highNow, lowThen, highThen] = [255, 0, 255, 0];
    for (let row = cell - 2 * width; row <= cell + 2 * width; row += width) {
      for (let at = Math.max(row - 2, 0); at <= row + 2 && at < marks.length; at++) {
        lowNow = Math.min(lowNow, data[at]!);
        highNow = Math.max(highNow, data[at]!);
        lowThen = Math.min(lowThen, settled[at]!);
        highThen = Math.max(highThen, settled[at]!);
      }
    }
    return Math.min(highNow - lowNow, highThen - lowThen);
  }

  function takeRegions(box: PixelBox): Region[] {
    return findRegions({ box, gap: [8, 4], limit: 64 }, (y, runs) => {
      for (let x = box[0], at = y * width + x; x < box[2]; x++, at++) {
        if (marks[at]) runs.add(x, x + 1, 8);
      }
      marks.fill(0, y * width, (y + 1) * width);
    }).regions;
  }

  /** All around a change is taken as it now is, or what was left under the threshold would linger. */
  function settle([left, top, right, bottom]: PixelBox, data: Buffer): void {
    const [from, to] = [Math.max(left - 2, 0), Math.min(right + 2, width)];
    const take = (start: number, end: number) => {
      data.copy(settled, start, start, end);
      busyUntil.fill(now + 5, start, end);
    };
    for (let y = Math.max(top - 2, 0); y < Math.min(bottom + 2, height); y++) {
      take(y * width + from, y * width + to);
      for (const plane of [marks.length, marks.length * 1.25]) {
        const row = plane + ((y >> 1) * width) / 2;
        take(row + (from >> 1), row + ((to + 1) >> 1));
      }
    }
  }
}

/** The cell of brightness that a byte of any plane lies at. */
function cellOf(at: number, width: number, height: number): number {
  if (at < width * height) return at;
  const inPlane = (at - width * height) % ((width * height) / 4);
  const x = inPlane % (width / 2);
  return (inPlane - x) * 4 + x * 2;
}

/** How far most of the strays go, on the side where they go less far: noise goes both ways. */
function spreadOf(strays: Int32Array): number {
  const sides = [-1, 1].map((way) => {
    let total = 0;
    for (let size = 1; size < 256; size++) total += strays[255 + way * size]!;
    if (total < leastSample) return 0;
    let size = 0;
    for (let seen = 0; seen < total * 0.95;) seen += strays[255 + way * ++size]!;
    return size;
  });
  return Math.min(...sides);
}
