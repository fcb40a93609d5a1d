import { heightOf, iou, widthOf } from "../../bridge/image/pixels/box.ts";
import { clampBox, type PixelBox, type Raster } from "../../bridge/image/pixels/raster.ts";
import type { Random } from "./random.ts";

/** A simulated rough box: `box` moved and scaled at random until their IoU is 0.5-0.8. */
export function shift(random: Random, raster: Raster, box: PixelBox): PixelBox {
  const axis = (from: number, size: number) => {
    const centre = from + size * (0.5 + random.between(-0.25, 0.25));
    const half = (size * Math.exp(random.between(-0.35, 0.35))) / 2;
    return [centre - half, centre + half] as const;
  };
  for (;;) {
    const [[left, right], [top, bottom]] = [
      axis(box[0], widthOf(box)),
      axis(box[1], heightOf(box)),
    ];
    const rough = clampBox(raster, [left, top, right, bottom]);
    if (iou(rough, box) >= 0.5 && iou(rough, box) <= 0.8) return rough;
  }
}
