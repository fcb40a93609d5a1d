import { diffArrays } from "diff";
import { grow, heightOf, unionOf, widthOf } from "../pixels/box.ts";
import { changeAt } from "../pixels/diff.ts";
import type { PixelBox, Raster } from "../pixels/raster.ts";
import type { Change, Pair } from "./change.ts";
import { looksSame } from "./noise.ts";

/** Finds lines in which something came, went or changed its width, and pushed its neighbours along. */
export function findPushes(pair: Pair, boxes: PixelBox[]) {
  const changes: Change[] = [];
  const rest: PixelBox[] = [];
  for (const members of inLines(boxes)) {
    const line = members.reduce(unionOf);
    const isLine = heightOf(line) >= 6 && heightOf(line) <= 160 && widthOf(line) > 32;
    const found = isLine ? alignLine(pair, toWholeThings(pair, line)) : [];
    const moves = found.filter(({ kind }) => kind === "moved").length;
    if (moves > 0 && moves < found.length) changes.push(...found);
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

/** Two words that begin with the same stroke differ only after it. */
function toWholeThings(pair: Pair, line: PixelBox): PixelBox {
  const space = spaceIn(pair.after, line);
  const endOf = (from: number, way: number) => {
    let end = from;
    for (let x = from + way; Math.abs(x - end) < space && Math.abs(x - from) < 300; x += way) {
      if (x < 1 || x >= pair.after.width) break;
      if ([pair.before, pair.after].some((raster) => isDrawn(raster, line, x, pair))) end = x;
    }
    return end;
  };
  return [endOf(line[0], -1), line[1], endOf(line[2] - 1, 1) + 1, line[3]];
}

/** Pairs the things in a line, in order, by how they look. */
function alignLine(pair: Pair, line: PixelBox): Change[] {
  const [was, is] = [thingsIn(pair.before, line, pair), thingsIn(pair.after, line, pair)];
  const shiftOf = (a: PixelBox, b: PixelBox) =>
    [0, -1, 1]
      .map((nudge) => b[0] - a[0] + nudge)
      .find(
        (dx) =>
          Math.abs(widthOf(a) - widthOf(b)) <= 2 && looksSame(pair, grow(b, 2, 0), { dx, dy: 0 }),
      );
  const runs = diffArrays(was, is, { comparator: (a, b) => shiftOf(a, b) !== undefined });

  const changes: Change[] = [];
  let gone: PixelBox[] = [];
  let come: PixelBox[] = [];
  for (const { added, removed, count } of runs) {
    if (removed) gone = was.splice(0, count);
    else if (added) come = is.splice(0, count);
    else {
      changes.push(...replacements(gone.splice(0), come.splice(0)));
      for (const box of is.splice(0, count)) {
        const boxBefore = was.shift()!;
        addMove(changes, { kind: "moved", box, boxBefore, dx: shiftOf(boxBefore, box)!, dy: 0 });
      }
    }
  }
  return [...changes, ...replacements(gone, come)].filter(({ dx }) => dx !== 0);
}

function replacements(gone: PixelBox[], come: PixelBox[]): Change[] {
  if (gone.length === come.length) {
    return come.map((box, index) => ({ kind: "changed", box, boxBefore: gone[index]! }));
  }
  const [box, boxBefore] = [come, gone].map((boxes) => boxes[0] && boxes.reduce(unionOf));
  const kind = !boxBefore ? "inserted" : !box ? "removed" : "changed";
  return [{ kind, box: box ?? seam(boxBefore!), boxBefore: boxBefore ?? seam(box!) }];
}

const seam = ([left, top, , bottom]: PixelBox): PixelBox => [left, top, left + 1, bottom];

/** Neighbours that were pushed alike, to within rounding, are one move. */
function addMove(changes: Change[], move: Change): void {
  const last = changes.at(-1);
  if (last?.kind === "moved" && Math.abs(last.dx! - move.dx!) <= 1 && last.dx !== 0) {
    last.box = unionOf(last.box, move.box);
    last.boxBefore = unionOf(last.boxBefore, move.boxBefore);
  } else changes.push(move);
}

/** A gap that is wider than a space between words. */
function spaceIn({ width }: Raster, line: PixelBox): number {
  return Math.min(heightOf(line) * 0.6, width > 2000 ? 18 : 9);
}

/** Whether a column of the line is unlike the one to its left. */
function isDrawn({ data, width }: Raster, line: PixelBox, x: number, { tolerance }: Pair): boolean {
  for (let y = line[1], at = (y * width + x) * 3; y < line[3]; y++, at += width * 3) {
    if (changeAt(data, at, data, at - 3) > tolerance) return true;
  }
  return false;
}

/** What stands apart in a line. The side of a button goes with its label. */
function thingsIn(raster: Raster, line: PixelBox, pair: Pair): PixelBox[] {
  const { width } = raster;
  const space = spaceIn(raster, line);
  const things: PixelBox[] = [];
  for (let x = Math.max(line[0], 1); x < Math.min(line[2] + 1, width); x++) {
    if (!isDrawn(raster, line, x, pair)) continue;
    const last = things.at(-1);
    if (last && x - last[2] < space) last[2] = x + 1;
    else things.push([x, line[1], x + 1, line[3]]);
  }
  for (let at = 0; at < things.length; at++) {
    const [left, thing, right] = [things[at - 1], things[at]!, things[at + 1]];
    const [behind, ahead] = [
      thing[0] - (left?.[2] ?? -Infinity),
      (right?.[0] ?? Infinity) - thing[2],
    ];
    if (widthOf(thing) >= space || Math.min(behind, ahead) > 3 * space) continue;
    const first = behind <= ahead ? at - 1 : at;
    things.splice(first, 2, unionOf(things[first]!, things[first + 1]!));
    at = first - 1;
  }
  return things;
}
