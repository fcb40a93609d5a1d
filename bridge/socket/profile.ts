import { closeSync, openSync } from "node:fs";
import { readlink } from "node:fs/promises";
import { join } from "node:path";
import { hasCode } from "../store/files.ts";
import { answers } from "./address.ts";

export const profileName = "browser-profile";
export const profileFolder = (dataDir: string): string => join(dataDir, profileName);
export const windowsLock = (dataDir: string): string => join(profileFolder(dataDir), "lockfile");

/** Whether a browser holds the dedicated profile, by what Chromium keeps there to be its only user. */
export async function isProfileOpen(
  dataDir: string,
  platform = process.platform,
): Promise<boolean> {
  if (platform === "win32") return isHeld(windowsLock(dataDir));
  // The lock beside it names a process id, which after a crash may be another program's.
  return readlink(join(profileFolder(dataDir), "SingletonSocket")).then(answers, () => false);
}

/** The file can outlive a crash. A running browser lets nobody else open it for writing. */
function isHeld(lock: string): boolean {
  try {
    closeSync(openSync(lock, "r+"));
    return false;
  } catch (error) {
    return hasCode(error, "EBUSY");
  }
}
