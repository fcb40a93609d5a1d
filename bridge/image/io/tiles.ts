import type { PixelBox, Raster } from "../pixels/raster.ts";
import { seenScale, type Size } from "./sight.ts";

export const mostTiles = 16;
/** An image that would be seen at less than this is tiled. */
export const legibleScale = 0.5;
/** The least scale for a tile at its largest. Most come out near that of a 1080p screen, 0.89. */
const tileScale = 0.84;
/** A tile runs past its share by this much, ending wherever the fewest marks are crossed. */
const overrun = { least: 16, most: 112 };

interface Grid {
  columns: number;
  rows: number;
  /** The scale at which the largest tile is seen. */
  scale: number;
}

/** The grid of at most `most` tiles for an image, or none if it is better sent whole. */
export function planGrid(size: Size, most: number): Grid | undefined {
  if (seenScale(size) >= legibleScale) return undefined;
  const span = (length: number, parts: number) =>
    length / parts + Math.min(parts - 1, 2) * overrun.most;
  const grids: Grid[] = [];
  const limit = Math.min(most, mostTiles);
  for (let columns = 1; columns <= limit; columns++) {
    for (let rows = columns === 1 ? 2 : 1; rows * columns <= limit; rows++) {
      const tile = { width: span(size.width, columns), height: span(size.height, rows) };
      grids.push({ columns, rows, scale: seenScale(tile) });
    }
  }
  // A cut between columns splits lines of text, so it has to save tiles to be worth it.
  const cost = ({ columns, rows }: Grid) => columns * rows * (1 + 0.3 * (columns - 1));
  const sharpEnough = grids.filter(({ scale }) => scale >= tileScale);
  const cheapest = sharpEnough.sort((a, b) => cost(a) - cost(b))[0];
  return cheapest ?? grids.sort((a, b) => b.scale - a.scale)[0];
}

/** Overlapping tiles that cover the picture, in reading order. */
export function cutTiles(raster: Raster, { columns, rows }: Grid): PixelBox[] {
  const { width, height } = raster;
  const marksInColumn = (x: number) => countMarks(raster, x, width, height);
  const strips = split(width, columns, marksInColumn).map(([left, right]) => {
    // Each strip is cut by its own lines: a sidebar's need not be level with the article's.
    const marksInRow = (y: number) => countMarks(raster, y * width + left, 1, right - left);
    return split(height, rows, marksInRow).map(([top, bottom]): PixelBox => [
      left,
      top,
      right,
      bottom,
    ]);
  });
  return Array.from({ length: rows }, (_, row) => strips.map((strip) => strip[row]!)).flat();
}

function split(length: number, parts: number, marksAt: (line: number) => number) {
  const quietest = (boundary: number, direction: 1 | -1) => {
    const lines = Array.from({ length: overrun.most - overrun.least }, (_, step) =>
      Math.min(Math.max(boundary + direction * (overrun.least + step), 0), length - 1),
    );
    const marks = lines.map(marksAt);
    // Counting the neighbours too prefers a real gap to the one between an i and its dot.
    const near = marks.map((own, at) => {
      const around = marks.slice(Math.max(at - 3, 0), at + 4);
      return 4 * own + around.reduce((sum, count) => sum + count) / around.length;
    });
    return lines[near.indexOf(Math.min(...near))]!;
  };
  const boundary = (part: number) => Math.round((length * part) / parts);
  return Array.from({ length: parts }, (_, part): [number, number] => [
    part === 0 ? 0 : quietest(boundary(part), -1),
    part === parts - 1 ? length : quietest(boundary(part + 1), 1),
  ]);
}

/** How often the colour jumps along a line of `count` pixels, `stride` pixels apart. */
function countMarks({ data }: Raster, first: number, stride: number, count: number): number {
  const step = stride * 3;
  let marks = 0;
  for (let at = first * 3, left = count - 1; left > 0; at += step, left--) {
    const red = Math.abs(data[at]! - data[at + step]!);
    const green = Math.abs(data[at + 1]! - data[at + step + 1]!);
    const blue = Math.abs(data[at + 2]! - data[at + step + 2]!);
    if (red + green + blue > 60) marks++;
  }
  return marks;
}
