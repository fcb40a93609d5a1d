import type { PixelBox } from "./raster.ts";

/** Connected pixels: their exact bounds, and how many they are. */
export interface Region {
  box: PixelBox;
  count: number;
}

/** A region of fewer pixels is a speck. */
export const speckSize = 12;

/** The marked stretches of one row, left to right, as triples of start, end and pixels marked. */
export class Runs {
  readonly values: Int32Array;
  length = 0;

  constructor(width: number) {
    this.values = new Int32Array(3 * Math.ceil(width / 2));
  }

  /** Adds the pixels from `start` up to `end`, to the last run if within `gap` of it. */
  add(start: number, end: number, gap = 0) {
    const { values, length } = this;
    if (length > 0 && start - values[length - 2]! <= gap) {
      values[length - 2] = end;
      values[length - 1]! += end - start;
      return;
    }
    values[length] = start;
    values[length + 1] = end;
    values[length + 2] = end - start;
    this.length += 3;
  }
}

/** A region that is still growing. One that was joined to another points at it. */
interface Blob {
  left: number;
  top: number;
  right: number;
  bottom: number;
  count: number;
  joined: Blob | null;
}

interface Labelling {
  /** The area whose rows are scanned. */
  box: PixelBox;
  /** Unmarked pixels, across and down, that may lie between two parts of one region. */
  gap?: [x: number, y: number];
  /** How many regions to keep: the largest. */
  limit: number;
}

/**
 * Joins the runs that `scan` marks in each row into regions, diagonals included. Only the last few
 * rows and the largest regions are held, so millions of specks cost no memory.
 */
export function findRegions(
  { box: [left, top, right, bottom], gap: [gapX, gapY] = [0, 0], limit }: Labelling,
  scan: (y: number, runs: Runs) => void,
): { regions: Region[]; regionCount: number; speckCount: number } {
  const depth = gapY + 2;
  const rows = Array.from({ length: depth }, () => ({
    runs: new Runs(right - left),
    blobs: Array.from({ length: Math.ceil((right - left) / 2) }, (): Blob | null => null),
  }));
  const largest = new Largest(limit);
  for (let y = top; y < bottom + depth; y++) {
    const row = rows[y % depth]!;
    retire(row, y - depth, largest);
    if (y >= bottom) continue;
    scan(y, row.runs);
    for (let back = 1; back < depth; back++) link(row, rows[(y + depth - back) % depth]!, gapX);
    absorb(row, y);
  }
  return { regions: largest.trim(), regionCount: largest.seen, speckCount: largest.specks };
}

interface Row {
  runs: Runs;
  blobs: (Blob | null)[];
}

function rootOf(blob: Blob): Blob {
  let root = blob;
  while (root.joined) root = root.joined;
  if (root !== blob) blob.joined = root;
  return root;
}

function join(a: Blob, b: Blob): Blob {
  if (a === b) return a;
  if (a.count < b.count) return join(b, a);
  a.left = Math.min(a.left, b.left);
  a.top = Math.min(a.top, b.top);
  a.right = Math.max(a.right, b.right);
  a.bottom = Math.max(a.bottom, b.bottom);
  a.count += b.count;
  b.joined = a;
  return a;
}

/** Gives each run of `row` the blob of the runs that it touches in an earlier row. */
function link({ runs, blobs }: Row, earlier: Row, gap: number) {
  const { values, length } = earlier.runs;
  let first = 0;
  for (let at = 0, index = 0; at < runs.length && first < length; at += 3, index++) {
    const start = runs.values[at]! - gap;
    const end = runs.values[at + 1]! + gap;
    while (first < length && values[first + 1]! < start) first += 3;
    for (let other = first; other < length && values[other]! <= end; other += 3) {
      const above = rootOf(earlier.blobs[(other / 3) | 0]!);
      const own = blobs[index];
      blobs[index] = own ? join(rootOf(own), above) : above;
    }
  }
}

/** Adds each run to its blob, or starts a blob with it. */
function absorb({ runs: { values, length }, blobs }: Row, y: number) {
  for (let at = 0, index = 0; at < length; at += 3, index++) {
    const left = values[at]!;
    const right = values[at + 1]!;
    const count = values[at + 2]!;
    const own = blobs[index];
    if (!own) {
      blobs[index] = { left, top: y, right, bottom: y + 1, count, joined: null };
      continue;
    }
    const blob = rootOf(own);
    blob.left = Math.min(blob.left, left);
    blob.right = Math.max(blob.right, right);
    blob.bottom = y + 1;
    blob.count += count;
  }
}

/** Empties row `y`, now out of reach. A blob that ended in it is complete. */
function retire({ runs, blobs }: Row, y: number, largest: Largest) {
  for (let index = 0; index * 3 < runs.length; index++) {
    const blob = rootOf(blobs[index]!);
    blobs[index] = null;
    if (blob.bottom !== y + 1) continue;
    largest.offer(blob);
    blob.bottom = -1; // Its other runs in this row must not offer it again.
  }
  runs.length = 0;
}

class Largest {
  seen = 0;
  specks = 0;
  private readonly limit: number;
  private kept: Region[] = [];
  private toBeat = 0;

  constructor(limit: number) {
    this.limit = limit;
  }

  offer({ left, top, right, bottom, count }: Blob) {
    this.seen++;
    if (count < speckSize) this.specks++;
    if (count <= this.toBeat) return;
    this.kept.push({ box: [left, top, right, bottom], count });
    if (this.kept.length >= 2 * this.limit) this.toBeat = this.trim().at(-1)!.count;
  }

  /** Largest first, and in reading order among equals. */
  trim() {
    this.kept.sort((a, b) => b.count - a.count || a.box[1] - b.box[1] || a.box[0] - b.box[0]);
    this.kept = this.kept.slice(0, this.limit);
    return this.kept;
  }
}
