import { VisionError } from "../../../shared/errors.ts";
import type { Context, Result } from "../../jobs/job.ts";
import { readSource } from "../../image/io/source.ts";
import { newId } from "../../store/collection.ts";
import { diffKnown } from "./diff.ts";
import { claimsAbout, mentions, notes, type Entry, type Image } from "./entries.ts";
import { forget } from "./forget.ts";
import { readEntries } from "./library.ts";
import type { MemoryRequest } from "./request.ts";

const boundary =
  "Recalled, not seen again: each item has the status and the date that it had then. A note is a caller's word.";

export async function operate(request: MemoryRequest, context: Context): Promise<Result> {
  const { operation, inputs, options } = request;
  const { imageCount, run } = operations[operation];
  if (imageCount && inputs.length !== imageCount) {
    const message = `inputs: ${operation} takes ${imageCount === 1 ? "one image" : "two images"}.`;
    throw new VisionError("INVALID_REQUEST", message);
  }
  const images = await Promise.all(inputs.map((input) => identify(input, context.cwd)));
  return { operation, images, ...(await run(images, options, context.dataDir)) };
}

async function identify(input: string, cwd: string): Promise<Image> {
  const hash = /^(?:sha256:)?([\da-f]{64})$/.exec(input.trim().toLowerCase())?.[1];
  if (hash) return { sha256: hash };
  const { name, sha256 } = await readSource(input, cwd);
  return { name, sha256 };
}

interface Operation {
  imageCount?: 1 | 2;
  run: (images: Image[], options: MemoryRequest["options"], dataDir: string) => Promise<Result>;
}

const operations: Record<MemoryRequest["operation"], Operation> = {
  get: {
    imageCount: 1,
    async run(images, { limit }, dataDir) {
      const found = await entriesOn(images, dataDir);
      const records = found.slice(0, limit).map((entry) => {
        // A claim that names no image of several is about them together.
        const own = claimsAbout(entry, images[0]!);
        return {
          ...entry,
          claims: entry.claims.filter((claim) => !claim.media_id || own.includes(claim)),
        };
      });
      return { total: found.length, records, boundary };
    },
  },

  put: {
    imageCount: 1,
    async run([image], { note }, dataDir) {
      if (!note) throw new VisionError("INVALID_REQUEST", "options.note: required for put");
      const [id, date] = [newId("note"), new Date().toISOString()];
      await notes.put(dataDir, id, { image: image!, note, date });
      return { id, date };
    },
  },

  search: {
    async run(images, { query, limit }, dataDir) {
      if (!query) throw new VisionError("INVALID_REQUEST", "options.query: required for search");
      const { search, excerpt } = await import("./search.ts");
      const found = search(query, await readEntries(dataDir), dataDir).filter(
        (entry) => images.length === 0 || images.some((image) => mentions(entry, image)),
      );
      const records = found.slice(0, limit).map((entry) => excerpt(entry, query));
      return { total: found.length, records, boundary };
    },
  },

  diff: {
    imageCount: 2,
    async run(images, _, dataDir) {
      const entries = await entriesOn(images, dataDir);
      return {
        ...diffKnown([images[0]!, images[1]!], entries),
        notes: entries.filter(({ note }) => note),
        boundary: `${boundary} A claim about one image only may never have been asked of the other; use compare to look.`,
      };
    },
  },

  forget: {
    imageCount: 1,
    run: async ([image], _, dataDir) => ({ removed: await forget(image!.sha256, dataDir) }),
  },
};

/** Newest first. */
async function entriesOn(images: Image[], dataDir: string): Promise<Entry[]> {
  return (await readEntries(dataDir))
    .filter((entry) => images.some((image) => mentions(entry, image)))
    .sort((a, b) => b.date.localeCompare(a.date));
}
