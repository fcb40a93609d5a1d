import { mkdir, rm, stat } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import { hasCode, ignoreMissing } from "./files.ts";

/** A lock is held for one read and one write, so the holder of an older one was killed. */
const abandonedMs = 10_000;

/** Lets one process at a time change the file at `path`. */
export async function withLock<Value>(path: string, work: () => Promise<Value>): Promise<Value> {
  const lock = `${path}.lock`;
  const release = () => rm(lock, { recursive: true, force: true });
  for (;;) {
    try {
      await mkdir(lock);
      break;
    } catch (error) {
      if (!hasCode(error, "EEXIST")) throw error;
    }
    const held = await stat(lock).catch(ignoreMissing);
    if (held && Math.abs(Date.now() - held.mtimeMs) > abandonedMs) await release();
    else await setTimeout(5);
  }
  return work().finally(release);
}
