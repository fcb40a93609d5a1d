import type { PixelBox, Raster } from "../pixels/raster.ts";
import { openRaster, toRaster } from "./sharp.ts";
import type { Size } from "./sight.ts";

export function sizeOf([left, top, right, bottom]: PixelBox): Size {
  return { width: right - left, height: bottom - top };
}

/** The part of a picture inside `box`, at `size`. */
export async function resample(raster: Raster, box: PixelBox, size: Size): Promise<Raster> {
  const part = sizeOf(box);
  const same = (a: Size, b: Size) => a.width === b.width && a.height === b.height;
  if (same(part, raster) && same(part, size)) return raster;
  const image = (await openRaster(raster)).extract({ left: box[0], top: box[1], ...part });
  return toRaster(image.resize(size.width, size.height, { fit: "fill" }));
}
