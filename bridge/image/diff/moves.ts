import { areaOf, gapOf, heightOf, moveBox, unionOf, widthOf } from "../pixels/box.ts";
import { distance, rgbAt, type Rgb } from "../pixels/color.ts";
import type { PixelBox } from "../pixels/raster.ts";
import { eachSample, groundOf } from "../pixels/samples.ts";
import type { Change, Offset, Pair } from "./change.ts";
import { looksSame } from "./noise.ts";

/** A changed area, with some of its changed pixels as a quick test of an offset. */
interface Place {
  box: PixelBox;
  ground: Rgb;
  points: [x: number, y: number][];
  /** The most that an offset may leave different at the points. */
  allowed: number;
}

/** Any way nearby, and further along each axis. Nearest first, since rows of things repeat. */
const anyOffset: Offset[] = [];
for (let dy = -400; dy <= 400; dy++) {
  const reach = dy === 0 ? 400 : Math.abs(dy) <= 24 ? 24 : 0;
  for (let dx = 0 - reach; dx <= reach; dx++) if (dx || dy) anyOffset.push({ dx, dy });
}
anyOffset.sort((a, b) => Math.hypot(a.dx, a.dy) - Math.hypot(b.dx, b.dy));

/** Finds the changed areas that are one thing in its old place and its new, and returns the rest. */
export function findMoves(pair: Pair, boxes: PixelBox[], offsets = anyOffset) {
  const left = new Set(boxes.map((box) => placeOf(pair, box)));
  const moves: Change[] = [];
  for (const seed of left) {
    const offset = bestOffset(pair, seed, offsets);
    if (!offset) continue;
    // A button that moves a little changes only at its label and at two of its edges.
    const others = [...left]
      .filter((place) => place !== seed && misfit(pair, place, offset, place.allowed) < Infinity)
      .sort((a, b) => gapOf(a.box, seed.box) - gapOf(b.box, seed.box));
    const members = [seed];
    let whole = seed.box;
    for (const place of others) {
      const wider = unionOf(whole, place.box);
      if (!arrived(pair, wider, offset)) continue;
      members.push(place);
      whole = wider;
    }
    const box = destinationOf(whole, offset);
    const isRigid = box && (members.length > 1 || arrived(pair, whole, offset));
    if (!isRigid || !keepsInk(pair, members)) continue;
    moves.push({ kind: "moved", box, boxBefore: moveBox(box, -offset.dx, -offset.dy), ...offset });
    for (const member of members) left.delete(member);
  }
  return { moves, rest: [...left].map(({ box }) => box) };
}

function placeOf({ before, after, tolerance }: Pair, box: PixelBox): Place {
  const changed: Place["points"] = [];
  const changeOf = (x: number, y: number) => distance(rgbAt(before, x, y), rgbAt(after, x, y));
  eachSample(box, (x, y) => changeOf(x, y) > tolerance && changed.push([x, y]));
  const points = Array.from(
    { length: Math.min(changed.length, 32) },
    (_, index) => changed[Math.floor(((index * 0.618034) % 1) * changed.length)]!,
  );
  const allowed = 0.7 * points.reduce((sum, [x, y]) => sum + changeOf(x, y), 0);
  return { box, ground: groundOf(after, box), points, allowed };
}

function bestOffset(pair: Pair, place: Place, offsets: Offset[]): Offset | undefined {
  let best;
  for (let index = 0, limit = place.allowed; index < offsets.length && limit > 0; index++) {
    const cost = misfit(pair, place, offsets[index]!, limit);
    if (cost < limit) [best, limit] = [offsets[index], cost * 0.8];
  }
  return best;
}

/** What is there now must have come from `offset` back, and what was there have gone as far on. */
function misfit(pair: Pair, { points, ground }: Place, { dx, dy }: Offset, limit: number): number {
  const { before, after } = pair;
  let cost = 0;
  for (const [x, y] of points) {
    const [was, is] = [rgbAt(before, x, y), rgbAt(after, x, y)];
    if (is !== ground) cost += distance(is, colorOr(before, x - dx, y - dy, ground));
    if (was !== ground) cost += distance(was, colorOr(after, x + dx, y + dy, ground));
    if (cost > limit) return Infinity;
  }
  return cost;
}

function colorOr(raster: Pair["after"], x: number, y: number, outside: Rgb): Rgb {
  return x < 0 || y < 0 || x >= raster.width || y >= raster.height ? outside : rgbAt(raster, x, y);
}

/** The new place of a thing whose old and new places together span `whole`. */
function destinationOf(whole: PixelBox, { dx, dy }: Offset): PixelBox | undefined {
  const box: PixelBox = [
    whole[0] + Math.max(dx, 0),
    whole[1] + Math.max(dy, 0),
    whole[2] + Math.min(dx, 0),
    whole[3] + Math.min(dy, 0),
  ];
  return widthOf(box) > 0 && heightOf(box) > 0 ? box : undefined;
}

function arrived(pair: Pair, whole: PixelBox, offset: Offset): boolean {
  const box = destinationOf(whole, offset);
  return !box || looksSame(pair, box, offset);
}

/** The end of a bar that grew has moved too, but a move takes away as much as it adds. */
function keepsInk({ before, after }: Pair, members: Place[]): boolean {
  let [net, moved] = [0, 0];
  for (const { box } of members) {
    const weight = Math.ceil(areaOf(box) / 40_000);
    eachSample(box, (x, y) => {
      const [was, is] = [rgbAt(before, x, y), rgbAt(after, x, y)];
      net += Math.sign(is - was) * distance(was, is) * weight;
      moved += distance(was, is) * weight;
    });
  }
  return Math.abs(net) <= moved / 4;
}
