// The data folder may be one that holds other things, and `runs` or `cache` could be anyone's.
// This table alone says what in it is ours to read, move or delete.
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { draftEnding, headOf, ignoreMissing } from "./files.ts";

interface Kind {
  /** The names of our entries, without the ending that a write in progress adds. */
  names: RegExp;
  /** Where another program could choose the same name, how our file begins. */
  begins?: RegExp;
  /** Only what expires has one: its name in the report of a purge. */
  countedAs?: string;
}

const id = (prefixes: string) => String.raw`(?:${prefixes})_[\da-f]{16}`;
const digest = String.raw`[\da-f]{64}`;
const json = (name: string) => new RegExp(String.raw`^(?:${name})\.json$`);
const record = (field: string) => new RegExp(String.raw`^\{"schema_version":\d+,"(?:${field})"`);

const registry = {
  sessions: { names: json(id("session")), countedAs: "sessions" },
  runs: { names: json(id("run")), countedAs: "runs" },
  cache: { names: json(digest), begins: record("run_id"), countedAs: "cache_entries" },
  files: { names: new RegExp(`^${id("run")}$`), countedAs: "run_folders" },
  pages: { names: json(id("page|run")), countedAs: "paged_results" },
  outputs: { names: json(id("output")), countedAs: "output_records" },
  damaged: {
    names: json(`[a-z]+-${id("[a-z]+")}|cache-${digest}|account-state|browser-last`),
    countedAs: "damaged_records",
  },
  erasures: { names: json(id("erasure")) },
  notes: { names: json(id("note")) },
  account: { names: json("state"), begins: record("day|sends|rested_at|stop") },
  browser: { names: json("last"), begins: record("path|pid") },
} as const satisfies Record<string, Kind>;

export type Folder = keyof typeof registry;
export const folders = Object.keys(registry).filter((name): name is Folder => name in registry);
export const kindOf = (folder: Folder): Kind => registry[folder];

export interface OwnEntry {
  path: string;
  /** The name without its endings. */
  id: string;
  /** What a write has not finished, or left behind when it was killed. */
  isDraft: boolean;
}

export async function ownEntries(dataDir: string, folder: Folder): Promise<OwnEntry[]> {
  const { names, begins } = kindOf(folder);
  const place = join(dataDir, folder);
  const found = (await readdir(place).catch(ignoreMissing)) ?? [];
  return found.flatMap((entry) => {
    const [name, path] = [entry.replace(draftEnding, ""), join(place, entry)];
    if (!names.test(name) || (begins && !begins.test(headOf(path).toString("latin1", 0, 64))))
      return [];
    return { path, id: name.replace(/\.json$/, ""), isDraft: name !== entry };
  });
}

export const removeEntry = ({ path }: { path: string }): Promise<void> =>
  rm(path, { recursive: true, force: true, maxRetries: 3 });
