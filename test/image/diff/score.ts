import type { Change } from "../../../bridge/image/diff/change.ts";
import { areaOf, grow, overlapOf } from "../../../bridge/image/pixels/box.ts";
import { distance, fromHex } from "../../../bridge/image/pixels/color.ts";
import type { TrueEdit, Truth } from "./edited-pair.ts";

/**
 * An edit is found by a change that lies mostly in its box, and named rightly if the kind is its
 * own and the words, colours (within 8 levels) or distance (within rounding) are too. A change is
 * false unless it finds an edit, or is a move that some element there has made.
 */
export function score(changes: Change[], { edits, displaced }: Truth) {
  const missed = edits.filter((edit) => !changes.some((change) => finds(change, edit)));
  const misnamed = edits.filter(
    (edit) => !changes.some((change) => finds(change, edit) && names(change, edit)),
  );
  const isRealMove = (change: Change) =>
    displaced.some((each) => overlapOf(each.box, change.box) > 0 && sameShift(change, each));
  const invented = changes.filter((change) =>
    change.kind === "moved" ? !isRealMove(change) : !edits.some((edit) => finds(change, edit)),
  );
  return { missed, misnamed, invented };
}

function finds(change: Change, edit: TrueEdit): boolean {
  if (change.kind === "moved" && edit.kind !== "moved") return false;
  const box = edit.kind === "removed" ? change.boxBefore : change.box;
  // A shorter text leaves the end of the longer one outside its box, and a card has a shadow.
  return (
    overlapOf(box, grow(edit.box, 48, 12)) >= areaOf(box) * 0.7 && overlapOf(box, edit.box) > 0
  );
}

function names(change: Change, edit: TrueEdit): boolean {
  if (change.kind !== edit.kind) return false;
  if (edit.kind === "moved") return sameShift(change, edit);
  const sides = ["before", "after"] as const;
  if (edit.kind === "text") return sides.every((side) => change[side] === edit[side]);
  if (edit.kind !== "color") return true;
  return sides.every((side) => distance(fromHex(change[side]!), fromHex(edit[side]!)) <= 8);
}

function sameShift(change: Change, { dx = 0, dy = 0 }): boolean {
  return (
    change.kind === "moved" && Math.abs(change.dx! - dx) <= 1 && Math.abs(change.dy! - dy) <= 1
  );
}
