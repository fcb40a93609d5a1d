import { areaOf, heightOf, unionOf } from "../pixels/box.ts";
import type { BoxElement, Radii } from "./element.ts";

type Axis = 0 | 1;

/** A card with a header, a list or a bar in two colours shows only as parts that lie edge to edge. */
export function groupsOf(boxes: BoxElement[]): BoxElement[] {
  const rows = runsOf(boxes, 0).flatMap((parts) => wholeOf(parts, 0) ?? []);
  // A row can be one part of a stack, as the buttons at the foot of a card are.
  const stacks = runsOf([...boxes, ...rows], 1).flatMap((parts) => {
    const whole = wholeOf(parts, 1);
    return whole ? { whole, parts } : [];
  });
  const addsNothing = (row: BoxElement) =>
    stacks.some(({ whole, parts }) => parts.includes(row) && whole.background === row.background);
  return [...rows.filter((row) => !addsNothing(row)), ...stacks.map(({ whole }) => whole)];
}

function runsOf(boxes: BoxElement[], axis: Axis): BoxElement[][] {
  const runs: BoxElement[][] = [];
  for (const next of boxes.toSorted((a, b) => a.box[axis] - b.box[axis])) {
    const run = runs.find((parts) => continues(parts.at(-1)!, next, axis));
    if (run) run.push(next);
    else runs.push([next]);
  }
  return runs;
}

function wholeOf(parts: BoxElement[], axis: Axis): BoxElement | undefined {
  const [first, last] = [parts[0]!, parts.at(-1)!];
  const radii: Radii = [
    first.radii[0],
    (axis ? first : last).radii[1],
    last.radii[2],
    (axis ? last : first).radii[3],
  ];
  if (parts.length < 2 || !(radii.some(Boolean) || parts.every(({ border }) => border)))
    return undefined;
  const areaIn = ({ background }: BoxElement) =>
    parts.reduce((sum, part) => sum + (part.background === background ? areaOf(part.box) : 0), 0);
  // A bar's track lies under all of it.
  const main =
    axis === 0 && heightOf(last.box) < 24
      ? last
      : parts.reduce((a, b) => (areaIn(b) > areaIn(a) ? b : a));
  return { ...main, box: unionOf(first.box, last.box), radii };
}

function continues(last: BoxElement, next: BoxElement, axis: Axis): boolean {
  const across = 1 - axis;
  const isFlush = [across, across + 2].every(
    (edge) => Math.abs(last.box[edge]! - next.box[edge]!) <= 2,
  );
  const meeting = axis
    ? [last.radii[2], last.radii[3], next.radii[0], next.radii[1]]
    : [last.radii[1], last.radii[2], next.radii[0], next.radii[3]];
  return (
    isFlush &&
    Math.abs(next.box[axis] - last.box[axis + 2]!) <= 4 &&
    meeting.every((radius) => radius <= 1)
  );
}
