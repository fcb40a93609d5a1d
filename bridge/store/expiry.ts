import { readdir, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ignoreMissing } from "./collection.ts";

/** The folders that hold what was asked and answered, with their names in a purge's report. */
const expiring = {
  sessions: "sessions",
  runs: "runs",
  cache: "cache_entries",
  files: "run_folders",
  pages: "paged_results",
  damaged: "damaged_records",
};
const hourMs = 60 * 60 * 1000;

/**
 * The data folder may be one that holds other things, so only our own ids and hashes are deleted.
 * A damaged record has its folder's name in front, and a write that was cut short a number behind.
 */
export const ownName =
  /^(\w+-)?([a-z]+_[\da-f]{16}(\.json)?|([\da-f]{64}|state|last)\.json)(\.\d+)?$/;

/** Deletes what has not been written for `days`. All processes together do this once an hour. */
export async function expireRecords(dataDir: string, days: number): Promise<void> {
  const [marker, keptMs] = [join(dataDir, "expired-at"), days * 24 * hourMs];
  if (((await ageOf(marker)) ?? Infinity) < Math.min(hourMs, keptMs)) return;
  await writeFile(marker, "").catch(ignoreMissing);
  await deleteRecords(dataDir, async (path) => ((await ageOf(path)) ?? 0) > keptMs);
}

/** Returns how many went. The folders stay, since a job in another process may be about to write. */
export async function deleteRecords(
  dataDir: string,
  isDue: (path: string) => boolean | Promise<boolean> = () => true,
): Promise<Record<string, number>> {
  const removed: Record<string, number> = {};
  for (const [folder, kind] of Object.entries(expiring)) {
    const names = (await readdir(join(dataDir, folder)).catch(ignoreMissing)) ?? [];
    const deletions = names
      .filter((name) => ownName.test(name))
      .map(async (name) => {
        const path = join(dataDir, folder, name);
        if (!(await isDue(path))) return false;
        await rm(path, { recursive: true, force: true });
        return true;
      });
    removed[kind] = (await Promise.all(deletions)).filter(Boolean).length;
  }
  return removed;
}

async function ageOf(path: string): Promise<number | undefined> {
  const stats = await stat(path).catch(ignoreMissing);
  return stats && Date.now() - stats.mtimeMs;
}
