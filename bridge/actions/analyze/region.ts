import { decode } from "../../image/io/decode.ts";
import type { PixelBox } from "../../image/pixels/raster.ts";
import type { Image } from "../../rounds/attachments.ts";
import { boxInPixels, invalidOption } from "../measure/units.ts";
import type { AnalysisRequest } from "./request.ts";

/** `options.region` in pixels. It is the same part of every image. */
export async function regionOf(
  { region, unit, stitch }: Partial<AnalysisRequest["options"]>,
  [first, ...others]: Image[],
  signal: AbortSignal,
): Promise<PixelBox | undefined> {
  if (!region || !first) return undefined;
  if (stitch) throw invalidOption("region", "cannot be combined with stitch. Leave one out.");
  if (others.some(({ width, height }) => width !== first.width || height !== first.height)) {
    throw invalidOption("region", "needs images of one size. Cut each with measure crop instead.");
  }
  return boxInPixels("region", region, { unit }, await decode(first, signal));
}
