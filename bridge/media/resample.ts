import type { PixelBox, Raster } from "../pixels/raster.ts";
import { openRaster, toRaster } from "./sharp.ts";
import type { Size } from "./sight.ts";

export function wholeBox({ width, height }: Size): PixelBox {
  return [0, 0, width, height];
}

export function sizeOf([left, top, right, bottom]: PixelBox): Size {
  return { width: right - left, height: bottom - top };
}

/** The whole pixels that a box touches, kept inside the picture and never none. */
export function clampBox([left, top, right, bottom]: PixelBox, { width, height }: Size): PixelBox {
  const clamp = (value: number, least: number, most: number) =>
    Math.min(Math.max(value, least), most);
  const [x, y] = [clamp(Math.floor(left), 0, width - 1), clamp(Math.floor(top), 0, height - 1)];
  return [x, y, clamp(Math.ceil(right), x + 1, width), clamp(Math.ceil(bottom), y + 1, height)];
}

/** The part of a picture inside `box`, at `size`. */
export async function resample(raster: Raster, box: PixelBox, size: Size): Promise<Raster> {
  const part = sizeOf(box);
  const same = (a: Size, b: Size) => a.width === b.width && a.height === b.height;
  if (same(part, raster) && same(part, size)) return raster;
  const image = (await openRaster(raster)).extract({ left: box[0], top: box[1], ...part });
  return toRaster(image.resize(size.width, size.height, { fit: "fill" }));
}
