import type { Sharp } from "sharp";
import { VisionError } from "../../../shared/errors.ts";
import { openDecoded } from "../../image/io/decode.ts";
import { jpegSettings } from "../../image/io/encode.ts";
import { damaged } from "../../image/io/header.ts";
import { scaled, type Size } from "../../image/io/sight.ts";
import type { Source } from "../../image/io/source.ts";
import { pictureBytes } from "../../routes/api/budget.ts";
import type { Upload } from "../../routes/route.ts";
import type { Order } from "./image-api.ts";

const longestSide = 4096;
/** Seedream takes 10 MB a picture, and OpenAI 4 MB a mask. */
const [largestPicture, largestMask] = [9e6, 4e6];
const photoFormats = ["jpeg", "heic", "avif"];

/** Encoded anew, upright and without metadata, to fit a request of `megabytes`. */
export async function uploadsOf(
  sources: Source[],
  mask: Source | undefined,
  megabytes: number,
  signal: AbortSignal,
): Promise<Pick<Order, "images" | "mask">> {
  const budget = Math.min(largestPicture, pictureBytes(megabytes) / sources.length);
  const fitted = [];
  for (const source of sources) fitted.push(await fit(source, budget, signal));
  const images = fitted.map(({ upload }) => upload);
  return { images, mask: mask && (await maskOf(mask, fitted[0]!.size, signal)) };
}

/** Transparency stays, since it tells a provider what to paint. */
async function fit(
  source: Source,
  budget: number,
  signal: AbortSignal,
): Promise<{ upload: Upload; size: Size }> {
  const image = await openDecoded(source, signal);
  const isOpaque = await hasNoClearPixel(image, source);
  let format: "jpeg" | "png" = isOpaque && photoFormats.includes(source.format) ? "jpeg" : "png";
  let scale = Math.min(1, longestSide / Math.max(source.width, source.height));
  for (;;) {
    const size = scaled(source, scale);
    const resized = image.clone().resize(size.width, size.height, { fit: "fill" });
    const bytes: Buffer = await (format === "png" ? resized.png() : resized.jpeg(jpegSettings))
      .toBuffer()
      .catch((error: unknown) => Promise.reject(damaged(source.name, error)));
    if (bytes.length <= budget) return { upload: { mime: `image/${format}`, bytes }, size };
    if (Math.max(size.width, size.height) < 512) {
      throw new VisionError("INPUT_TOO_LARGE", `${source.name} does not fit in the request.`, {
        manual_action: "Pass fewer images, or raise the route's max_megabytes in config.json.",
      });
    }
    if (isOpaque && format === "png") format = "jpeg";
    else scale *= 0.95 * Math.sqrt(budget / bytes.length);
  }
}

/** Only a mask's transparency counts, so the photo that it was erased from is left out. */
async function maskOf(mask: Source, { width, height }: Size, signal: AbortSignal): Promise<Upload> {
  const image = await openDecoded(mask, signal);
  if (await hasNoClearPixel(image, mask)) {
    throw new VisionError("INVALID_REQUEST", "mask: it is opaque, so nothing could change.", {
      manual_action: "Pass a PNG that is transparent, not white, where the picture may change.",
    });
  }
  const bytes = await image
    .resize(width, height, { fit: "fill" })
    .toColourspace("srgb")
    .linear(0, 0)
    .png()
    .toBuffer();
  if (bytes.length <= largestMask) return { mime: "image/png", bytes };
  throw new VisionError("INVALID_REQUEST", "mask: its transparency alone takes more than 4 MB.", {
    manual_action: "Pass a mask of plain shapes, fully transparent where the picture may change.",
  });
}

async function hasNoClearPixel(image: Sharp, { name }: Source): Promise<boolean> {
  if (!(await image.metadata()).hasAlpha) return true;
  const stats = image.stats().catch((error: unknown) => Promise.reject(damaged(name, error)));
  return (await stats).isOpaque;
}
