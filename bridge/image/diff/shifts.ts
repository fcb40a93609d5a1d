import { grow, overlapOf, unionOf } from "../pixels/box.ts";
import { changeAt } from "../pixels/diff.ts";
import type { PixelBox, Raster } from "../pixels/raster.ts";
import type { Column } from "./align.ts";
import type { Change, Pair } from "./change.ts";

/** What an alignment itself says. */
export interface Shifts {
  changes: Change[];
  /** Content that a shift pushed past the bottom of a viewport, in the first picture. */
  leftView?: PixelBox;
  /** Content that a shift pulled into it, in the second. There is nothing to compare it with. */
  enteredView?: PixelBox;
}

/** Names the gaps between bands, and the bands that moved. Empty space is never a change. */
export function describeShifts(pair: Pair, columns: Column[]): Shifts {
  const { before, after, tolerance } = pair;
  const shifts: Shifts = { changes: [] };
  const add = (change: Change) => addJoined(shifts.changes, change);

  for (const { left, right, bands } of columns) {
    let [y, from] = [0, 0];
    const end = { top: after.height, bottom: after.height, dy: after.height - before.height };
    for (const band of [...bands, end]) {
      const { top, bottom, dy } = band;
      const inserted = contentOf(after, [left, y, right, top], tolerance);
      const removed = contentOf(before, [left, from, right, top - dy], tolerance);
      if (band === end && dy === 0) {
        if (inserted) shifts.enteredView = unionOf(inserted, shifts.enteredView ?? inserted);
        if (removed) shifts.leftView = unionOf(removed, shifts.leftView ?? removed);
        break;
      }
      if (inserted)
        add({ kind: "inserted", box: inserted, boxBefore: seam(inserted, from, before) });
      if (removed) add({ kind: "removed", box: seam(removed, y, after), boxBefore: removed });
      const box = dy !== 0 && edgesOf(after, [left, top, right, bottom], tolerance);
      if (box) {
        const boxBefore: PixelBox = [box[0], box[1] - dy, box[2], box[3] - dy];
        add({ kind: "moved", box, boxBefore, dx: 0, dy });
      }
      [y, from] = [bottom, bottom - dy];
    }
  }
  for (const change of [besideOf(after, before, pair), besideOf(before, after, pair)]) {
    if (change) shifts.changes.push(change);
  }
  return shifts;
}

function seam([left, , right]: PixelBox, y: number, { height }: Raster): PixelBox {
  const top = Math.min(y, height - 1);
  return [left, top, right, top + 1];
}

/** One thing that spans two columns is one change. */
function addJoined(changes: Change[], change: Change): void {
  const place = ({ kind, box, boxBefore }: Change) => (kind === "removed" ? boxBefore : box);
  const reach = change.kind === "moved" ? 64 : 16;
  const index = changes.findIndex(
    (other) =>
      other.kind === change.kind &&
      other.dy === change.dy &&
      overlapOf(grow(place(other), reach, 0), place(change)) > 0,
  );
  if (index < 0) return void changes.push(change);
  const { box, boxBefore } = changes.splice(index, 1)[0]!;
  const boxes = { box: unionOf(box, change.box), boxBefore: unionOf(boxBefore, change.boxBefore) };
  addJoined(changes, { ...change, ...boxes });
}

/** The bounds of what the rows of a gap hold that is not the row above or below them, drawn out. */
function contentOf(raster: Raster, box: PixelBox, tolerance: number): PixelBox | undefined {
  const { data, width, height } = raster;
  const rows = [box[1] - 1, box[3]].filter((y) => y >= 0 && y < height);
  const [above = 0, below = above] = rows;
  const differs = (x: number, y: number, row: number) =>
    changeAt(data, (y * width + x) * 3, data, (row * width + x) * 3) > tolerance;
  const hasEdge = edgesOf(
    raster,
    [box[0], box[1], box[2], Math.min(box[3] + 1, height)],
    tolerance,
  );
  return hasEdge && boundsOf(box, (x, y) => differs(x, y, above) && differs(x, y, below));
}

/** The bounds of all that a move up or down would show in: pixels unlike the one above. */
function edgesOf({ data, width }: Raster, box: PixelBox, tolerance: number) {
  return boundsOf([box[0], Math.max(box[1], 1), box[2], box[3]], (x, y) => {
    const at = (y * width + x) * 3;
    return changeAt(data, at, data, at - width * 3) > tolerance;
  });
}

/** What the wider picture holds past the other's right edge. */
function besideOf(wide: Raster, narrow: Raster, { after, tolerance }: Pair): Change | undefined {
  const { data, width, height } = wide;
  const found = boundsOf([narrow.width, 0, width, height], (x, y) => {
    const row = y * width;
    return changeAt(data, (row + x) * 3, data, (row + narrow.width - 1) * 3) > tolerance;
  });
  if (!found) return undefined;
  const edge: PixelBox = [narrow.width - 1, 0, narrow.width, narrow.height];
  return wide === after
    ? { kind: "inserted", box: found, boxBefore: edge }
    : { kind: "removed", box: edge, boxBefore: found };
}

/** The bounds of the pixels in `box` that pass `test`, found from the outside in. */
function boundsOf(
  [left, top, right, bottom]: PixelBox,
  test: (x: number, y: number) => boolean,
): PixelBox | undefined {
  function any(x0: number, y0: number, x1: number, y1: number) {
    for (let y = y0; y < y1; y++) for (let x = x0; x < x1; x++) if (test(x, y)) return true;
    return false;
  }
  while (top < bottom && !any(left, top, right, top + 1)) top++;
  if (top >= bottom) return undefined;
  while (!any(left, bottom - 1, right, bottom)) bottom--;
  while (!any(left, top, left + 1, bottom)) left++;
  while (!any(right - 1, top, right, bottom)) right--;
  return [left, top, right, bottom];
}
