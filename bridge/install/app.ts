import { existsSync } from "node:fs";
import { cp, mkdtemp, readdir, readFile, realpath, rm, stat } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import * as z from "zod";
import { buildId } from "../../shared/build.ts";
import { privateFolder, renameWithRetries, replaceFile } from "../store/files.ts";

/** Bundled code lies two folders below the package, as this file does. */
export const packageRoot = join(import.meta.dirname, "../..");

const names = z.record(z.string(), z.string()).default({});
const packageFile = z.object({ dependencies: names, optionalDependencies: names });

export interface App {
  /** This build's copy of the package. */
  folder: string;
  /** A script that runs the command line of whichever build was installed last. */
  launcher: string;
}

export const launcherPath = (dataDir: string): string => join(dataDir, "bin", "ds-vision.mjs");
export const appFolder = (dataDir: string): string => join(dataDir, "app", buildId);

/**
 * Copies this build into the data folder, because a checkout can move and the npx cache is emptied.
 * Each build has a folder of its own, so that a server that is running keeps the files it loads late.
 */
export async function installApp(dataDir: string): Promise<App> {
  const apps = await privateFolder(dataDir, "app");
  const folder = appFolder(dataDir);
  if (!existsSync(folder)) {
    const staging = await mkdtemp(join(apps, "partial-"));
    await copyPackage(staging);
    await renameWithRetries(staging, folder).catch(async (error: unknown) => {
      await rm(staging, { recursive: true });
      // Another process may have installed the same build meanwhile.
      if (!existsSync(folder)) throw error;
    });
    await removeOldBuilds(apps);
  }
  const launcher = launcherPath(dataDir);
  await privateFolder(dataDir, "bin");
  const script = `process.env.DS_VISION_DATA_DIR ||= ${JSON.stringify(dataDir)};
await import("../app/${buildId}/dist/bridge/cli.js");
`;
  await replaceFile(launcher, script);
  return { folder, launcher };
}

/** Source maps and types are 20 MB, and nothing runs them. */
const isRun = (path: string) => !/\.(map|d\.[cm]?ts)$/.test(path);

async function copyPackage(target: string): Promise<void> {
  const own = ["package.json", "dist", "skill", "dsh/cordis.patch.yml"].filter((name) =>
    existsSync(join(packageRoot, name)),
  );
  const copies = new Map(own.map((name) => [name, join(packageRoot, name)]));
  await addDependencies(packageRoot, copies);
  await Promise.all(
    [...copies].map(([name, source]) =>
      cp(source, join(target, name), { recursive: true, dereference: true, filter: isRun }),
    ),
  );
}

async function addDependencies(folder: string, copies: Map<string, string>): Promise<void> {
  const manifest = join(folder, "package.json");
  const { dependencies, optionalDependencies } = packageFile.parse(
    JSON.parse(await readFile(manifest, "utf8")),
  );
  for (const name of Object.keys({ ...dependencies, ...optionalDependencies })) {
    const places = createRequire(manifest).resolve.paths(name) ?? [];
    const found = places.map((place) => join(place, name)).find((path) => existsSync(path));
    const key = join("node_modules", name);
    // What is not found is optional: the binaries of other platforms.
    if (!found || copies.has(key)) continue;
    const source = await realpath(found);
    copies.set(key, source);
    await addDependencies(source, copies);
  }
}

/** The data folder may be one that holds other things, and `app` could be anyone's. */
export async function isInstalledBuild(folder: string): Promise<boolean> {
  if (!/^([\da-f]{12}|partial-\w{6})$/.test(basename(folder))) return false;
  return /"name":\s*"ds-vision"/.test(
    await readFile(join(folder, "package.json"), "utf8").catch(() => ""),
  );
}

/** Keeps this build and the one before it. Windows refuses to delete what is in use; that stays. */
async function removeOldBuilds(apps: string): Promise<void> {
  const others = [];
  for (const name of await readdir(apps)) {
    const path = join(apps, name);
    const isOther =
      name !== buildId && !name.startsWith("partial-") && (await isInstalledBuild(path));
    if (isOther) others.push({ path, installedAt: (await stat(path)).mtimeMs });
  }
  const old = others.sort((a, b) => b.installedAt - a.installedAt).slice(1);
  await Promise.allSettled(old.map(({ path }) => rm(path, { recursive: true })));
}
