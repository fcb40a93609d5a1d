import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { grow, moveBox, overlapOf } from "../pixels/box.ts";
import { clampBox, wholeBox, type PixelBox, type Raster } from "../pixels/raster.ts";
import { cutOut } from "../pixels/text-lines.ts";
import { gather } from "./gather.ts";
import type { Reading } from "./reading.ts";
import { onThread, threadCount } from "./threads.ts";

interface ReadOptions {
  /** Reads this part as if it were the whole picture. Boxes are still those of the whole. */
  region?: PixelBox;
  /** Reads only the rows of text that meet one of these. */
  touching?: PixelBox[];
  signal?: AbortSignal;
}

/** About a hundred full screens. Rows past these are returned as unread. */
export const mostRows = 5000;

const rowsByPicture = new WeakMap<Raster, Map<string, PixelBox[]>>();
// Keyed by a row's own pixels, so that frames of a video and versions of a page share most of theirs.
const readRows = new LRUCache<string, Reading>({ max: mostRows });

/** The text in a picture, read on other threads. */
export async function readText(raster: Raster, options: ReadOptions = {}): Promise<Reading> {
  const { region = wholeBox(raster), touching, signal } = options;
  const area = clampBox(raster, region);
  const picture = cutOut(raster, area);
  const known = rowsByPicture.get(raster) ?? new Map<string, PixelBox[]>();
  const found = known.get(area.join()) ?? (await onThread("findRows", picture, signal));
  rowsByPicture.set(raster, known.set(area.join(), found));

  const isWanted = (row: PixelBox) =>
    touching?.some((box) => overlapOf(box, moveBox(row, area[0], area[1])) > 0) ?? true;
  const rows = found.filter(isWanted).sort((a, b) => a[1] - b[1]);
  const parts: Reading[] = [{ lines: [], unread: rows.splice(mostRows) }];
  const waiting = rows.entries();
  // One row a thread at a time, so that a short job does not wait behind a long one.
  const lanes = Array.from({ length: threadCount }, async () => {
    for (const [at, row] of waiting) parts[at + 1] = await readRow(picture, row, signal);
  });
  await Promise.all(lanes);
  return move(gather(parts), area[0], area[1]);
}

async function readRow(whole: Raster, box: PixelBox, signal?: AbortSignal): Promise<Reading> {
  signal?.throwIfAborted();
  const around = clampBox(whole, grow(box, 3));
  const picture = cutOut(whole, around);
  const row = moveBox(box, -around[0], -around[1]);
  const key = createHash("sha1")
    .update(`${row.join()},${picture.width}`)
    .update(picture.data)
    .digest("base64");
  const reading = readRows.get(key) ?? (await onThread("readRow", { picture, row }, signal));
  readRows.set(key, reading);
  return move(reading, around[0], around[1]);
}

function move({ lines, unread }: Reading, x: number, y: number): Reading {
  return {
    lines: lines.map((line) => ({
      ...line,
      box: moveBox(line.box, x, y),
      glyphs: line.glyphs.map((glyph) => ({
        ...glyph,
        left: glyph.left + x,
        right: glyph.right + x,
      })),
    })),
    unread: unread.map((box) => moveBox(box, x, y)),
  };
}
