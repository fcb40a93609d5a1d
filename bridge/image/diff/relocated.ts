import { heightOf, widthOf } from "../pixels/box.ts";
import { distance, rgbAt } from "../pixels/color.ts";
import type { Change, Pair } from "./change.ts";

/** What was removed in one place and inserted in another, pixel for pixel, has moved. */
export function joinRelocated<Each extends Change>(pair: Pair, changes: Each[]): Each[] {
  const left = new Set(changes);
  for (const gone of changes.filter(({ kind }) => kind === "removed")) {
    const come = [...left].find(
      (change) => change.kind === "inserted" && isCopy(pair, gone, change),
    );
    if (!come) continue;
    left.delete(gone);
    left.delete(come);
    const { boxBefore } = gone;
    const [dx, dy] = [come.box[0] - boxBefore[0], come.box[1] - boxBefore[1]];
    left.add({ ...come, kind: "moved", boxBefore, dx, dy });
  }
  return [...left];
}

function isCopy({ before, after, tolerance }: Pair, { boxBefore }: Change, { box }: Change) {
  if (widthOf(box) !== widthOf(boxBefore) || heightOf(box) !== heightOf(boxBefore)) return false;
  for (let y = 0; y < heightOf(box); y++) {
    for (let x = 0; x < widthOf(box); x++) {
      const was = rgbAt(before, boxBefore[0] + x, boxBefore[1] + y);
      if (distance(was, rgbAt(after, box[0] + x, box[1] + y)) > tolerance) return false;
    }
  }
  return true;
}
