import type { Raster } from "../pixels/raster.ts";
import type { Upload } from "../../routes/route.ts";
import { openRaster } from "./sharp.ts";

/** Higher levels take several times as long to save a tenth of the bytes. */
export async function encodePng(raster: Raster): Promise<Buffer> {
  return (await openRaster(raster)).png({ compressionLevel: 2 }).toBuffer();
}

/** Full-resolution colour, so that thin coloured lines and text keep their hue. */
export const jpegSettings = { quality: 92, chromaSubsampling: "4:4:4", optimiseCoding: false };

/** A camera's picture at under half its size has no thin lines left, and fifty are slow to upload. */
export async function encodeShrunkPhoto(raster: Raster): Promise<Upload> {
  const image = (await openRaster(raster)).jpeg({ quality: 85, optimiseCoding: false });
  return { mime: "image/jpeg", bytes: await image.toBuffer() };
}

/** Made from bare pixels, so nothing else of the original file can leave the machine. */
export async function encodeUpload(raster: Raster, photo: boolean): Promise<Upload> {
  if (!photo) return { mime: "image/png", bytes: await encodePng(raster) };
  const bytes = await (await openRaster(raster)).jpeg(jpegSettings).toBuffer();
  return { mime: "image/jpeg", bytes };
}

/** Screens and drawings are mostly runs of one colour. A camera's pixels seldom repeat. */
export function isPhoto({ data, width, height }: Raster): boolean {
  if (width * height < 250_000) return false;
  const run = 8 * 3;
  let [samples, flat] = [0, 0];
  // A prime stride falls in different columns of each row.
  for (let at = 0; at + run + 3 <= data.length; at += 3 * 211) {
    let same = 0;
    while (same < run && data[at + same] === data[at + same + 3]) same++;
    samples++;
    if (same === run) flat++;
  }
  return flat < samples * 0.25;
}
