import type { FlatRaster } from "../io/transparency.ts";
import { changeAt } from "../pixels/diff.ts";
import type { Raster } from "../pixels/raster.ts";

/** A picture's opacity, laid out like a raster of one channel. */
export function opacityOf({ alpha, width, height }: FlatRaster): Raster {
  return { data: alpha ?? new Uint8Array(width * height).fill(255), width, height };
}

/**
 * White on a white ground looks like no pixel at all. Where only opacity tells two pictures apart,
 * this makes `before` differ from `after` by as much, so that comparing colours finds it.
 */
export function showOpacity(before: Raster, after: Raster, opacity: Raster[], tolerance: number) {
  const [was, is] = [opacity[0]!.data, opacity[1]!.data];
  for (let y = 0; y < Math.min(before.height, after.height); y++) {
    for (let x = 0; x < Math.min(before.width, after.width); x++) {
      const [from, to] = [y * before.width + x, y * after.width + x];
      const step = Math.abs(was[from]! - is[to]!);
      if (step === 0) continue;
      const shown = changeAt(before.data, from * 3, after.data, to * 3);
      if (shown > tolerance || shown >= step) continue;
      const red = after.data[to * 3]!;
      before.data[from * 3] = red > 127 ? Math.max(red - step, 0) : Math.min(red + step, 255);
    }
  }
}
