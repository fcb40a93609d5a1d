import { setImmediate } from "node:timers/promises";
import { entrySources, type Entry } from "./entries.ts";

/** By record id, with nothing for a record that is about no image. */
type Shelf = Map<string, Entry | undefined>;

const shelves = new Map<string, Shelf>();

/**
 * All entries, as the folders are now. Records never change, so a listing of their names shows
 * what any process has added or removed, and only the new ones are read.
 */
export async function readEntries(dataDir: string): Promise<Entry[]> {
  const known = shelves.get(dataDir);
  const shelf: Shelf = new Map();
  let reads = 0;
  for (const { ids, read } of entrySources) {
    for (const id of await ids(dataDir)) {
      if (known?.has(id)) {
        shelf.set(id, known.get(id));
        continue;
      }
      shelf.set(id, await read(dataDir, id));
      // Records are read synchronously, and a first load must not hold up the jobs in flight.
      if (++reads % 100 === 0) await setImmediate();
    }
  }
  shelves.set(dataDir, shelf);
  return [...shelf.values()].filter((entry) => entry !== undefined);
}
