import { bytesOf, clamp, span, type PixelBox, type Raster } from "./raster.ts";
import { findRegions, type Region, type Runs } from "./regions.ts";

interface DiffOptions {
  /** A pixel has changed when some channel differs by more. Default 30. */
  tolerance?: number;
  /** Default 8 by 6. */
  grid?: [columns: number, rows: number];
  /** How many regions to keep. Default 100. */
  limit?: number;
}

interface Cell extends Region {
  column: number;
  row: number;
}

export interface Diff {
  /** The size that holds both pictures, laid top left on top left. */
  width: number;
  height: number;
  sameSize: boolean;
  /** The largest difference in any channel, within the tolerance too; 255 if the sizes differ. */
  maxDiff: number;
  changedPixels: number;
  changedRatio: number;
  changedCells: number;
  totalCells: number;
  /** The cell with the most changed pixels. */
  biggest: Cell | null;
  /** The largest of `regionCount`, largest first. */
  regions: Region[];
  regionCount: number;
}

/** Compares every pixel. A pixel that only one of the pictures has counts as changed. */
export function diff(a: Raster, b: Raster, options: DiffOptions = {}): Diff {
  const { tolerance = 30, grid = [8, 6], limit = 100 } = options;
  const width = Math.max(a.width, b.width);
  const height = Math.max(a.height, b.height);
  const sharedWidth = Math.min(a.width, b.width);
  const sharedHeight = Math.min(a.height, b.height);
  const sameSize = width === sharedWidth && height === sharedHeight;
  const columns = Math.min(grid[0], width);
  const rows = Math.min(grid[1], height);
  const cells = new Float64Array(columns * rows);
  const cellEnds = Int32Array.from({ length: columns }, (_, column) =>
    Math.ceil(((column + 1) * width) / columns),
  );
  // Wide enough for the letters of a word, which are larger in a wider capture.
  const gap = clamp(Math.round(width / 160), 8, 24);
  const [bytesA, bytesB] = [bytesOf(a), bytesOf(b)];
  let maxDiff = sameSize ? 0 : 255;
  let firstCell = 0;
  let column = 0;

  function mark(runs: Runs, start: number, end: number) {
    runs.add(start, end, gap);
    for (let x = start; x < end;) {
      while (cellEnds[column]! <= x) column++;
      const next = Math.min(end, cellEnds[column]!);
      cells[firstCell + column]! += next - x;
      x = next;
    }
  }

  function comparePixels(runs: Runs, atA: number, atB: number, from: number, to: number) {
    let most = maxDiff;
    let start = -1;
    for (let x = from, i = atA + from * 3, j = atB + from * 3; x < to; x++, i += 3, j += 3) {
      const change = changeAt(bytesA, i, bytesB, j);
      if (change > most) most = change;
      if (change > tolerance) {
        if (start < 0) start = x;
      } else if (start >= 0) {
        mark(runs, start, x);
        start = -1;
      }
    }
    if (start >= 0) mark(runs, start, to);
    maxDiff = most;
  }

  function compareRow(y: number, runs: Runs) {
    const atA = y * a.width * 3;
    const atB = y * b.width * 3;
    const equal = (from: number, to: number) =>
      bytesA.compare(bytesB, atB + from * 3, atB + to * 3, atA + from * 3, atA + to * 3) === 0;
    // Each pass either finds the rest of the row equal or moves past a span that differs.
    for (let x = 0; x < sharedWidth && !equal(x, sharedWidth); x += span) {
      while (equal(x, Math.min(x + span, sharedWidth))) x += span;
      comparePixels(runs, atA, atB, x, Math.min(x + span, sharedWidth));
    }
  }

  const box: PixelBox = [0, 0, width, height];
  const found = findRegions({ box, gap: [gap, gap >> 1], limit }, (y, runs) => {
    firstCell = Math.floor((y * rows) / height) * columns;
    column = 0;
    if (y >= sharedHeight) return mark(runs, 0, (y < a.height ? a : b).width);
    compareRow(y, runs);
    if (sharedWidth < width) mark(runs, sharedWidth, width);
  });
  const changedPixels = cells.reduce((sum, count) => sum + count, 0);
  const pixels = a.width * a.height + b.width * b.height - sharedWidth * sharedHeight;
  return {
    width,
    height,
    sameSize,
    maxDiff,
    changedPixels,
    changedRatio: changedPixels / pixels,
    changedCells: cells.filter((count) => count > 0).length,
    totalCells: cells.length,
    biggest: changedPixels > 0 ? biggestCell(cells, columns, width, height) : null,
    ...found,
  };
}

/** The largest difference in any channel between the pixels at two byte offsets. */
export function changeAt(a: Uint8Array, i: number, b: Uint8Array, j: number): number {
  return Math.max(
    Math.abs(a[i]! - b[j]!),
    Math.abs(a[i + 1]! - b[j + 1]!),
    Math.abs(a[i + 2]! - b[j + 2]!),
  );
}

function biggestCell(cells: Float64Array, columns: number, width: number, height: number): Cell {
  const count = cells.reduce((most, cell) => Math.max(most, cell));
  const index = cells.indexOf(count);
  const column = index % columns;
  const row = Math.floor(index / columns);
  const x = (line: number) => Math.ceil((line * width) / columns);
  const y = (line: number) => Math.ceil((line * height) / (cells.length / columns));
  return { column, row, box: [x(column), y(row), x(column + 1), y(row + 1)], count };
}
