import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import type { FailOnOptions, Sharp } from "sharp";
import { messageOf } from "../../../shared/errors.ts";
import { openBmp } from "./bmp.ts";
import { damaged } from "./header.ts";
import { openHeic } from "./heic.ts";
import { openImage } from "./sharp.ts";
import type { Size } from "./sight.ts";
import type { Source } from "./source.ts";
import { flatten, midGrey, type FlatRaster } from "./transparency.ts";

/** Three 4K pictures. With more held, each decode is slower, as it has to touch fresh memory. */
const cacheBytes = 100e6;

// Keyed by content, so a file that was overwritten is a different entry.
const pictures = new LRUCache<string, Promise<FlatRaster>>({
  maxSize: cacheBytes,
  ttl: 10 * 60_000,
  ttlAutopurge: true,
});
const decoding = new PQueue({ concurrency: 2 });

/** The picture that a person sees. Callers share the pixels and must not write to them. */
export function decode(source: Source, signal?: AbortSignal): Promise<FlatRaster> {
  signal?.throwIfAborted();
  return decodeOn(source);
}

/** Pictures to compare pixel by pixel: where they are transparent, they all have one ground. */
export async function decodeAlike(sources: Source[], signal?: AbortSignal): Promise<FlatRaster[]> {
  const found = await Promise.all(sources.map((source) => decode(source, signal)));
  const grounds = new Set(found.flatMap(({ ground }) => ground ?? []));
  return grounds.size > 1 ? Promise.all(sources.map((source) => decodeOn(source, midGrey))) : found;
}

function decodeOn(source: Source, ground?: number): Promise<FlatRaster> {
  const key = `${source.sha256} ${ground}`;
  const cached = pictures.get(key);
  if (cached) return cached;
  const picture = decoding.add(() => readPixels(source, { ground }));
  // A picture that had an alpha channel keeps its fourth byte.
  const bytes = source.width * source.height * 4;
  // One of up to twice the cache's size, such as a long page, is held alone.
  if (bytes <= 2 * cacheBytes) pictures.set(key, picture, { size: Math.min(bytes, cacheBytes) });
  picture.catch(() => pictures.delete(key));
  return picture;
}

/** The picture at another size, uncached. A JPEG shrinks as it is read, and an SVG stays sharp. */
export function decodeAt(source: Source, size: Size): Promise<FlatRaster> {
  return decoding.add(() => readPixels(source, { size }));
}

/** What libjpeg says of whole files from some phones and scanners. Any other warning is damage. */
const harmless =
  /Invalid SOS parameters|unknown JFIF revision|extraneous bytes before marker 0x(?!d[0-79])/;

async function readPixels(source: Source, { ground, size }: { ground?: number; size?: Size }) {
  const bytes = await source.bytes();
  async function read(failOn: FailOnOptions): Promise<FlatRaster> {
    const image = await open(source, bytes, failOn);
    // sharp would take these through Display P3, and leave them up to ten levels off.
    if (source.isDeep) image.pipelineColourspace("srgb");
    const wanted = size ?? (source.format === "svg" ? source : undefined);
    if (wanted) image.resize(wanted.width, wanted.height, { fit: "fill" });
    const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
    const pixels = { data, width: info.width, height: info.height };
    return info.channels === 4 ? flatten(pixels, ground) : pixels;
  }
  return read("warning")
    .catch((error: unknown) =>
      harmless.test(messageOf(error)) ? read("error") : Promise.reject(error),
    )
    .catch((error: unknown) => Promise.reject(damaged(source.path ?? "The inline image", error)));
}

function open({ format }: Source, bytes: Buffer, failOn: FailOnOptions): Promise<Sharp> {
  if (format === "bmp") return openBmp(bytes);
  if (format === "heic") return openHeic(bytes);
  // Given bytes and no path, the SVG renderer has no base address and loads nothing outside them.
  return openImage(bytes, { autoOrient: true, failOn });
}
