import { contains, gapOf, grow, heightOf, unionOf, widthOf } from "../pixels/box.ts";
import { distance } from "../pixels/color.ts";
import { clampBox, type PixelBox, type Raster } from "../pixels/raster.ts";
import { spreadOf } from "../pixels/samples.ts";
import type { Change, Pair } from "./change.ts";
import { findMoves } from "./moves.ts";
import { findPushes } from "./pushes.ts";
import { changesOnFill, findRecoloring, type Recoloring } from "./recolor.ts";

/** A change in place, and its colours if they are all that changed. */
export interface Edit extends Change {
  recoloring?: Recoloring;
}

/** Names the changed areas of an aligned pair. Both boxes of an edit are in the aligned pictures. */
export function findEdits(pair: Pair, boxes: PixelBox[]): Edit[] {
  const { moves, rest: unmoved } = findMoves(pair, boxes);
  const named = unmoved.map((box) => nameEdit(pair, box));
  const reshaped = named.filter(({ recoloring }) => !recoloring);
  const { changes: pushes, rest } = findPushes(
    pair,
    reshaped.map(({ box }) => box),
  );
  const recolored = named.filter(({ recoloring }) => recoloring);
  const onFills = recolored
    .flatMap(({ box, recoloring }) =>
      recoloring?.isFill ? changesOnFill(pair, box, recoloring) : [],
    )
    .filter((box) => !boxes.some((other) => contains(other, box) && isNear(other, box)))
    .filter((box) => !moves.some((move) => contains(unionOf(move.box, move.boxBefore), box)))
    .map((box) => nameEdit(pair, box));
  const inPlace = [...recolored, ...reshaped.filter(({ box }) => rest.includes(box)), ...onFills];
  return [...joinParts(inPlace), ...pushes, ...moves];
}

/** Whether two boxes are of about one size. */
function isNear(outer: PixelBox, inner: PixelBox): boolean {
  return widthOf(outer) - widthOf(inner) <= 8 && heightOf(outer) - heightOf(inner) <= 8;
}

function nameEdit(pair: Pair, box: PixelBox): Edit {
  // With room to each side, so that a letter added to a word is a change of the word.
  const around = clampBox(pair.after, grow(box, 4, 1));
  const isEmpty = (raster: Raster) => spreadOf(raster, around) <= pair.tolerance;
  const [wasEmpty, isNowEmpty] = [isEmpty(pair.before), isEmpty(pair.after)];
  if (wasEmpty !== isNowEmpty) {
    return { kind: wasEmpty ? "inserted" : "removed", box, boxBefore: box };
  }
  return { kind: "changed", box, boxBefore: box, recoloring: findRecoloring(pair, box) };
}

/** The words of a line, the lines of a paragraph and all that is inside a new box are one edit. */
function joinParts(edits: Edit[]): Edit[] {
  const joined: Edit[] = [];
  for (let edit of edits) {
    for (let index = joined.length - 1; index >= 0; index--) {
      const other = joined[index]!;
      if (!belongTogether(other, edit)) continue;
      const box = unionOf(other.box, edit.box);
      edit = { ...other, kind: other.kind === edit.kind ? edit.kind : "changed", box, boxBefore: box };
      joined.splice(index, 1);
      index = joined.length;
    }
    joined.push(edit);
  }
  return joined;
}

function belongTogether(a: Edit, b: Edit): boolean {
  const gap = gapOf(a.box, b.box);
  const [low, high] = [heightOf(a.box), heightOf(b.box)].sort((x, y) => x - y);
  if (a.recoloring || b.recoloring) {
    if (!a.recoloring || !b.recoloring || gap > Math.min(high! * 1.5, 48)) return false;
    const { from, to } = a.recoloring;
    return Math.max(distance(from, b.recoloring.from), distance(to, b.recoloring.to)) <= 12;
  }
  if (a.kind === b.kind && a.kind !== "changed") return gap <= Math.min(high! * 1.5, 32);
  const shared = Math.min(a.box[3], b.box[3]) - Math.max(a.box[1], b.box[1]);
  return shared >= low! * 0.6 && high! <= 100 && gap <= Math.min(high! * 1.2, 40);
}
