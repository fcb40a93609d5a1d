import { cp, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { buildId } from "../../shared/build.ts";
import { profileFolder } from "../browsers/profile.ts";
import { ignoreMissing } from "../store/collection.ts";
import type { App } from "./app.ts";

/** It never moves, because a browser remembers the folder of an extension loaded by hand. */
export const extensionFolder = (dataDir: string): string => join(dataDir, "extension");

/** Call it only while the browser is closed. */
export async function installExtension(app: App, dataDir: string): Promise<void> {
  const folder = extensionFolder(dataDir);
  const marker = join(folder, "build-id");
  if ((await readFile(marker, "utf8").catch(ignoreMissing)) === buildId) return;
  // A kept profile goes on running the worker that it has cached, whatever the files say.
  const cachedWorkers = join(profileFolder(dataDir), "Default", "Service Worker");
  for (const stale of [cachedWorkers, folder]) await rm(stale, { recursive: true, force: true });
  await cp(join(app.folder, "dist", "extension"), folder, { recursive: true });
  await writeFile(marker, buildId);
}
