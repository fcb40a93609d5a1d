import { grow, heightOf, iou, widthOf } from "./box.ts";
import { distance, rgbAt } from "./color.ts";
import { palette } from "./palette.ts";
import { clampBox, type PixelBox, type Raster } from "./raster.ts";
import { findRegions } from "./regions.ts";

export interface Fit {
  box: PixelBox;
  /** The most used colour inside `box`. */
  color: string;
  /** False when `box` is the given one, left alone; `reason` then says why. */
  fitted: boolean;
  reason: string;
}

/** Snaps a rough box to the edges of the thing that it most likely means. */
export function fitBox(raster: Raster, rough: PixelBox): Fit {
  const given = clampBox(raster, rough);
  const window = clampBox(raster, grow(given, widthOf(given) / 2 + 4, heightOf(given) / 2 + 4));
  const { regions } = findRegions({ box: window, limit: 200 }, (y, runs) => {
    for (let x = window[0] + 1; y > 0 && x < window[2]; x++) {
      const color = rgbAt(raster, x, y);
      const step = Math.max(
        distance(color, rgbAt(raster, x - 1, y)),
        distance(color, rgbAt(raster, x, y - 1)),
      );
      if (step > 12) runs.add(x, x + 1);
    }
  });
  const best = regions
    .map(({ box }): PixelBox => [box[0], box[1], box[2] - 1, box[3] - 1])
    .filter((box) => iou(box, given) >= 0.45)
    .sort((a, b) => iou(b, given) - iou(a, given))[0];
  const box = best ?? given;
  return {
    box,
    color: palette(raster, { region: box })[0]!.hex,
    fitted: best !== undefined,
    reason: best ? "Fitted to an outline." : "No clear edges lie near the box.",
  };
}
