import { areaOf, contains, gapOf, grow, heightOf, unionOf } from "../pixels/box.ts";
import { distance } from "../pixels/color.ts";
import { clampBox, type PixelBox, type Raster } from "../pixels/raster.ts";
import { spreadOf } from "../pixels/samples.ts";
import type { Change, Pair } from "./change.ts";
import { findMoves } from "./moves.ts";
import { findPushes } from "./pushes.ts";
import { changesOnFill, fitsFill, findRecoloring, type Recoloring } from "./recolor.ts";

/** A change in place, and its colours if they are all that changed. */
export interface Edit extends Change {
  recoloring?: Recoloring;
}

/** Names the changed areas of an aligned pair. Both boxes of an edit are in the aligned pictures. */
export function findEdits(pair: Pair, boxes: PixelBox[]): Edit[] {
  const all = boxes.map((box) => nameEdit(pair, box));
  const isOnlyColor = (box: PixelBox) => all[boxes.indexOf(box)]!.recoloring !== undefined;
  const { changes: pushes, rest: unpushed } = findPushes(
    pair,
    boxes.filter((box) => !isOnlyColor(box)),
  );
  const { moves, rest } = findMoves(
    pair,
    boxes.filter((box) => isOnlyColor(box) || unpushed.includes(box)),
  );
  const isByMove = (box: PixelBox) =>
    moves.some((move) => contains(grow(unionOf(move.box, move.boxBefore), 2), box));
  const inPlace = all
    .filter(({ box }) => rest.includes(box) && (areaOf(box) > 4 || !isByMove(box)))
    .map((edit, _, others) => asPartOfFill(pair, edit, others));
  const onFills = inPlace
    .flatMap(({ box, recoloring }) =>
      recoloring?.isFill ? changesOnFill(pair, box, recoloring) : [],
    )
    .filter((box) => !isByMove(box) && !boxes.some((other) => isAbout(other, box)))
    .map((box) => nameEdit(pair, box));
  return [...joinParts([...inPlace, ...onFills]), ...pushes, ...moves];
}

/** Under a shadow or at a round corner, a new fill changes scraps that have no shape to tell by. */
function asPartOfFill(pair: Pair, edit: Edit, all: Edit[]): Edit {
  if (edit.recoloring) return edit;
  const fill = all.find(
    ({ box, recoloring }) =>
      recoloring?.isFill && gapOf(box, edit.box) <= 48 && fitsFill(pair, edit.box, recoloring),
  );
  return fill ? { ...edit, kind: "changed", recoloring: fill.recoloring } : edit;
}

function isAbout(outer: PixelBox, inner: PixelBox): boolean {
  return contains(outer, inner) && contains(grow(inner, 4), outer);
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
      edit = {
        ...other,
        kind: other.kind === edit.kind ? edit.kind : "changed",
        box,
        boxBefore: box,
      };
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
