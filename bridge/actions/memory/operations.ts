import { VisionError } from "../../../shared/errors.ts";
import type { Warning } from "../../../shared/warning.ts";
import type { Context } from "../../jobs/job.ts";
import { newId } from "../../store/collection.ts";
import { claimsAbout, notes, type Entry } from "./entries.ts";
import { identify, isAmong, type Image } from "./images.ts";
import { readEntries } from "./library.ts";
import type { MemoryRequest } from "./request.ts";

const boundary =
  "Recalled, not seen again: each item has the status and the date that it had then. A note is a caller's word.";
const recordId = /^(?:run|session|note)_[\da-f]{16}$/;

interface Call extends Readonly<MemoryRequest["options"]> {
  images: Image[];
  /** Of the records among the inputs. Only `forget` takes them. */
  ids: string[];
  dataDir: string;
}

interface Recalled {
  total: number;
  records: Entry[];
  warnings: Warning[];
  boundary: string;
}

const operations = {
  async get({ images, limit, dataDir }: Call): Promise<Recalled> {
    const { entries, warnings } = await entriesOn(images, dataDir);
    const records = entries.slice(0, limit).map((entry) => {
      // A claim that names no image of several is about them together.
      const own = claimsAbout(entry, images[0]!);
      const claims = entry.claims.filter((claim) => !claim.media_id || own.includes(claim));
      return { ...entry, claims };
    });
    return { total: entries.length, warnings, records, boundary };
  },

  async put({ images, note, dataDir }: Call) {
    if (!note) throw new VisionError("INVALID_REQUEST", "options.note: required for put");
    const [id, date] = [newId("note"), new Date().toISOString()];
    await notes.put(dataDir, id, { image: images[0]!, note, date });
    return { id, date };
  },

  async search({ images, query, limit, dataDir }: Call): Promise<Recalled> {
    if (!query) throw new VisionError("INVALID_REQUEST", "options.query: required for search");
    const { search, excerpt } = await import("./search.ts");
    const { entries, warnings } = await (images[0]
      ? entriesOn(images, dataDir)
      : readEntries(dataDir));
    const found = search(query, entries);
    const records = found.slice(0, limit).map((entry) => excerpt(entry, query));
    return { total: found.length, warnings, records, boundary };
  },

  async diff({ images, dataDir }: Call) {
    const { entries, warnings } = await entriesOn(images, dataDir);
    const found = (await import("./diff.ts")).diffKnown([images[0]!, images[1]!], entries);
    return {
      ...found,
      warnings: [...warnings, ...found.warnings],
      notes: entries.filter(({ note }) => note),
      boundary: `${boundary} A claim about one image only may never have been asked of the other; use compare to look.`,
    };
  },

  async forget({ images, ids, dataDir, note, query }: Call) {
    if ((note ?? query) === undefined)
      return (await import("./forget.ts")).forget(images, ids, dataDir);
    const message = `options.${note ? "note" : "query"}: forget cannot choose by it. To forget one note or answer, put its id in inputs.`;
    throw new VisionError("INVALID_REQUEST", message);
  },
};

export type MemoryOutput = { operation: MemoryRequest["operation"]; images: Image[] } & Awaited<
  ReturnType<(typeof operations)[keyof typeof operations]>
>;

export async function operate(
  request: MemoryRequest,
  { cwd, dataDir }: Context,
): Promise<MemoryOutput> {
  const { operation, inputs, options } = request;
  const wanted = wantedInputs(request);
  if (wanted) throw new VisionError("INVALID_REQUEST", `inputs: ${operation} takes ${wanted}.`);
  const ids = inputs.filter((input) => operation === "forget" && recordId.test(input));
  const images = [];
  for (const input of inputs) if (!ids.includes(input)) images.push(await identify(input, cwd));
  const found = await operations[operation]({ ...options, images, ids, dataDir });
  return { operation, images, ...found };
}

/** What the operation takes, if it was given something else. */
function wantedInputs({ operation, inputs: { length } }: MemoryRequest): string | false {
  if (operation === "search") return false;
  if (operation === "forget") return length === 0 && "images, or ids of runs, sessions or notes";
  return operation === "diff" ? length !== 2 && "two images" : length !== 1 && "one image";
}

/** Newest first. */
async function entriesOn(images: Image[], dataDir: string) {
  const { entries, warnings } = await readEntries(dataDir);
  const found = entries.filter((entry) => images.some((image) => isAmong(image, entry.images)));
  return { entries: found.sort((a, b) => b.date.localeCompare(a.date)), warnings };
}
