import { join } from "node:path";
import { eraseOutputs, type Leftover } from "./erase-outputs.ts";
import { kindOf, ownEntries, removeEntry, type Folder, type OwnEntry } from "./registry.ts";
import { runs } from "./runs.ts";
import { sessions } from "./sessions.ts";
import { chatsOf, failedIn, type Subject } from "./subject.ts";
import { contentsOf, isCutShort, names } from "./traces.ts";

export interface Erased {
  removed: Record<string, number>;
  left: Leftover[];
  /** The ids of the runs and sessions that went. */
  ids: string[];
}

/** Deletes all that is stored about images or questions, and says what it has to leave. */
export async function erase(dataDir: string, subject: Subject): Promise<Erased> {
  const { images = [], ids = [] } = subject;
  const pictures = await eraseOutputs(dataDir, images);
  const hashes = [...images, ...pictures.derived];
  const traces = new Set(ids);
  const all = await sessions.list(dataDir);
  const chats = await chatsOf(all, { ...subject, images: hashes }, dataDir);
  for (const { session_id } of chats) traces.add(session_id);
  const mentions = (bytes: Buffer) =>
    hashes.some((start) => bytes.includes(start)) || names(bytes, traces);

  const doomed = new Map<Folder, OwnEntry[]>();
  async function find(
    folder: Folder,
    isAbout: (bytes: Buffer, id: string) => boolean | Promise<boolean>,
  ) {
    const found = [];
    for await (const { bytes, ...entry } of contentsOf(dataDir, folder)) {
      const isDue = traces.has(entry.id) || isCutShort({ ...entry, bytes });
      if (isDue || (await isAbout(bytes, entry.id))) found.push(entry);
    }
    doomed.set(folder, found);
    return found.map(({ id }) => id);
  }

  const runIds = await find("runs", async (bytes, id) => {
    if (!mentions(bytes) && !bytes.includes('"error":{')) return false;
    const run = await runs.get(dataDir, id);
    // The record of a generated picture keeps that picture, which is the user's work.
    if (run?.action === "ds_vision_image") return false;
    return mentions(bytes) || (run !== undefined && failedIn(run, chats, subject));
  });
  const gone = new Set(runIds);
  const namesRun = (bytes: Buffer) => names(bytes, gone);
  for (const folder of ["cache", "pages", "damaged"] as const) {
    await find(folder, (bytes) => mentions(bytes) || namesRun(bytes));
  }
  // A note on another image may speak of this one.
  await find("notes", (bytes) => hashes.some((start) => bytes.includes(`"sha256":"${start}`)));
  await find("outputs", (bytes) => gone.has(/run_[\da-f]{16}/.exec(bytes.toString())?.[0] ?? ""));
  await find("sessions", mentions);
  const folders = (await ownEntries(dataDir, "files")).filter(({ id }) => gone.has(id));

  // What leads to a record goes after it, so that an interrupted call can be made again.
  const removed: Record<string, number> = { pictures: pictures.removed };
  await Promise.all(folders.map(removeEntry));
  for (const folder of [
    "cache",
    "pages",
    "damaged",
    "notes",
    "outputs",
    "runs",
    "sessions",
  ] as const) {
    const entries = doomed.get(folder)!;
    await Promise.all(entries.map(removeEntry));
    removed[kindOf(folder).countedAs ?? folder] = entries.filter(({ isDraft }) => !isDraft).length;
  }
  const left = [...(await pictures.left()), ...(await damagedLeft(dataDir))];
  return { removed, left, ids: [...gone, ...chats.map(({ session_id }) => session_id)] };
}

async function damagedLeft(dataDir: string): Promise<Leftover[]> {
  if ((await ownEntries(dataDir, "damaged")).length === 0) return [];
  const reason =
    "Damaged records that do not say what they are about. sessions purge deletes them.";
  return [{ path: join(dataDir, "damaged"), reason }];
}
