import { describeChange, type Change } from "../../image/diff/change.ts";
import { changesBetween, toleranceFor } from "../../image/diff/changes.ts";
import { heatMap } from "../../image/diff/heat-map.ts";
import { scaleBox } from "../../image/diff/ratios.ts";
import { encodePng } from "../../image/io/encode.ts";
import type { PixelBox } from "../../image/pixels/raster.ts";
import type { Measurement } from "./measurement.ts";
import {
  boxInPixels,
  describeBox,
  describeRegion,
  share,
  type DescribedBox,
  type DescribedRegion,
} from "./units.ts";

/** `box_px` is in the second image, or for a removal in the first. */
export interface DescribedChange extends DescribedBox, Omit<Change, "box" | "boxBefore"> {
  before_box_px: PixelBox;
  after_box_px: PixelBox;
}

export interface DiffOutput {
  change_count: number;
  changes: DescribedChange[];
  /** Places that differ only in anti-aliasing or rounding. */
  noise_count: number;
  left_view_px?: PixelBox;
  entered_view_px?: PixelBox;
  path?: string;
  /** What differs once the images are aligned. */
  region_count: number;
  regions: DescribedRegion[];
  /** The rest compares pixel against pixel, with nothing aligned. */
  w: number;
  h: number;
  same_size: boolean;
  pixel_ratio?: number;
  tol: number;
  maxDiff: number;
  changedCells: number;
  totalCells: number;
  biggest: (DescribedRegion & { column: number; row: number }) | null;
  changed_pixels: number;
  changed_ratio: number;
}

export const diff: Measurement<DiffOutput> = {
  images: 2,
  takes: ["grid", "tol", "ignore", "explain", "out"],
  async run(options, { sources, signal, warn, write }, before, after) {
    const { grid, explain, out, tol = toleranceFor(sources) } = options;
    const ignore = options.ignore?.map((box) => boxInPixels("ignore", box, options, after));
    const settings = { tolerance: tol, grid, ignore, explain, signal };
    const found = await changesBetween(before, after, settings);
    const { plain, ratio } = found;
    found.warnings.forEach(warn);
    const whole = ratio ? after : plain;
    const inWhole = (box: PixelBox) => scaleBox(box, whole.width / plain.width, whole);
    return {
      change_count: found.changeCount,
      changes: found.changes.map((change) => {
        const { box_px, ...facts } = describeChange(change);
        const box = describeBox(box_px, change.kind === "removed" ? before : after);
        return { ...facts, ...box, before_box_px: change.boxBefore, after_box_px: change.box };
      }),
      noise_count: found.noiseCount,
      left_view_px: found.leftView,
      entered_view_px: found.enteredView,
      ...(out && { path: await write(await encodePng(heatMap(found.aligned, found.added))) }),
      region_count: found.regionCount,
      regions: found.regions.slice(0, 100).map((region) => describeRegion(region, whole)),
      w: whole.width,
      h: whole.height,
      same_size: plain.sameSize && !ratio,
      pixel_ratio: ratio && share(ratio),
      tol,
      maxDiff: plain.maxDiff,
      changedCells: plain.changedCells,
      totalCells: plain.totalCells,
      biggest: plain.biggest && {
        column: plain.biggest.column,
        row: plain.biggest.row,
        ...describeRegion({ ...plain.biggest, box: inWhole(plain.biggest.box) }, whole),
      },
      changed_pixels: plain.changedPixels,
      changed_ratio: share(plain.changedRatio),
    };
  },
};
