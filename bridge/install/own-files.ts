import { existsSync } from "node:fs";
import { readdir, readFile, rm, rmdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { profileName } from "../socket/profile.ts";
import { isInstalledBuild } from "./app.ts";
import { readConfig } from "../store/config.ts";
import { ownName } from "../store/expiry.ts";

// The data folder may be one that holds other things, and `app`, `bin` or `cache` could be anyone's.
// So each entry has to show, by its name or its content, that it is ours.

type Test = (path: string, dataDir: string) => boolean | Promise<boolean>;
/** An entry of the data folder that is ours as a whole, or a folder whose entries are tried in turn. */
type Rule = { whole: Test } | { each: Test };

const named = (pattern: RegExp) => (path: string) => pattern.test(basename(path));
const holding = (pattern: RegExp) => async (path: string) =>
  pattern.test(await readFile(path, "utf8").catch(() => ""));
const always = { whole: () => true };
const isRecord = holding(/^\{"schema_version":\d+[,}]/);
/** Atomic writes that were cut short leave `<id>.json.<number>`. */
const records = { each: (path: string) => /\.json(\.\d+)?$/.test(path) && isRecord(path) };

export const installation: Record<string, Rule> = {
  app: { each: isInstalledBuild },
  bin: {
    each: (path) =>
      basename(path) === "ds-vision.mjs" ||
      (named(/^host\.(sh|bat)$/)(path) && holding(/DS_VISION_DATA_DIR/)(path)),
  },
  extension: { whole: (path) => holding(/^[\da-f]{12}$/)(join(path, "build-id")) },
};

const wasLaunched: Test = (_, dataDir) => isRecord(join(dataDir, "browser", "last.json"));

export const userData: Record<string, Rule> = {
  [profileName]: { whole: wasLaunched },
  "browser.log": { whole: wasLaunched },
  "config.json": {
    whole: (_, dataDir) =>
      readConfig(dataDir).then(
        () => true,
        () => false,
      ),
  },
  account: records,
  browser: records,
  cache: records,
  notes: records,
  pages: records,
  runs: records,
  sessions: records,
  damaged: { each: named(ownName) },
  files: { each: named(ownName) },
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
        found.push({ path, remove: () => removeWhole(path) });
      continue;
    }
    const entries = await readdir(path).catch(() => undefined);
    const own: string[] = [];
    for (const entry of entries ?? []) {
      if (await rule.each(join(path, entry), dataDir)) own.push(join(path, entry));
    }
    if (!entries || (entries.length > 0 && own.length === 0)) continue;
    const remove = async () => {
      for (const entry of own) await removeWhole(entry);
      await removeIfEmpty(path);
    };
    found.push({ path, remove });
  }
  return found;
}

const removeWhole = (path: string) => rm(path, { recursive: true, force: true, maxRetries: 3 });

export const removeIfEmpty = (folder: string): Promise<void> => rmdir(folder).catch(() => {});
