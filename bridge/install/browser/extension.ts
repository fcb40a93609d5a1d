import { cp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { buildId } from "../../../shared/build.ts";
import { VisionError } from "../../../shared/errors.ts";
import { profileFolder } from "../../socket/profile.ts";
import { ignoreMissing, privateFolder } from "../../store/files.ts";
import { restrictToOwner } from "../../store/owner-only.ts";
import type { App } from "../app.ts";

/** It never moves, because a browser remembers the folder of an extension loaded by hand. */
export const extensionFolder = (dataDir: string): string => join(dataDir, "extension");

const markerOf = (dataDir: string) => join(extensionFolder(dataDir), "build-id");

export const installedBuild = (dataDir: string): Promise<string | undefined> =>
  readFile(markerOf(dataDir), "utf8").catch(ignoreMissing);

/** Call it only while the browser is closed. */
export async function installExtension(app: App, dataDir: string): Promise<void> {
  const folder = extensionFolder(dataDir);
  const installed = await installedBuild(dataDir);
  if (installed === buildId) return;
  if (installed === undefined && (await readdir(folder).catch(ignoreMissing))?.length) {
    throw new VisionError("SETUP_FAILED", `${folder} holds files that are not DS-VISION's.`, {
      manual_action: "Move that folder away, or set DS_VISION_DATA_DIR to a folder of its own.",
    });
  }
  // It holds the sign-in, and may have been made without this.
  await restrictToOwner(await privateFolder(profileFolder(dataDir)));
  // A kept profile goes on running the worker that it has cached, whatever the files say.
  const cachedWorkers = join(profileFolder(dataDir), "Default", "Service Worker");
  for (const stale of [cachedWorkers, folder])
    await rm(stale, { recursive: true, force: true, maxRetries: 5 });
  // The marker comes first, so that a copy that is cut short is still known to be ours.
  await writeFile(join(await privateFolder(folder), "build-id"), "");
  await cp(join(app.folder, "dist", "extension"), folder, { recursive: true });
  await writeFile(markerOf(dataDir), buildId);
}
