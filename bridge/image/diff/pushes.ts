import { heightOf, moveBox, unionOf, widthOf } from "../pixels/box.ts";
import { changeAt } from "../pixels/diff.ts";
import type { PixelBox, Raster } from "../pixels/raster.ts";
import type { Change, Pair } from "./change.ts";
import { looksSame } from "./noise.ts";
import { boundsOf } from "./shifts.ts";

/** The end of a line that is matched first, in pixels. */
const tail = 20;

/** Finds lines in which something came, went or changed its width, and pushed its neighbours along. */
export function findPushes(pair: Pair, boxes: PixelBox[]) {
  const changes: Change[] = [];
  const rest: PixelBox[] = [];
  for (const members of inLines(boxes)) {
    const line = members.reduce(unionOf);
    const isLine = heightOf(line) >= 6 && heightOf(line) <= 160 && widthOf(line) > 2 * tail;
    const found = isLine && (splitLine(pair, line, 1) ?? splitLine(pair, line, -1));
    if (found) changes.push(...found);
    else rest.push(...members);
  }
  return { changes, rest };
}

function inLines(boxes: PixelBox[]): PixelBox[][] {
  const lines: PixelBox[][] = [];
  for (const box of boxes.toSorted((a, b) => a[0] - b[0])) {
    const line = lines.find((members) => {
      const whole = members.reduce(unionOf);
      const shared = Math.min(whole[3], box[3]) - Math.max(whole[1], box[1]);
      const [low, high] = [heightOf(whole), heightOf(box)].sort((a, b) => a - b);
      return shared >= low! * 0.6 && high! <= low! * 5 && box[0] - whole[2] <= high! * 4;
    });
    if (line) line.push(box);
    else lines.push([box]);
  }
  return lines;
}

/** `way` is 1 where the right part of the line was pushed, and -1 where the left was. */
function splitLine(pair: Pair, line: PixelBox, way: 1 | -1): Change[] | undefined {
  const length = widthOf(line);
  /** The part of the line between two distances from its fixed end. */
  const part = (from: number, to: number): PixelBox =>
    way > 0
      ? [line[0] + from, line[1], line[0] + to, line[3]]
      : [line[2] - to, line[1], line[2] - from, line[3]];
  const endOf = (growth: number) => length + Math.min(growth, 0);
  const growth = bestGrowth(pair, length - tail, way, (by) => part(endOf(by) - tail, endOf(by)));
  const offset = { dx: growth * way, dy: 0 };
  const end = endOf(growth);

  // The pushed part begins after a space wider than that between words, or with the line itself.
  const space = Math.min(heightOf(line) * 0.6, 9);
  const first = Math.max(growth, 0);
  let start: number | undefined;
  for (let at = end - 1, calm = 0; at >= first; at--) {
    const column = part(at, at + 1);
    if (!looksSame(pair, column, offset) && !fitsAround(pair, part, at, offset)) break;
    calm = upright(pair.after, column, pair.tolerance) ? 0 : calm + 1;
    if (at === first || calm >= space) start = at;
  }
  if (growth === 0 || start === undefined || (start === first && growth > length - 2 * tail)) return;
  const box = upright(pair.after, part(start, end), pair.tolerance);
  if (!box || widthOf(box) < tail || !looksSame(pair, part(start, end), offset)) return undefined;

  const moved: Change = { kind: "moved", box, boxBefore: moveBox(box, -offset.dx, 0), ...offset };
  const is = upright(pair.after, part(0, start), pair.tolerance);
  const was = upright(pair.before, part(0, start - growth), pair.tolerance);
  if (!is && !was) return [moved];
  const kind = !was ? "inserted" : !is ? "removed" : "changed";
  return [{ kind, box: is ?? part(0, 1), boxBefore: was ?? part(0, 1) }, moved];
}

/** One column of text that moved by a part of a pixel gains or loses ink, which its neighbours make up. */
function fitsAround(
  pair: Pair,
  part: (from: number, to: number) => PixelBox,
  at: number,
  offset: { dx: number; dy: number },
): boolean {
  return looksSame(pair, part(at - 3, at + 4), offset) || looksSame(pair, part(at, at + 8), offset);
}

/** By how much the line grew, judged by where its far end was. */
function bestGrowth(pair: Pair, most: number, way: number, tailOf: (growth: number) => PixelBox) {
  const { before, after } = pair;
  let [best, least] = [0, Infinity];
  for (let size = 1; size <= Math.min(most, 600); size++) {
    for (const growth of [size, -size]) {
      const box = tailOf(growth);
      let cost = 0;
      for (let y = box[1]; y < box[3] && cost < least; y += 2) {
        for (let x = box[0], at = (y * after.width + x) * 3; x < box[2]; x++, at += 3) {
          cost += changeAt(before.data, at - growth * way * 3, after.data, at);
        }
      }
      if (cost < least && upright(after, box, pair.tolerance)) [best, least] = [growth, cost];
    }
  }
  return best;
}

/** The bounds of all that a move sideways would show in: pixels unlike the one to their left. */
function upright({ data, width }: Raster, box: PixelBox, tolerance: number) {
  return boundsOf([Math.max(box[0], 1), box[1], box[2], box[3]], (x, y) => {
    const at = (y * width + x) * 3;
    return changeAt(data, at, data, at - 3) > tolerance;
  });
}
