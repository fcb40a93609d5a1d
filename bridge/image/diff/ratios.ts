import type { Size } from "../io/sight.ts";
import type { FlatRaster } from "../io/transparency.ts";
import { areaOf } from "../pixels/box.ts";
import { clampBox, type PixelBox } from "../pixels/raster.ts";
import { compare, type Compared, type Settings } from "./compare.ts";
import { opacityOf } from "./opacity.ts";
import { shrink } from "./shrink.ts";

/** Its boxes are in the pictures as given. `plain`, `aligned` and `added` are at the smaller one's scale. */
export interface AtAnyRatio extends Compared {
  /** How many times wider the second picture draws the page, if that is not 1. */
  ratio?: number;
}

/**
 * A picture of another width shows either a wider window or the same page at another pixel ratio.
 * Their sizes cannot tell which (1280×720 and 1920×1080), so both are tried.
 */
export function compareAtAnyRatio(
  before: FlatRaster,
  after: FlatRaster,
  settings: Omit<Settings, "isRescaled">,
): AtAnyRatio {
  const ratio = after.width / before.width;
  const asGiven = () => compare(before, after, { ...settings, isRescaled: false });
  if (Math.max(ratio, 1 / ratio) < 1.09 || Math.min(before.width, after.width) < 16)
    return asGiven();

  const [timesBefore, timesAfter] = [Math.max(1 / ratio, 1), Math.max(ratio, 1)];
  const [was, is] = [smaller(before, timesBefore), smaller(after, timesAfter)];
  const ignore = settings.ignore.map((box) => scaleBox(box, 1 / timesAfter, is));
  const found = compare(was, is, { ...settings, ignore, isRescaled: true });
  const unscaled = asGiven();
  if (2 * unexplained(found) >= unexplained(unscaled)) return unscaled;

  const inBefore = (box: PixelBox) => scaleBox(box, timesBefore, before);
  const inAfter = (box: PixelBox) => scaleBox(box, timesAfter, after);
  return {
    ...found,
    ratio,
    regions: found.regions.map(({ box, count }) => ({ box: inAfter(box), count })),
    changes: found.changes.map(({ box, boxBefore, dx, dy, ...change }) => ({
      ...change,
      box: inAfter(box),
      boxBefore: inBefore(boxBefore),
      ...(change.kind === "moved" && {
        dx: Math.round(dx! * timesAfter),
        dy: Math.round(dy! * timesAfter),
      }),
    })),
    leftView: found.leftView && inBefore(found.leftView),
    enteredView: found.enteredView && inAfter(found.enteredView),
  };
}

function smaller(raster: FlatRaster, times: number): FlatRaster {
  if (times === 1) return raster;
  const alpha = raster.alpha && shrink(opacityOf(raster), times, 1).data;
  return { ...shrink(raster, times), alpha };
}

export function scaleBox(
  [left, top, right, bottom]: PixelBox,
  times: number,
  within: Size,
): PixelBox {
  const [down, up] = [
    (at: number) => Math.floor(at * times),
    (at: number) => Math.ceil(at * times),
  ];
  return clampBox(within, [down(left), down(top), up(right), up(bottom)]);
}

/** About how many pixels have no counterpart. A new fill says nothing against a scale. */
function unexplained({ changes }: Compared): number {
  return changes
    .filter(({ kind, recoloring }) => kind !== "moved" && !recoloring)
    .reduce((sum, { box, boxBefore }) => sum + Math.max(areaOf(box), areaOf(boxBefore)), 0);
}
