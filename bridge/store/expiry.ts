import { stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ignoreMissing } from "./files.ts";
import { folders, kindOf, ownEntries, removeEntry } from "./registry.ts";

const hourMs = 60 * 60 * 1000;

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
  for (const folder of folders) {
    const { countedAs } = kindOf(folder);
    const entries = await ownEntries(dataDir, folder);
    const deletions = entries
      .filter(({ isDraft }) => countedAs || isDraft)
      .map(async (entry) => {
        if (!(await isDue(entry.path))) return false;
        await removeEntry(entry);
        return !entry.isDraft;
      });
    const count = (await Promise.all(deletions)).filter(Boolean).length;
    if (countedAs) removed[countedAs] = count;
  }
  return removed;
}

async function ageOf(path: string): Promise<number | undefined> {
  const stats = await stat(path).catch(ignoreMissing);
  return stats && Date.now() - stats.mtimeMs;
}
