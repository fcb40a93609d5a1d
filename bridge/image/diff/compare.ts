import type { FlatRaster } from "../io/transparency.ts";
import { areaOf, contains, grow, heightOf, moveBox, widthOf } from "../pixels/box.ts";
import { diff, type Diff } from "../pixels/diff.ts";
import type { PixelBox, Raster } from "../pixels/raster.ts";
import type { Region } from "../pixels/regions.ts";
import { align, unmoved, type Column } from "./align.ts";
import type { Pair } from "./change.ts";
import { findEdits, type Edit } from "./edits.ts";
import { isNoise } from "./noise.ts";
import { opacityOf, showOpacity } from "./opacity.ts";
import { joinRelocated } from "./relocated.ts";
import { forgiveRounding } from "./rounding.ts";
import { describeShifts, type Shifts } from "./shifts.ts";
import { copyBox, shiftAt, warp } from "./warp.ts";

export interface Settings {
  tolerance: number;
  /** Boxes in the second picture. */
  ignore: PixelBox[];
  grid?: [columns: number, rows: number];
  isRescaled: boolean;
}

export interface Compared extends Omit<Shifts, "changes"> {
  /** Pixel against pixel, with nothing aligned. */
  plain: Diff;
  /** The first picture with its rows where the second has them, and the second. */
  aligned: Pair;
  /** The boxes of `aligned` that the first picture has no rows for. */
  added: PixelBox[];
  /** What still differs once they are aligned, largest first. */
  regions: Region[];
  regionCount: number;
  /** Most important first. */
  changes: Edit[];
  changeCount: number;
  noiseCount: number;
}

/** Regions that are tested for noise, and of the rest, those that are named. Others are counted. */
const [mostTested, mostNamed] = [5000, 150];

/** Aligns two pictures, and names what differs. */
export function compare(before: FlatRaster, after: FlatRaster, settings: Settings): Compared {
  const { tolerance, ignore, grid, isRescaled } = settings;
  const regionsOf = (a: Raster) => diff(a, after, { tolerance, grid, limit: mostTested });
  const isPlain = ignore.length === 0 && !before.alpha && !after.alpha;
  const inPlace = isPlain ? before : comparable(before, after, settings);
  const plain = regionsOf(inPlace);
  const pictures = { before, after, tolerance, isRescaled };
  const columns = columnsOf(pictures, plain);

  const isShifted = columns.some(({ bands }) => bands.some(({ dy }) => dy !== 0));
  const isWarped = isShifted || !plain.sameSize;
  const warped = isWarped ? warp(before, after, columns, ignore) : inPlace;
  if (isWarped && (before.alpha || after.alpha)) {
    const opacity = opacityOf(after);
    const moved = warp(opacityOf(before), opacity, columns, ignore, 1);
    showOpacity(warped, after, [moved, opacity], tolerance);
  }
  const aligned = { ...pictures, before: warped };
  let found = isWarped ? regionsOf(warped) : plain;
  const shifted = found.regions.map(({ box }) => box).filter((box) => shiftAt(columns, box) !== 0);
  const rounded = forgiveRounding(aligned, shifted.slice(0, 1000));
  if (rounded > 0) found = regionsOf(warped);

  const regions = found.regions.filter(({ box }) => !isNoise(aligned, box));
  const noise = found.regions.length - regions.length;
  const named = regions.slice(0, mostNamed).map(({ box }) => box);
  const edits = findEdits(aligned, named).map((edit) => withShift(edit, columns));
  const { changes: shifts, ...view } = describeShifts(pictures, isWarped ? columns : []);
  // A band that is one thing, which also moved sideways, is one move.
  const known = edits.flatMap(({ kind, box }) => (kind === "moved" ? [grow(box, 2)] : []));
  const wanted = shifts.filter(({ kind, box }) =>
    [...ignore, ...(kind === "moved" ? known : [])].every((other) => !contains(other, box)),
  );
  const changes = joinRelocated(pictures, [...wanted, ...edits]).sort(byImportance);
  const added = wanted.filter(({ kind }) => kind === "inserted").map(({ box }) => box);
  return {
    plain,
    aligned,
    added,
    regions: [...added.map((box) => ({ box, count: areaOf(box) })), ...regions].sort(
      (a, b) => b.count - a.count,
    ),
    regionCount: found.regionCount - noise + added.length,
    changes,
    changeCount: changes.length + found.regionCount - noise - named.length,
    noiseCount: noise + rounded,
    ...view,
  };
}

/** A copy of `before` that differs where only opacity does, and not where it is to be ignored. */
function comparable(before: FlatRaster, after: FlatRaster, { tolerance, ignore }: Settings) {
  const copy = { ...before, data: Uint8Array.prototype.slice.call(before.data) };
  if (before.alpha || after.alpha) {
    showOpacity(copy, after, [opacityOf(before), opacityOf(after)], tolerance);
  }
  for (const box of ignore) copyBox(after, copy, box);
  return copy;
}

/** Only the columns in which something differs are aligned, which is quick for one small change. */
function columnsOf(pair: Pair, plain: Diff): Column[] {
  const { before, after } = pair;
  if (plain.regions.length === 0) return [];
  const width = Math.min(before.width, after.width);
  const isPartial = plain.sameSize && plain.regions.length === plain.regionCount;
  const left = isPartial ? Math.min(...plain.regions.map(({ box }) => box[0])) : 0;
  const right = isPartial ? Math.max(...plain.regions.map(({ box }) => box[2])) : width;
  const bands = unmoved(before, after);
  const columns = align(pair, left, right);
  return [{ left: 0, right: left, bands }, ...columns, { left: right, right: width, bands }];
}

/** Takes an edit's first box from the aligned picture back to the first picture itself. */
function withShift(edit: Edit, columns: Column[]): Edit {
  const dy = shiftAt(columns, edit.boxBefore);
  const total = edit.kind === "moved" && { dy: edit.dy! + dy };
  return { ...edit, boxBefore: moveBox(edit.boxBefore, 0, -dy), ...total };
}

/** A move loses nothing, and is most often the result of another change. */
function byImportance(a: Edit, b: Edit): number {
  const size = ({ box, boxBefore }: Edit) => Math.max(areaOf(box), areaOf(boxBefore));
  const isSpeck = ({ box, boxBefore }: Edit) =>
    Math.max(widthOf(box), heightOf(box), widthOf(boxBefore), heightOf(boxBefore)) < 3;
  const rank = (edit: Edit) => (isSpeck(edit) ? 2 : edit.kind === "moved" ? 1 : 0);
  return rank(a) - rank(b) || size(b) - size(a);
}
