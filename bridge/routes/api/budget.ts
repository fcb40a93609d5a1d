import { VisionError } from "../../../shared/errors.ts";
import type { Warning } from "../../../shared/warning.ts";
import type { Upload } from "../route.ts";

export interface Fitted {
  images: Upload[];
  warnings: Warning[];
}

/** Coordinates are fractions of a picture, so none of these steps moves a box. */
const steps = [
  { quality: 90, scale: 1 },
  { quality: 75, scale: 1 },
  { quality: 75, scale: 0.7 },
  { quality: 75, scale: 0.5 },
];

/** How many bytes of pictures fit in a request of this size, as base64. */
export const pictureBytes = (megabytes: number): number => megabytes * 2 ** 20 * 0.75;

/** A message's pictures within a request's size. Only those over an equal share are changed. */
export async function fitMessage(originals: Upload[], megabytes: number): Promise<Fitted> {
  const budget = pictureBytes(megabytes);
  const fits = (images: Upload[]) =>
    images.reduce((sum, { bytes }) => sum + bytes.length, 0) <= budget;
  if (fits(originals)) return { images: originals, warnings: [] };

  for (const step of steps) {
    const images: Upload[] = [];
    for (const image of originals) {
      const isLarge = image.bytes.length > budget / originals.length;
      images.push(isLarge ? await compress(image, step) : image);
    }
    if (!fits(images)) continue;
    const message = `To fit ${megabytes} MiB, the model got the larger pictures at ${step.scale * 100}% of their size, and may misread small text. Pass fewer images.`;
    return { images, warnings: step.scale < 1 ? [{ code: "IMAGE_DOWNSCALED", message }] : [] };
  }
  throw new VisionError("INPUT_TOO_LARGE", `The pictures do not fit in ${megabytes} MiB.`, {
    manual_action: "Pass fewer images, or raise the route's max_megabytes in config.json.",
  });
}

async function compress(
  image: Upload,
  { quality, scale }: (typeof steps)[number],
): Promise<Upload> {
  const { default: sharp } = await import("sharp");
  const picture = sharp(image.bytes);
  const bytes = await picture
    .resize(Math.ceil((await picture.metadata()).width * scale))
    .jpeg({ quality, chromaSubsampling: "4:4:4" })
    .toBuffer();
  return bytes.length < image.bytes.length ? { mime: "image/jpeg", bytes } : image;
}
