import { access, readlink } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";

export const profileName = "browser-profile";
export const profileFolder = (dataDir: string): string => join(dataDir, profileName);

/** Whether a browser holds the dedicated profile, by the lock that Chromium keeps in it. */
export async function isProfileOpen(dataDir: string): Promise<boolean> {
  const profile = profileFolder(dataDir);
  try {
    if (process.platform === "win32") {
      await access(join(profile, "lockfile"));
      return true;
    }
    const [, host, pid] = /^(.*)-(\d+)$/.exec(await readlink(join(profile, "SingletonLock"))) ?? [];
    return host === hostname() && process.kill(Number(pid), 0);
  } catch {
    return false;
  }
}
