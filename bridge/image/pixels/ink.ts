import { rgbAt, type Rgb } from "./color.ts";
import type { PixelBox, Raster } from "./raster.ts";
import { eachSample, groundOf } from "./samples.ts";

/** The colour of text in `box`. Most of a thin stroke is blended, so it is the furthest from the ground. */
export function inkColor(raster: Raster, box: PixelBox, ground = groundOf(raster, box)): Rgb {
  let [ink, furthest] = [ground, 0];
  eachSample(box, (x, y) => {
    const color = rgbAt(raster, x, y);
    const apart = color === ground ? 0 : totalDistance(color, ground);
    if (apart > furthest) [ink, furthest] = [color, apart];
  });
  return ink;
}

export function totalDistance(a: Rgb, b: Rgb): number {
  return (
    Math.abs((a >> 16) - (b >> 16)) +
    Math.abs(((a >> 8) & 255) - ((b >> 8) & 255)) +
    Math.abs((a & 255) - (b & 255))
  );
}
