import { hash } from "node:crypto";
import { readdir, readFile, realpath, rmdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { draftEnding } from "./files.ts";
import { outputId, outputs, type Output } from "./outputs.ts";
import { ownEntries, removeEntry } from "./registry.ts";
import { runs } from "./runs.ts";

/** What a deletion did not delete. */
export interface Leftover {
  path: string;
  reason: string;
}

/**
 * Deletes the pictures in the data folder that are one of these images or were made from one, such
 * as a crop of a crop. `derived` has their hashes, since nobody can name them afterwards.
 */
export async function eraseOutputs(dataDir: string, images: string[]) {
  const own = await ownFolders(dataDir);
  const pending = new Set(images.length > 0 ? await picturesOf(dataDir, own) : []);
  const derived: string[] = [];
  const kept: Output[] = [];
  const isWanted = (sha256: string) =>
    [...images, ...derived].some((start) => sha256.startsWith(start));
  const next = () =>
    [...pending].find(({ sha256, sources }) => [sha256, ...sources].some(isWanted));

  for (let output = next(); output; output = next()) {
    pending.delete(output);
    await removeDrafts(output.path);
    const folder = dirname(output.path);
    if (!own.has(folder) || (await isGenerated(dataDir, folder))) {
      kept.push(output);
      continue;
    }
    derived.push(output.sha256);
    await removeEntry(output);
    await rmdir(folder).catch(() => {});
    await outputs.remove(dataDir, outputId(output));
  }
  const left = async () => [
    ...(await stillThere(kept)),
    ...(images.length > 0 ? await unexplained(dataDir) : []),
  ];
  return { removed: derived.length, derived, left };
}

/** The pictures that we wrote where a caller told us to. A purge does not delete them. */
export async function namedOutputs(dataDir: string): Promise<Leftover[]> {
  const own = await ownFolders(dataDir);
  return stillThere((await outputs.list(dataDir)).filter(({ path }) => !own.has(dirname(path))));
}

/** Those that were recorded, and the others in our folders, such as a video's frames. */
async function picturesOf(dataDir: string, folders: Set<string>): Promise<Output[]> {
  const pictures = await outputs.list(dataDir);
  const recorded = new Set(pictures.map(({ path }) => path));
  for (const folder of folders) {
    for (const name of await readdir(folder).catch(() => [])) {
      const path = join(folder, name);
      const sha256 = recorded.has(path) ? undefined : await hashOf(path);
      if (sha256) pictures.push({ path, sha256, sources: [] });
    }
  }
  return pictures;
}

const hashOf = (path: string) =>
  readFile(path).then(
    (bytes) => hash("sha256", bytes),
    () => undefined,
  );

async function ownFolders(dataDir: string): Promise<Set<string>> {
  const real = await realpath(join(dataDir, "files")).catch(() => "");
  return new Set((await ownEntries(dataDir, "files")).map(({ id }) => join(real, id)));
}

const isGenerated = async (dataDir: string, folder: string) =>
  (await runs.get(dataDir, basename(folder)))?.action === "ds_vision_image";

async function removeDrafts(path: string): Promise<void> {
  for (const name of await readdir(dirname(path)).catch(() => [])) {
    const isDraft = name.startsWith(`${basename(path)}.draft-`) && draftEnding.test(name);
    if (isDraft) await removeEntry({ path: join(dirname(path), name) });
  }
}

async function stillThere(written: Output[]): Promise<Leftover[]> {
  const left = [];
  for (const { path, sha256 } of written) {
    if ((await hashOf(path)) === sha256) left.push({ path, reason: "Made for you to keep." });
  }
  return left;
}

/** Version 1 wrote crops with no record of what they show. */
async function unexplained(dataDir: string): Promise<Leftover[]> {
  const recorded = (await outputs.list(dataDir)).map(({ path }) => basename(dirname(path)));
  const explained = new Set([...recorded, ...(await runs.ids(dataDir))]);
  const count = (await ownEntries(dataDir, "files")).filter(({ id }) => !explained.has(id)).length;
  const reason = `No record says what the pictures in ${count} of its folders show. sessions purge deletes them.`;
  return count > 0 ? [{ path: join(dataDir, "files"), reason }] : [];
}
