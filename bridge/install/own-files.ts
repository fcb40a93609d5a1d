import { existsSync } from "node:fs";
import { readdir, readFile, rmdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { profileName } from "../socket/profile.ts";
import { isInstalledBuild } from "./app.ts";
import { readConfig } from "../store/config.ts";
import { folders, ownEntries, removeEntry, type Folder } from "../store/registry.ts";

// The store's registry knows the records. Like them, all else in the data folder has to show by its
// name or its content that it is ours: `app` or `bin` could be anyone's.

type Test = (path: string, dataDir: string) => boolean | Promise<boolean>;
/** An entry that is ours as a whole, or a folder whose entries are tried in turn or are registered. */
type Rule = { whole: Test } | { each: Test } | { registered: Folder };

const named = (pattern: RegExp) => (path: string) => pattern.test(basename(path));
const holding = (pattern: RegExp) => async (path: string) =>
  pattern.test(await readFile(path, "utf8").catch(() => ""));
const always = { whole: () => true };

export const installation: Record<string, Rule> = {
  app: { each: isInstalledBuild },
  bin: {
    each: (path) =>
      basename(path) === "ds-vision.mjs" ||
      (named(/^host\.(sh|bat)$/)(path) && holding(/DS_VISION_DATA_DIR/)(path)),
  },
  extension: { whole: (path) => holding(/^[\da-f]{12}$/)(join(path, "build-id")) },
};

const wasLaunched: Test = async (_, dataDir) => (await ownEntries(dataDir, "browser")).length > 0;

/** `setup route` puts a key there and names it in the settings. */
const isKeyInUse: Test = async (path, dataDir) =>
  path.endsWith(".key") &&
  (await readFile(join(dataDir, "config.json"), "utf8").catch(() => ""))
    .replaceAll("\\\\", "/")
    .includes(`keys/${basename(path)}"`);

export const userData: Record<string, Rule> = {
  [profileName]: { whole: wasLaunched },
  "browser.log": { whole: wasLaunched },
  keys: { each: isKeyInUse },
  "config.json": {
    whole: (_, dataDir) =>
      readConfig(dataDir).then(
        () => true,
        () => false,
      ),
  },
  ...Object.fromEntries(folders.map((folder) => [folder, { registered: folder }])),
  "expired-at": always,
  "host.secret": always,
  "host.sock": always,
};

export interface Found {
  path: string;
  remove: () => Promise<void>;
}

/** What is ours among the entries that `rules` name. */
export async function findOwn(dataDir: string, rules: Record<string, Rule>): Promise<Found[]> {
  const found: Found[] = [];
  for (const [name, rule] of Object.entries(rules)) {
    const path = join(dataDir, name);
    if ("whole" in rule) {
      if (existsSync(path) && (await rule.whole(path, dataDir)))
        found.push({ path, remove: () => removeEntry({ path }) });
      continue;
    }
    const entries = await readdir(path).catch(() => undefined);
    const own: { path: string }[] = [];
    if ("registered" in rule) own.push(...(await ownEntries(dataDir, rule.registered)));
    for (const entry of entries ?? []) {
      const inside = join(path, entry);
      if ("each" in rule && (await rule.each(inside, dataDir))) own.push({ path: inside });
    }
    if (!entries || (entries.length > 0 && own.length === 0)) continue;
    const remove = async () => {
      for (const entry of own) await removeEntry(entry);
      await removeIfEmpty(path);
    };
    found.push({ path, remove });
  }
  return found;
}

export const removeIfEmpty = (folder: string): Promise<void> => rmdir(folder).catch(() => {});
