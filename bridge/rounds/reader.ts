import { setTimeout } from "node:timers/promises";
import PQueue from "p-queue";
import type { PixelBox, Raster } from "../image/pixels/raster.ts";
import type { Reading } from "../image/text/reading.ts";

/** Among more images than this, none is read before an answer has shown which ones matter. */
const mostAhead = 12;
/** Reading waits this long, so that the upload has the processor first. */
const headStartMs = 150;
/** From the first send. Past this, an answer waits for one image at most. */
const patienceMs = 10_000;

export type Reader = ReturnType<typeof readerOf>;

/** Reads the text of a message's images, one at a time, while the model thinks. */
export function readerOf(
  ids: string[],
  pixelsOf: (mediaId: string) => Promise<Raster>,
  region: PixelBox | undefined,
  jobSignal: AbortSignal,
) {
  const ended = new AbortController();
  const signal = AbortSignal.any([jobSignal, ended.signal]);
  const queue = new PQueue({ concurrency: 1 });
  const begun = new Map<string, Promise<void>>();
  /** An image that could not be read has none, which checks nothing. */
  const readings = new Map<string, Reading | undefined>();
  let patience: Promise<unknown> | undefined;

  function read(id: string): Promise<void> {
    const work = async () => {
      signal.throwIfAborted();
      const { readText } = await import("../image/text/read.ts");
      return readText(await pixelsOf(id), { region, signal });
    };
    const done =
      begun.get(id) ??
      queue
        .add(() => work().catch(() => undefined))
        .then((reading) => void readings.set(id, reading));
    begun.set(id, done);
    return done;
  }
  const after = (ms: number) => setTimeout(ms, true, { signal }).catch(() => false);

  return {
    begin: (): void => {
      if (patience) return;
      patience = after(patienceMs);
      void after(headStartMs).then(async (isDue) => {
        // One at a time, so that an image which is wanted meanwhile comes next.
        if (isDue && ids.length <= mostAhead) for (const id of ids) await read(id);
      });
    },
    want: (wanted: string[]): void => void Promise.all(wanted.map(read)),
    /** The readings so far. With `all`, it waits for each one that is wanted. */
    async readingsOf(wanted: string[], all: boolean) {
      const done = Promise.all(wanted.map(read));
      await (all
        ? done
        : Promise.race([done, Promise.all([patience, wanted[0] && read(wanted[0])])]));
      return readings;
    },
    end: (): void => ended.abort(),
  };
}
