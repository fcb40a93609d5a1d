import type { Box, Claim, Point } from "../claim.ts";

/** In 0-999 units. Rows of small text are about 20 apart, so a point may not stray that far. */
const pointReach = 15;

type Place = Pick<Claim, "boxes" | "points">;

/** Whether two claims give the same coordinates in the same order, but for small shifts. */
export function samePlace(a: Place, b: Place): boolean {
  if (!matchInOrder(a.boxes, b.boxes, nearBoxes)) return false;
  return (
    matchInOrder(a.points, b.points, nearPoints) ||
    matchInOrder(turnsOf(a.points), turnsOf(b.points), nearPoints)
  );
}

/** Wider than any small shift, so that the same place is in the same cell or one beside it. */
const cellSize = 32;

/** The cell of a grid in which a place begins, or "" for no place. */
export function cellOf({ boxes, points }: Place, right = 0, down = 0): string {
  const [x, y] = boxes[0] ?? points[0] ?? [];
  if (x === undefined || y === undefined) return "";
  return `${Math.floor(x / cellSize) + right},${Math.floor(y / cellSize) + down}`;
}

export function cellsAround(place: Place): string[] {
  const steps = cellOf(place) ? [-1, 0, 1] : [0];
  return steps.flatMap((right) => steps.map((down) => cellOf(place, right, down)));
}

/** How far the coordinates of two claims of the same place lie apart, in all. */
export function shift(a: Place, b: Place): number {
  const [here = [], there = []] = [a, b].map(({ boxes, points }) => [...boxes, ...points].flat());
  return here.reduce((sum, value, at) => sum + Math.abs(value - (there[at] ?? value)), 0);
}

/** Whether no coordinate of one is more than a twentieth of the image from the other's. */
export function roughlySamePlace(a: Place, b: Place): boolean {
  const [here, there] = [a, b].map(({ boxes, points }) => [...boxes, ...points].flat());
  return matchInOrder(here!, there!, (x, y) => Math.abs(x - y) <= 50);
}

/** Whether one claim gives a box and the other a point in it. */
export function pointsInto(a: Claim, b: Claim): boolean {
  const holds = ({ boxes }: Claim, { points }: Claim) =>
    boxes.some(([x1, y1, x2, y2]) =>
      points.some(([x, y]) => x >= x1 && x <= x2 && y >= y1 && y <= y2),
    );
  return a.points.length > 0 !== b.points.length > 0 && (holds(a, b) || holds(b, a));
}

/** Each edge may move by a fifth of the box's extent on that axis, from 3 units up to 30. */
function nearBoxes(a: Box, b: Box): boolean {
  return nearSpans(a[0], a[2], b[0], b[2]) && nearSpans(a[1], a[3], b[1], b[3]);
}

function nearSpans(start: number, end: number, otherStart: number, otherEnd: number): boolean {
  const reach = Math.min(30, Math.max(3, Math.min(end - start, otherEnd - otherStart) / 5));
  return Math.abs(start - otherStart) <= reach && Math.abs(end - otherEnd) <= reach;
}

function nearPoints(a: Point, b: Point): boolean {
  return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 <= pointReach ** 2;
}

function matchInOrder<T>(a: T[], b: T[], near: (a: T, b: T) => boolean): boolean {
  return a.length === b.length && a.every((one, at) => near(one, b[at]!));
}

/** A route without the points that only lie along a straight stretch of it. */
function turnsOf(route: Point[]): Point[] {
  const turns = route.slice(0, 1);
  for (let at = 1; at < route.length; at++) {
    const next = route[at + 1];
    if (!next || !liesBetween(route[at]!, turns.at(-1)!, next)) turns.push(route[at]!);
  }
  return turns;
}

function liesBetween([x, y]: Point, [x1, y1]: Point, [x2, y2]: Point): boolean {
  const [dx, dy] = [x2 - x1, y2 - y1];
  const along = ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy);
  const aside = Math.abs((x - x1) * dy - (y - y1) * dx) / Math.hypot(dx, dy);
  return along >= 0 && along <= 1 && aside <= pointReach / 3;
}
