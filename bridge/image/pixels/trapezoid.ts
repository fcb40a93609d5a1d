import { areaOf, contains, grow, heightOf, widthOf } from "./box.ts";
import { distance, fromHex, rgbAt, type Rgb } from "./color.ts";
import { colorScanner } from "./mask.ts";
import { wholeBox, type PixelBox, type Raster } from "./raster.ts";
import { findRegions } from "./regions.ts";
import { medianColor, rimOf } from "./samples.ts";

type Point = [x: number, y: number];

export interface Trapezoid {
  box: PixelBox;
  /** Pixels down for each pixel to the right. */
  topSlope: number;
  botSlope: number;
  leftEdgeH: number;
  rightEdgeH: number;
  ratioLeftOverRight: number;
  /** Where the sides meet, also when the corners are rounded. */
  corners: { topLeft: Point; topRight: Point; bottomRight: Point; bottomLeft: Point };
}

/**
 * Measures the largest four-sided shape of the colour `hex`, or without it the largest that stands
 * out from the picture's border colour. Null if there is none.
 */
export function trapezoid(
  raster: Raster,
  { hex, tolerance = 28 }: { hex?: string; tolerance?: number } = {},
): Trapezoid | null {
  if (hex) return findShape(raster, fromHex(hex), tolerance, true);
  const ground = medianColor(rimOf(raster, wholeBox(raster)));
  // A white card on a pale page shows only at a low tolerance, but so does a bold card's shadow.
  const bold = findShape(raster, ground, tolerance, false);
  const faint = findShape(raster, ground, Math.min(tolerance, 4), false);
  return bold && (!faint || areaOf(faint.box) < 2 * areaOf(bold.box)) ? bold : faint;
}

/** The shape is made of the pixels that match `color`, or else of those that do not. */
function findShape(raster: Raster, color: Rgb, tolerance: number, matches: boolean) {
  const scan = colorScanner(raster, color, tolerance, matches);
  const { regions } = findRegions({ box: wholeBox(raster), limit: 8 }, scan);
  const inside = (x: number, y: number) =>
    distance(rgbAt(raster, x, y), color) <= tolerance === matches;
  const shapes = regions
    .filter(({ count }) => count >= regions[0]!.count / 20)
    .flatMap(({ box }) => measure(box, inside) ?? []);
  // Bars and side panels reach the border, and are seldom what is asked about.
  return shapes.find(({ box }) => contains(wholeBox(raster), grow(box, 1))) ?? shapes[0] ?? null;
}

function measure(box: PixelBox, inside: (x: number, y: number) => boolean): Trapezoid | null {
  if (widthOf(box) < 4 || heightOf(box) < 4) return null;
  const [left, top, right, bottom] = box;
  const upper = fitSide([left, right], (x) => firstHit(top, bottom, (y) => inside(x, y)));
  const lower = fitSide([left, right], (x) => firstHit(bottom, top, (y) => inside(x, y)));
  if (!upper || !lower) return null;
  const rowsAt = (x: number): Point => [
    Math.max(top, valueAt(upper, x)),
    Math.min(bottom, valueAt(lower, x)),
  ];
  const start = fitSide(rowsAt(left), (y) => firstHit(left, right, (x) => inside(x, y)));
  const end = fitSide(rowsAt(right), (y) => firstHit(right, left, (x) => inside(x, y)));
  if (!start || !end) return null;
  const corners = {
    topLeft: meet(upper, start),
    topRight: meet(upper, end),
    bottomRight: meet(lower, end),
    bottomLeft: meet(lower, start),
  };
  const leftEdgeH = corners.bottomLeft[1] - corners.topLeft[1];
  const rightEdgeH = corners.bottomRight[1] - corners.topRight[1];
  if (!(leftEdgeH > 1 && rightEdgeH > 1)) return null;
  const slopes = { topSlope: upper.slope, botSlope: lower.slope };
  return {
    box,
    ...slopes,
    leftEdgeH,
    rightEdgeH,
    ratioLeftOverRight: leftEdgeH / rightEdgeH,
    corners,
  };
}

/** The first pixel boundary, going from `from` to `to`, that has the shape behind it. */
function firstHit(from: number, to: number, inside: (at: number) => boolean): number {
  const step = to < from ? -1 : 1;
  let at = from;
  while (at !== to && !inside(step < 0 ? at - 1 : at)) at += step;
  return at;
}

interface Line {
  slope: number;
  offset: number;
}

const valueAt = ({ slope, offset }: Line, at: number) => offset + slope * at;
const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1]!;

/** The line through a side, past its corners and whatever touches it. Null if it is not straight. */
function fitSide([from, to]: Point, edgeAt: (along: number) => number): Line | null {
  const margin = (to - from) / 8;
  const points: Point[] = [];
  for (let along = Math.ceil(from + margin); along + 1 <= to - margin; along++) {
    points.push([along + 0.5, edgeAt(along)]);
  }
  if (points.length < 2) return null;
  const apart = Math.ceil(points.length / 4);
  const slope = median(
    points.slice(apart).map(([x, y], index) => (y - points[index]![1]) / (x - points[index]![0])),
  );
  const rough = { slope, offset: median(points.map(([x, y]) => y - slope * x)) };
  const close = points.filter(([x, y]) => Math.abs(y - valueAt(rough, x)) <= 1.5);
  return close.length >= Math.max(2, 0.6 * points.length) ? leastSquares(close) : null;
}

function leastSquares(points: Point[]): Line {
  const mean = (of: (point: Point) => number) =>
    points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const [meanX, meanY] = [mean(([x]) => x), mean(([, y]) => y)];
  const slope = mean(([x, y]) => (x - meanX) * (y - meanY)) / mean(([x]) => (x - meanX) ** 2);
  return { slope, offset: meanY - slope * meanX };
}

/** `level` gives y from x, and `upright` gives x from y. */
function meet(level: Line, upright: Line): Point {
  const x = valueAt(upright, level.offset) / (1 - upright.slope * level.slope);
  return [x, valueAt(level, x)];
}
