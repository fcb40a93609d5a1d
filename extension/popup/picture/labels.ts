// Where each number goes. All lengths are CSS pixels on the screen.

export type Rect = [left: number, top: number, right: number, bottom: number];
type Point = [x: number, y: number];

export interface Label {
  rect: Rect;
  /** From the number to the edge of its box. */
  line: [Point, Point];
}

export interface Room {
  bounds: Rect;
  /** How much of a place is text or edges in the image, from 0 to 1. */
  inkIn(rect: Rect): number;
}

export const labelHeight = 16;
const gaps = [6, 12, 20, 30, 42, 56, 74, 96, 130, 180];
const stops = [0, 1, 0.5, 0.25, 0.75];
/** Each in pixels of distance from the box that would be as bad. */
const costs = { onBox: 200, onEdge: 40, nearOther: 25, crossing: 25, ink: 60 };

/**
 * A number for each box, beside it and joined to it by a line. No two overlap, and each keeps off
 * the other boxes and the image's own text if it can. One that finds no room is undefined.
 */
export function placeLabels(targets: { box: Rect; digits: number }[], room: Room) {
  const boxes = targets.map(({ box }) => box);
  const labels: (Label | undefined)[] = targets.map(() => undefined);
  const placed: Label[] = [];
  // A small box has the fewest good places, so it chooses first.
  const bySize = [...targets.entries()].toSorted(([, a], [, b]) => areaOf(a.box) - areaOf(b.box));
  for (const [index, { box, digits }] of bySize) {
    let best = { cost: Infinity, label: labels[index] };
    for (const gap of gaps) {
      if (gap >= best.cost) break;
      for (const rect of placesAround(box, gap, labelHeight + 6 * (digits - 1))) {
        if (!holds(room.bounds, rect) || placed.some((one) => gapOf(one.rect, rect) < 2)) continue;
        const label = { rect, line: lineTo(box, rect) };
        const cost = gap + costs.ink * room.inkIn(rect) + clutterOf(label, box, boxes, placed);
        if (cost < best.cost) best = { cost, label };
      }
    }
    labels[index] = best.label;
    if (best.label) placed.push(best.label);
  }
  return labels;
}

/** Along the four sides, and then past the corners. Last, for a box that fills the room, inside. */
function placesAround([left, top, right, bottom]: Rect, gap: number, width: number): Rect[] {
  const [before, after] = [left - gap - width, right + gap];
  const [above, below] = [top - gap - labelHeight, bottom + gap];
  const across = stops.map((stop) => left + stop * (right - left - width));
  const down = stops.map((stop) => top + stop * (bottom - top - labelHeight));
  const corners: Point[] = [
    ...[before, after].flatMap((x) => down.map((y): Point => [x, y])),
    ...[above, below].flatMap((y) =>
      [...across, left - width, right, before, after].map((x): Point => [x, y]),
    ),
    [left + gap, top + gap],
  ];
  return corners.map(([x, y]) => [x, y, x + width, y + labelHeight]);
}

function clutterOf({ rect, line }: Label, own: Rect, boxes: Rect[], placed: Label[]): number {
  const ownGap = gapOf(own, rect);
  let cost = ownGap === 0 ? costs.onEdge : 0;
  for (const other of boxes) {
    if (other === own) continue;
    const gap = gapOf(other, rect);
    // A box around this one, or a second reading of it, is not taken for the number's own.
    if (holds(grown(other, 3), own)) cost += gap < 2 && !holds(other, rect) ? costs.onEdge : 0;
    else if (gap < 2) cost += costs.onBox;
    else cost += (gap <= ownGap ? costs.nearOther : 0) + (meets(line, other) ? costs.crossing : 0);
  }
  const crossed = placed.filter((other) => meets(line, other.rect) || meets(other.line, rect));
  return cost + crossed.length * costs.onBox;
}

function lineTo([left, top, right, bottom]: Rect, rect: Rect): Label["line"] {
  const [x, y] = [(rect[0] + rect[2]) / 2, (rect[1] + rect[3]) / 2];
  const end: Point = [Math.min(Math.max(x, left), right), Math.min(Math.max(y, top), bottom)];
  return [[x, y], end[0] === x && end[1] === y ? [left, y] : end];
}

function meets([[x1, y1], [x2, y2]]: Label["line"], rect: Rect): boolean {
  const steps = Math.ceil(Math.hypot(x2 - x1, y2 - y1) / 6);
  for (let step = 1; step < steps; step++) {
    const [x, y] = [x1 + ((x2 - x1) * step) / steps, y1 + ((y2 - y1) * step) / steps];
    if (x >= rect[0] && x <= rect[2] && y >= rect[1] && y <= rect[3]) return true;
  }
  return false;
}

const areaOf = ([left, top, right, bottom]: Rect) => (right - left) * (bottom - top);

const grown = ([left, top, right, bottom]: Rect, by: number): Rect => [
  left - by,
  top - by,
  right + by,
  bottom + by,
];

const holds = (outer: Rect, inner: Rect) =>
  outer[0] <= inner[0] && outer[1] <= inner[1] && outer[2] >= inner[2] && outer[3] >= inner[3];

const gapOf = (a: Rect, b: Rect) => Math.max(0, a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]);
