import { setImmediate } from "node:timers/promises";
import type { Warning } from "../../../shared/warning.ts";
import { notRead } from "../../store/collection.ts";
import { entrySources, type Entry, type Reading } from "./entries.ts";

/** For each data folder, by record id. */
const shelves = new Map<string, Map<string, Reading>>();

/**
 * All entries, as the folders are now. Records never change, so a listing of their names shows
 * what any process has added or removed, and only the new ones are read.
 */
export async function readEntries(
  dataDir: string,
): Promise<{ entries: Entry[]; warnings: Warning[] }> {
  const known = shelves.get(dataDir);
  const shelf = new Map<string, Reading>();
  let reads = 0;
  for (const { ids, read } of entrySources) {
    for (const id of await ids(dataDir)) {
      const before = known?.get(id);
      shelf.set(id, before ?? (await read(dataDir, id)));
      // Records are read synchronously, and a first load must not hold up the jobs in flight.
      if (!before && ++reads % 100 === 0) await setImmediate();
    }
  }
  shelves.set(dataDir, shelf);
  const entries = [...shelf.values()].filter((reading) => typeof reading !== "string");
  const unread = [...shelf.keys()].filter((id) => shelf.get(id) === "not understood");
  return { entries, warnings: notRead(unread) };
}
