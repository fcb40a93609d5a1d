import PQueue from "p-queue";
import type { Warning } from "../../shared/warning.ts";
import { clampBox, wholeBox, type PixelBox } from "../pixels/raster.ts";
import type { Upload } from "../routes/route.ts";
import { decode } from "./decode.ts";
import { encodeUpload, isPhoto } from "./encode.ts";
import { resample, sizeOf } from "./resample.ts";
import { scaled, seenScale, usefulSize } from "./sight.ts";
import type { Source } from "./source.ts";
import { cutTiles, legibleScale, planGrid } from "./tiles.ts";
import { captureWarnings, readingWarnings } from "./warnings.ts";

/** One image of a message. It shows exactly `crop` of the original, with no padding. */
export interface View {
  upload: Upload;
  crop: PixelBox;
  role: "whole" | "overview" | "tile";
}

export interface Views {
  views: View[];
  warnings: Warning[];
}

// However many images callers ask for at once, only this many are held decoded.
const preparing = new PQueue({ concurrency: 2 });

/** How many views `viewsOf` gives for an image of this size. */
export function plannedViews(width: number, height: number, maxViews = Infinity): number {
  const grid = planGrid({ width, height }, maxViews - 1);
  return grid ? 1 + grid.columns * grid.rows : 1;
}

/** The whole image or, where that would be illegible, an overview and tiles in reading order. */
export function viewsOf(source: Source, maxViews: number): Promise<Views> {
  return preparing.add(async () => {
    const picture = await decode(source);
    const photo = isPhoto(picture);
    const view = async (crop: PixelBox, role: View["role"]) => {
      const part = await resample(picture, crop, usefulSize(sizeOf(crop)));
      return { upload: await encodeUpload(part, photo), crop, role };
    };
    const grid = planGrid(source, maxViews - 1);
    const views = await Promise.all([
      view(wholeBox(picture), grid ? "overview" : "whole"),
      ...(grid ? cutTiles(picture, grid) : []).map((tile) => view(tile, "tile")),
    ]);
    const warnings = [
      ...captureWarnings(source, picture),
      ...readingWarnings(source, picture),
      ...scaleWarnings(source, grid?.scale ?? seenScale(source)),
    ];
    return { views, warnings };
  });
}

export function scaleWarnings({ name }: Source, scale: number): Warning[] {
  if (scale >= legibleScale) return [];
  const message = `The model sees ${name} at ${Math.floor(scale * 100)}% of its size and may misread small text. Pass fewer images, or a crop of the part that matters.`;
  return [{ code: "IMAGE_DOWNSCALED", message }];
}

/**
 * A part of the image, enlarged by `scale` or as far as the model can take in.
 * The view's `crop` is `box` in whole pixels and within the image.
 */
export async function cropView(source: Source, box: PixelBox, scale: number): Promise<View> {
  const picture = await decode(source);
  const crop = clampBox(picture, box);
  const wanted = scaled(sizeOf(crop), scale);
  const part = await resample(picture, crop, scaled(wanted, seenScale(wanted)));
  return { upload: await encodeUpload(part, isPhoto(picture)), crop, role: "tile" };
}
