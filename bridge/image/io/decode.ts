import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import type { Sharp } from "sharp";
import { readInTime } from "./failures.ts";
import { readPixels } from "./read-pixels.ts";
import { openImage } from "./sharp.ts";
import type { Size } from "./sight.ts";
import { fileOf, type Source } from "./source.ts";
import { flatten, midGrey, type FlatRaster } from "./transparency.ts";

/** Three 4K pictures. With more held, each decode is slower, as it has to touch fresh memory. */
const cacheBytes = 100e6;

interface Decoding {
  picture: Promise<FlatRaster>;
  /** Of the caller who began it. */
  signal: AbortSignal | undefined;
}

// Keyed by content, so a file that was overwritten is a different entry.
const pictures = new LRUCache<string, Decoding>({
  maxSize: cacheBytes,
  ttl: 10 * 60_000,
  ttlAutopurge: true,
});
const decoding = new PQueue({ concurrency: 2 });

/** The picture that a person sees. Callers share the pixels and must not write to them. */
export function decode(source: Source, signal?: AbortSignal): Promise<FlatRaster> {
  return decodeOn(source, undefined, signal);
}

/** Pictures to compare pixel by pixel: where they are transparent, they all have one ground. */
export async function decodeAlike(sources: Source[], signal?: AbortSignal): Promise<FlatRaster[]> {
  const on = (ground?: number) =>
    Promise.all(sources.map((source) => decodeOn(source, ground, signal)));
  const found = await on();
  const grounds = new Set(found.flatMap(({ ground }) => ground ?? []));
  return grounds.size > 1 ? on(midGrey) : found;
}

/** The picture at another size, uncached. A JPEG shrinks as it is read, and a drawing stays sharp. */
export function decodeAt(source: Source, size: Size, signal?: AbortSignal): Promise<FlatRaster> {
  return read(source, { size }, signal);
}

/** The picture with its transparency, uncached, to encode anew. */
export async function openDecoded(source: Source, signal?: AbortSignal): Promise<Sharp> {
  const { data, width, height, channels } = await pixelsOf(source, undefined, signal);
  return openImage(data, { raw: { width, height, channels: channels === 4 ? 4 : 3 } });
}

function decodeOn(source: Source, ground?: number, signal?: AbortSignal): Promise<FlatRaster> {
  const key = `${source.sha256} ${ground}`;
  const shared = pictures.get(key);
  if (shared) {
    // Another caller's cancelling is no failure of this one.
    return shared.picture.catch((error: unknown) =>
      shared.signal?.aborted ? decodeOn(source, ground, signal) : Promise.reject(error),
    );
  }
  const picture = read(source, { ground }, signal);
  // A picture that had an alpha channel keeps its fourth byte.
  const bytes = source.width * source.height * 4;
  // One of up to twice the cache's size, such as a long page, is held alone.
  if (bytes <= 2 * cacheBytes) {
    pictures.set(key, { picture, signal }, { size: Math.min(bytes, cacheBytes) });
  }
  picture.catch(() => pictures.delete(key));
  return picture;
}

async function read(
  source: Source,
  { ground, size }: { ground?: number; size?: Size },
  signal?: AbortSignal,
): Promise<FlatRaster> {
  const { channels, undrawn, ...pixels } = await pixelsOf(source, size, signal);
  return { ...(channels === 4 ? flatten(pixels, ground) : pixels), undrawn };
}

function pixelsOf(source: Source, size?: Size, signal?: AbortSignal) {
  return decoding.add(() =>
    readInTime(fileOf(source).label, signal, (limit) => readPixels(source, size, limit)),
  );
}
