import { heightOf, iou, widthOf } from "./box.ts";
import { distance, rgbAt } from "./color.ts";
import { faintest, findEdges, levelEdges, strengthOf, uprightEdges } from "./edges.ts";
import type { Axis, Edge, Span } from "./edges.ts";
import { clamp, type PixelBox, type Raster } from "./raster.ts";

/** A rectangle, perhaps rounded, whose top and bottom are straight edges. */
export interface Frame {
  box: PixelBox;
  /** A side is not drawn, and lies where both edges end: a row of a table. */
  open: boolean;
  /** Another edge runs right across it, so it may be two things. */
  divided: boolean;
  /** A side goes on past its top or bottom, as it does for some rows out of a table. */
  runsOn: boolean;
}

interface Side {
  at: number;
  /** Where the top and bottom stop being straight. */
  corner: number;
  open: boolean;
}

/**
 * The frames around `near`. Straight edges are judged along their length, so a card a few levels
 * lighter than its page is found, and so is a cell whose lines run on into its neighbours.
 */
export function findFrames(raster: Raster, near: PixelBox): Frame[] {
  const [left, top, right, bottom] = near;
  const level = levelEdges(raster);
  const [width, height] = [widthOf(near), heightOf(near)];
  const middle: Span = [left + Math.floor(width * 0.35), right - Math.floor(width * 0.35)];
  const centre = (top + bottom) >> 1;
  const tops = findEdges(level, centre, top - height - 2, middle);
  const bottoms = findEdges(level, centre, bottom + height + 2, middle);
  const frames: Frame[] = [];
  for (const upper of closest(tops, top)) {
    for (const lower of closest(bottoms, bottom)) {
      if (lower.at - upper.at < 3 || iou([left, upper.at, right, lower.at], near) < 0.4) continue;
      const between = [...tops, ...bottoms].filter(
        ({ at }) => at > upper.at + 6 && at < lower.at - 6,
      );
      const lefts = sidesOf(raster, [upper, lower], middle[0], left - width - 2);
      const rights = sidesOf(raster, [upper, lower], middle[1] - 1, right + width + 2);
      for (const start of closest(lefts, left)) {
        for (const end of closest(rights, right)) {
          const box: PixelBox = [start.at, upper.at, end.at, lower.at];
          const straight: Span = [start.corner, end.corner];
          const isWhole = [upper, lower].every(({ at }) => strengthOf(level, at, straight) > 0);
          if (widthOf(box) < 3 || !isWhole) continue;
          const divided = between.some(({ at }) => crosses(level, at, straight));
          frames.push({ box, open: start.open || end.open, divided, runsOn: runsOn(raster, box) });
        }
      }
    }
  }
  return frames;
}

function closest<T extends { at: number }>(edges: T[], to: number): T[] {
  return edges.toSorted((a, b) => Math.abs(a.at - to) - Math.abs(b.at - to)).slice(0, 6);
}

function crosses(level: Axis, at: number, [from, to]: Span): boolean {
  const end = Math.min(10, to - from);
  const spans: Span[] = [
    [from, to],
    [from, from + end],
    [to - end, to],
  ];
  return spans.every((span) => strengthOf(level, at, span) > 0);
}

/** The places where a frame between two edges can end, looking from column `from` to `limit`. */
function sidesOf(
  raster: Raster,
  [upper, lower]: [Edge, Edge],
  from: number,
  limit: number,
): Side[] {
  const [level, upright] = [levelEdges(raster), uprightEdges(raster)];
  const outward = limit < from ? -1 : 1;
  const last = clamp(limit, 0, raster.width - 1);
  const height = lower.at - upper.at;
  const sides = new Map<number, Side>();
  // A short break is where the next button begins, or only a crossing line or noise: try both.
  for (const bridged of [0, 5]) {
    const reaches = [upper, lower].map((edge) => follow(level, edge, from, last, bridged));
    const end = from + outward * Math.min(...reaches) + (outward < 0 ? 1 : 0);
    const whole: Span = [upper.at + 1, lower.at - 1];
    const square = findEdges(upright, from, end + 3 * outward, whole);
    for (const { at } of square) sides.set(at, { at, corner: at, open: false });
    const endless = Math.min(...reaches) > Math.abs(last - from);
    if (endless || square.some(({ at }) => Math.abs(at - end) <= 3)) continue;

    const round = roundSide(raster, [upper, lower], from, end, outward);
    const endTogether = Math.abs(reaches[0]! - reaches[1]!) <= 4 + height / 4;
    if (round !== undefined && endTogether)
      sides.set(round, { at: round, corner: end - 2 * outward, open: false });
    if (round === undefined && Math.abs(reaches[0]! - reaches[1]!) <= 2)
      sides.set(end, { at: end, corner: end, open: true });
  }
  return [...sides.values()];
}

/** The side that lies past rounded corners, where the edges seen at column `from` stop at `end`. */
function roundSide(
  raster: Raster,
  [upper, lower]: [Edge, Edge],
  from: number,
  end: number,
  outward: number,
): number | undefined {
  const height = lower.at - upper.at;
  const waist = (upper.at + lower.at) >> 1;
  const farthest = end + outward * (Math.ceil(height / 2) + 1);
  const half = Math.max(2, height > 120 ? height >> 2 : Math.round(Math.sqrt(height) / 2));
  const straight: Span = [Math.max(upper.at, waist - half), Math.min(lower.at, waist + half)];
  const least = 0.4 * Math.min(upper.strength, lower.strength);
  const edges = findEdges(uprightEdges(raster), end - outward, farthest, straight);
  const sharp = edges.filter(({ strength }) => strength >= least).map(({ at }) => at);
  const pixel = (x: number, y: number) =>
    rgbAt(raster, clamp(x, 0, raster.width - 1), clamp(y, 0, raster.height - 1));
  const [fill, ground] = [pixel(from, upper.at + 2), pixel(from, upper.at - 3)];
  if (distance(fill, ground) < 14) return sharp[0];

  // JPEG blurs a tinted curve too much for a step, so look for where the fill gives out.
  const isGround = (x: number) =>
    distance(pixel(x, waist), ground) < distance(pixel(x, waist), fill);
  for (let at = end - outward; at !== farthest; at += outward) {
    const outside = outward < 0 ? at - 1 : at;
    if (!isGround(outside) || !isGround(outside + outward)) continue;
    return sharp.find((edge) => Math.abs(edge - at) <= 2) ?? clamp(at, 0, raster.width);
  }
  return sharp[0];
}

function runsOn(raster: Raster, [left, top, right, bottom]: PixelBox): boolean {
  const beyond: Span[] = [
    [top - 9, top - 3],
    [bottom + 3, bottom + 9],
  ];
  return beyond
    .filter(([from, to]) => from >= 0 && to <= raster.height)
    .some((span) => [left, right].some((x) => strengthOf(uprightEdges(raster), x, span) > 0));
}

/** Whether each side of `box` lies on a straight edge, along the middle `share` of its length. */
export function isFramed(
  raster: Raster,
  [left, top, right, bottom]: PixelBox,
  share: number,
): boolean {
  const middle = (from: number, to: number): Span => {
    const margin = Math.floor(((to - from) * (1 - share)) / 2);
    return [from + margin, to - margin];
  };
  return (
    [top, bottom].every((y) => strengthOf(levelEdges(raster), y, middle(left, right)) > 0) &&
    [left, right].every((x) => strengthOf(uprightEdges(raster), x, middle(top, bottom)) > 0)
  );
}

/** How many columns `edge` lasts from `from` toward `last`, across breaks of up to `bridged`. */
function follow(level: Axis, edge: Edge, from: number, last: number, bridged: number): number {
  const outward = last < from ? -1 : 1;
  const least = clamp(0.3 * edge.strength, faintest - 1, 24);
  let reach = 0;
  for (let gone = 0; gone <= Math.abs(last - from) && gone - reach <= bridged; gone++) {
    if (Math.abs(level.step(edge.at, from + gone * outward)) >= least) reach = gone + 1;
  }
  return reach;
}
