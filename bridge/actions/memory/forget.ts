import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { ignoreMissing } from "../../store/files.ts";
import { runs } from "../../store/runs.ts";
import { sessions, type Session } from "../../store/sessions.ts";

/**
 * Deletes every record that names the image or one of its chats. Records are matched as text, so
 * that no kind of result, and no damaged file, is missed for its shape.
 */
export async function forget(sha256: string, dataDir: string): Promise<Record<string, number>> {
  const chats = (await sessions.list(dataDir)).filter(({ origin }) =>
    origin.media.some((medium) => medium.sha256 === sha256),
  );
  const traces = [sha256, ...chats.map(({ session_id }) => session_id)];
  const hasTrace = (text: string) => traces.some((trace) => text.includes(trace));

  const runIds: string[] = [];
  for (const [id, text] of await recordsIn(dataDir, "runs")) {
    const isAbout =
      hasTrace(text) || (text.includes('"error":') && (await began(id, chats, dataDir)));
    // The record of a generated picture says nothing about it, and its file is the user's work.
    if (isAbout && (await runs.get(dataDir, id))?.action !== "ds_vision_image") runIds.push(id);
  }
  traces.push(...runIds);

  async function removeFrom(folder: string, isAbout = hasTrace): Promise<number> {
    let count = 0;
    for (const [id, text] of await recordsIn(dataDir, folder)) {
      if (!isAbout(text)) continue;
      await rm(join(dataDir, folder, `${id}.json`), { force: true });
      count++;
    }
    return count;
  }

  // What leads to a record goes after it, so that an interrupted call can be made again.
  const removed = {
    cache_entries: await removeFrom("cache"),
    paged_results: await removeFrom("pages"),
    damaged_records: await removeFrom("damaged"),
    // A note on another image may speak of this one.
    notes: await removeFrom("notes", (text) => text.includes(`"sha256":"${sha256}"`)),
  };
  for (const id of runIds) {
    await rm(join(dataDir, "files", id), { recursive: true, force: true });
    await runs.remove(dataDir, id);
  }
  for (const { session_id } of chats) await sessions.remove(dataDir, session_id);
  return { runs: runIds.length, sessions: chats.length, ...removed };
}

/** A run that failed names no image, but keeps the answers of the chats that it began. */
async function began(runId: string, chats: Session[], dataDir: string): Promise<boolean> {
  const run = await runs.get(dataDir, runId);
  if (!run?.error) return false;
  const prompts = run.turns.map(({ prompt }) => hash("sha256", prompt));
  return chats.some(
    ({ origin: { prompt_hash, created_at } }) =>
      prompts.includes(prompt_hash) &&
      run.started_at <= created_at &&
      created_at <= run.finished_at,
  );
}

/** The id and the text of each record, read one at a time. */
async function recordsIn(dataDir: string, folder: string): Promise<Iterable<[string, string]>> {
  const names = (await readdir(join(dataDir, folder)).catch(ignoreMissing)) ?? [];
  return (function* () {
    for (const name of names.filter((file) => file.endsWith(".json"))) {
      try {
        yield [basename(name, ".json"), readFileSync(join(dataDir, folder, name), "utf8")];
      } catch (error) {
        ignoreMissing(error);
      }
    }
  })();
}
