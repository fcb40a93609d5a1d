import PQueue from "p-queue";
import type { Warning } from "../../../shared/warning.ts";
import { clampBox, wholeBox, type PixelBox } from "../pixels/raster.ts";
import type { Upload } from "../../routes/route.ts";
import { decode, decodeAt } from "./decode.ts";
import { isDrawing } from "./header.ts";
import { encodeShrunkPhoto, encodeUpload, isPhoto } from "./encode.ts";
import { resample, sizeOf } from "./resample.ts";
import { scaled, seenScale, usefulSize } from "./sight.ts";
import type { Source } from "./source.ts";
import { cutTiles, legibleScale, planGrid } from "./tiles.ts";
import type { FlatRaster } from "./transparency.ts";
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

/** The longer side at which a small drawing is drawn for the model. */
const drawnSide = 1024;

// However many images callers ask for at once, only this many are held decoded.
const preparing = new PQueue({ concurrency: 2 });

/** How many views `viewsOf` gives for an image of this size. */
export function plannedViews(width: number, height: number, maxViews = Infinity): number {
  const grid = planGrid({ width, height }, maxViews - 1);
  return grid ? 1 + grid.columns * grid.rows : 1;
}

/** The whole image or, where that would be illegible, an overview and tiles in reading order. */
export function viewsOf(source: Source, maxViews: number, signal?: AbortSignal): Promise<Views> {
  return preparing.add(async () => {
    const grid = planGrid(source, maxViews - 1);
    const picture = await (grid ? decode(source, signal) : decodeForWholeView(source, signal));
    const photo = isPhoto(picture);
    const isShrunkPhoto = photo && !source.lossless && seenScale(source) < legibleScale;
    async function uploadOf(box: PixelBox, index: number) {
      const part = await resample(picture, box, usefulSize(sizeOf(box)));
      return isShrunkPhoto && index === 0 ? encodeShrunkPhoto(part) : encodeUpload(part, photo);
    }
    const crops = [wholeBox(picture), ...(grid ? cutTiles(picture, grid) : [])];
    const [whole, ...tiles] = await Promise.all(crops.map(uploadOf));
    const views: View[] = [
      {
        upload: whole!,
        crop: [0, 0, source.width, source.height],
        role: grid ? "overview" : "whole",
      },
      ...tiles.map((upload, index): View => ({ upload, crop: crops[index + 1]!, role: "tile" })),
    ];
    const warnings = [
      ...captureWarnings(source, picture),
      ...readingWarnings(source, picture),
      ...scaleWarnings(source, grid?.scale ?? seenScale(source)),
    ];
    return { views, warnings };
  });
}

/** A large photo need not be held at full size, and a small drawing can be drawn larger. */
function decodeForWholeView(source: Source, signal?: AbortSignal): Promise<FlatRaster> {
  const enlargement = drawnSide / Math.max(source.width, source.height);
  if (isDrawing(source) && enlargement > 1)
    return decodeAt(source, scaled(source, enlargement), signal);
  const size = usefulSize(source);
  return source.format === "jpeg" && size.width < source.width
    ? decodeAt(source, size, signal)
    : decode(source, signal);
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
export async function cropView(
  source: Source,
  box: PixelBox,
  scale: number,
  signal?: AbortSignal,
): Promise<View> {
  const picture = await decode(source, signal);
  const crop = clampBox(picture, box);
  const wanted = scaled(sizeOf(crop), scale);
  const part = await resample(picture, crop, scaled(wanted, seenScale(wanted)));
  return { upload: await encodeUpload(part, isPhoto(picture)), crop, role: "tile" };
}
