// Records are matched as text, so that no kind of result, and no damaged file, is missed for its shape.
import { readFileSync } from "node:fs";
import { stat } from "node:fs/promises";
import { setImmediate, setTimeout } from "node:timers/promises";
import { ignoreMissing } from "./files.ts";
import { ownEntries, type Folder, type OwnEntry } from "./registry.ts";

/** A write that is under way has its bytes in place by then. */
const writingMs = 500;

/** Each record and draft of a folder with its bytes, read one at a time. */
export async function* contentsOf(dataDir: string, folder: Folder) {
  let count = 0;
  for (const entry of await ownEntries(dataDir, folder)) {
    const bytes = entry.isDraft ? await settledDraft(entry) : bytesOf(entry);
    if (bytes) yield { ...entry, bytes };
    if (++count % 200 === 0) await setImmediate();
  }
}

function bytesOf({ path }: OwnEntry): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch (error) {
    return ignoreMissing(error);
  }
}

async function settledDraft(entry: OwnEntry): Promise<Buffer | undefined> {
  const found = await stat(entry.path).catch(ignoreMissing);
  if (!found?.isFile()) return undefined;
  await setTimeout(Math.min(writingMs, Math.max(0, found.mtimeMs + writingMs - Date.now())));
  return bytesOf(entry);
}

/** A draft that was cut short may have lost the very part that says what it is about. */
export function isCutShort({ isDraft, bytes }: OwnEntry & { bytes: Buffer }): boolean {
  try {
    return isDraft && !JSON.parse(bytes.toString());
  } catch {
    return true;
  }
}

/** Whether a record has one of these ids as a whole value, and not merely among a prompt's words. */
export function names(bytes: Buffer, ids: Set<string>): boolean {
  const found = bytes.toString("latin1").matchAll(/"([a-z]+_[\da-f]{16})"/g);
  for (const [, id] of found) if (ids.has(id!)) return true;
  return false;
}
