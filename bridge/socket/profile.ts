import { existsSync } from "node:fs";
import { readlink } from "node:fs/promises";
import { join } from "node:path";
import { answers } from "./address.ts";

export const profileName = "browser-profile";
export const profileFolder = (dataDir: string): string => join(dataDir, profileName);

/** Whether a browser holds the dedicated profile, by what Chromium keeps there to be its only user. */
export async function isProfileOpen(dataDir: string): Promise<boolean> {
  const profile = profileFolder(dataDir);
  if (process.platform === "win32") return existsSync(join(profile, "lockfile"));
  // The lock beside it names a process id, which after a crash may be another program's.
  return readlink(join(profile, "SingletonSocket")).then(answers, () => false);
}
