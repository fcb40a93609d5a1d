import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import type { Warning } from "../../shared/warning.ts";
import { headOf, ignoreMissing, privateFolder, replaceFile } from "./files.ts";
import { withLock } from "./lock.ts";
import { kindOf, ownEntries, type Folder } from "./registry.ts";

const version = 1;
const summaryStart = `{"schema_version":${version},"summary":`;
const versioned = z.object({ schema_version: z.int() });

export function newId(prefix: string): string {
  return `${prefix}_${randomBytes(8).toString("hex")}`;
}

/** The warning for records that a listing had to leave out, if there are any. */
export function notRead(ids: string[]): Warning[] {
  const named = `${ids.slice(0, 3).join(", ")}${ids.length > 3 ? ` and ${ids.length - 3} more` : ""}`;
  const message = `This leaves out ${named}: damaged, or written by a later release. Run \`ds-vision doctor\`, or update.`;
  return ids.length > 0 ? [{ code: "RECORDS_NOT_READ", message }] : [];
}

/** The last write of each file, so that those of one process land in the order that it made them. */
const writes = new Map<string, Promise<void>>();

async function writeInTurn(path: string, write: () => Promise<void>): Promise<void> {
  const mine = (writes.get(path) ?? Promise.resolve()).then(write, write);
  writes.set(path, mine);
  await mine.finally(() => writes.get(path) === mine && writes.delete(path));
}

/**
 * A folder of JSON records, one a file. Each is written atomically, so readers need no lock.
 * A damaged record moves to `damaged/` in the data folder, which `health` reports.
 */
export function collection<Shape extends z.ZodRawShape>(folder: Folder, shape: Shape) {
  const schema = z.object(shape);
  type Item = z.infer<typeof schema>;
  const { names, begins } = kindOf(folder);
  /** Ids come from callers and become file names, so anything else names no record. */
  const isId = (id: string) => names.test(`${id}.json`);
  const pathOf = (dataDir: string, id: string) => join(dataDir, folder, `${id}.json`);

  function read(path: string): Item | "missing" | "damaged" | "newer" | "foreign" {
    try {
      // Records are small, and thousands of synchronous reads are several times faster.
      const json: unknown = JSON.parse(readFileSync(path, "utf8"));
      const written = versioned.safeParse(json).data?.schema_version;
      if (written === undefined) return begins ? "foreign" : "damaged";
      return written > version ? "newer" : (schema.safeParse(json).data ?? "damaged");
    } catch (error) {
      return error instanceof SyntaxError ? "damaged" : (ignoreMissing(error) ?? "missing");
    }
  }

  /** The record, or why there is none. One that a later release wrote stays for that release. */
  async function open(dataDir: string, id: string) {
    const found = isId(id) ? read(pathOf(dataDir, id)) : "missing";
    if (found === "damaged") {
      const aside = join(await privateFolder(dataDir, "damaged"), `${folder}-${id}.json`);
      await rename(pathOf(dataDir, id), aside).catch(ignoreMissing);
    }
    return found;
  }

  async function get(dataDir: string, id: string): Promise<Item | undefined> {
    const found = await open(dataDir, id);
    return typeof found === "string" ? undefined : found;
  }

  async function ids(dataDir: string): Promise<string[]> {
    return (await ownEntries(dataDir, folder)).flatMap(({ id, isDraft }) => (isDraft ? [] : id));
  }

  /** A `summary` gets the file's first line to itself, so that `summaryOf` can stop there. */
  async function put(dataDir: string, id: string, item: Item, summary?: object): Promise<void> {
    if (!isId(id)) throw new Error(`"${id}" cannot name a record in ${folder}`);
    const path = pathOf(dataDir, id);
    const head = JSON.stringify({ schema_version: version, summary }).slice(0, -1);
    const json = `${head},${summary ? "\n" : ""}${JSON.stringify(item).slice(1)}`;
    await writeInTurn(path, async () => {
      if (begins && read(path) === "foreign") {
        throw new Error(`${path} is another program's. Set DS_VISION_DATA_DIR to another folder.`);
      }
      await privateFolder(dataDir, folder);
      await replaceFile(path, json, 0o600);
    });
  }

  return {
    open,
    get,
    ids,
    put,
    /** Nothing where the record has none, or cannot be read: `open` then says why. */
    summaryOf(dataDir: string, id: string): unknown {
      const head = headOf(pathOf(dataDir, id));
      const end = head.indexOf(",\n");
      if (end < 0 || head.toString("latin1", 0, summaryStart.length) !== summaryStart)
        return undefined;
      try {
        return JSON.parse(head.toString("utf8", summaryStart.length, end));
      } catch {
        return undefined;
      }
    },
    async list(dataDir: string): Promise<Item[]> {
      const items = await Promise.all((await ids(dataDir)).map((id) => get(dataDir, id)));
      return items.filter((item) => item !== undefined);
    },
    /** Changes the record as it is now, and loses no other process's change. A deleted one stays so. */
    async update(dataDir: string, id: string, change: (item: Item) => Item) {
      if (!(await get(dataDir, id))) return undefined;
      return withLock(pathOf(dataDir, id), async () => {
        const item = await get(dataDir, id);
        const changed = item && change(item);
        if (changed && changed !== item) await put(dataDir, id, changed);
        return changed;
      });
    },
    async remove(dataDir: string, id: string): Promise<void> {
      if (isId(id)) await rm(pathOf(dataDir, id), { force: true });
    },
  };
}
