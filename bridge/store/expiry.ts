import { readdir, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ignoreMissing } from "./collection.ts";

const expiring = ["runs", "pages", "sessions", "cache", "files", "damaged"];
const hourMs = 60 * 60 * 1000;

/** Deletes what has not been written for `days`. All processes together do this once an hour. */
export async function expireRecords(dataDir: string, days: number): Promise<void> {
  const marker = join(dataDir, "expired-at");
  if ((await ageOf(marker)) < Math.min(hourMs, days * 24 * hourMs)) return;
  await writeFile(marker, "").catch(ignoreMissing);
  for (const folder of expiring) {
    const names = (await readdir(join(dataDir, folder)).catch(ignoreMissing)) ?? [];
    await Promise.all(
      names.map(async (name) => {
        const path = join(dataDir, folder, name);
        const age = await ageOf(path);
        if (age > days * 24 * hourMs && age < Infinity)
          await rm(path, { recursive: true, force: true });
      }),
    );
  }
}

async function ageOf(path: string): Promise<number> {
  const stats = await stat(path).catch(ignoreMissing);
  return stats ? Date.now() - stats.mtimeMs : Infinity;
}
