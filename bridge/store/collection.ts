import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { readdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { isMissing, privateFolder } from "./files.ts";

/** Ids come from callers and become file names, so anything else names no record. */
const safeId = /^[\w-]{1,128}$/;
const versioned = z.object({ schema_version: z.int() });

export function newId(prefix: string): string {
  return `${prefix}_${randomBytes(8).toString("hex")}`;
}

/**
 * A folder of JSON records, one a file. Each is written atomically, so processes need no lock.
 * A damaged record moves to `damaged/` in the data folder, which `health` reports.
 */
export function collection<Shape extends z.ZodRawShape>(name: string, shape: Shape) {
  const version = 1;
  const schema = z.object(shape);
  type Item = z.infer<typeof schema>;
  const pathOf = (dataDir: string, id: string) => join(dataDir, name, `${id}.json`);

  async function get(dataDir: string, id: string): Promise<Item | undefined> {
    if (!safeId.test(id)) return undefined;
    const path = pathOf(dataDir, id);
    try {
      // Records are small, and thousands of synchronous reads are several times faster.
      const json: unknown = JSON.parse(readFileSync(path, "utf8"));
      // A later release wrote this one; it is not damaged, so it stays for that release.
      return versioned.parse(json).schema_version > version ? undefined : schema.parse(json);
    } catch (error) {
      if (isMissing(error)) return undefined;
      if (!(error instanceof SyntaxError || error instanceof z.ZodError)) throw error;
      const aside = join(await privateFolder(dataDir, "damaged"), `${name}-${id}.json`);
      await rename(path, aside).catch(ignoreMissing);
      return undefined;
    }
  }

  async function ids(dataDir: string): Promise<string[]> {
    const files = (await readdir(join(dataDir, name)).catch(ignoreMissing)) ?? [];
    return files.filter((file) => file.endsWith(".json")).map((file) => file.slice(0, -5));
  }

  return {
    get,
    ids,
    async list(dataDir: string): Promise<Item[]> {
      const items = await Promise.all((await ids(dataDir)).map((id) => get(dataDir, id)));
      return items.filter((item) => item !== undefined);
    },
    async put(dataDir: string, id: string, item: Item): Promise<void> {
      if (!safeId.test(id)) throw new Error(`"${id}" cannot name a record`);
      await privateFolder(dataDir, name);
      const json = JSON.stringify({ schema_version: version, ...item });
      await writeFileAtomic(pathOf(dataDir, id), json, { mode: 0o600 });
    },
    async remove(dataDir: string, id: string): Promise<void> {
      if (safeId.test(id)) await rm(pathOf(dataDir, id), { force: true });
    },
  };
}

export function ignoreMissing(error: unknown): undefined {
  if (!isMissing(error)) throw error;
  return undefined;
}
