import type { Sharp, SharpOptions } from "sharp";
import type { Raster } from "../pixels/raster.ts";

let loading: ReturnType<typeof load> | undefined;

async function load() {
  const { default: sharp } = await import("sharp");
  // Decoded pictures have a cache of their own; this one would only hold on to buffers.
  sharp.cache(false);
  // On Linux it would use one thread. A second copies pixels out while the first decodes.
  sharp.concurrency(Math.max(2, sharp.concurrency()));
  return sharp;
}

/** Importing sharp takes as long as starting the server, so it waits for the first image. */
function loadSharp() {
  return (loading ??= load());
}

/** Callers have checked the size from the header, against a limit of our own. */
export async function openImage(bytes: Uint8Array, options?: SharpOptions): Promise<Sharp> {
  // A large photo's HEIC can be a grid of more tiles than the default limits allow.
  const unlimited = Buffer.from(bytes.subarray(4, 8)).toString("latin1") === "ftyp";
  return (await loadSharp())(bytes, { limitInputPixels: false, unlimited, ...options });
}

export function openRaster({ data, width, height }: Raster): Promise<Sharp> {
  return openImage(data, { raw: { width, height, channels: 3 } });
}

export async function toRaster(image: Sharp): Promise<Raster> {
  const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}
