import { execFile } from "node:child_process";
import { readFile, readlink } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { isProfileOpen, profileFolder } from "../../socket/profile.ts";

const run = async (program: string, ...args: string[]) =>
  (await promisify(execFile)(program, args, { windowsHide: true, timeout: 20_000 })).stdout;

const listOnWindows = `[Console]::OutputEncoding = [Text.Encoding]::UTF8
Get-CimInstance Win32_Process -Filter "CommandLine LIKE '%--user-data-dir%'" |
  ForEach-Object { [Console]::WriteLine("$($_.ProcessId) $($_.CommandLine)") }`;

/** The processes that may hold the profile, one a line: an id, then its command line. */
async function candidates(profile: string): Promise<string> {
  if (process.platform === "win32") {
    const script = Buffer.from(listOnWindows, "utf16le").toString("base64");
    return run("powershell.exe", "-NoProfile", "-EncodedCommand", script);
  }
  const pid = /\d+$/.exec(await readlink(join(profile, "SingletonLock")))?.[0] ?? "";
  if (process.platform !== "linux") return run("ps", "-ww", "-o", "pid=,command=", "-p", pid);
  return `${pid} ${(await readFile(`/proc/${pid}/cmdline`, "utf8")).replaceAll("\0", " ")}`;
}

/** Only a browser's main process that was started on this very profile counts. */
export function holderAmong(processes: string, profile: string): number | undefined {
  const flag = ` --user-data-dir=${profile}`;
  const line = processes.split(/\r?\n/).find((one) => {
    const [, after] = one.replaceAll('"', "").split(flag);
    return after !== undefined && /^(?:\s*$| -| \w+:\/\/)/.test(after) && !one.includes(" --type=");
  });
  return line ? parseInt(line) : undefined;
}

/** The browser that has the profile now. It need not be the process that was started. */
export async function findHolder(dataDir: string): Promise<number | undefined> {
  const profile = profileFolder(dataDir);
  return holderAmong(await candidates(profile).catch(() => ""), profile);
}

/** Ends a browser as its user would, so that the sign-in is saved. */
export async function askToQuit(pid: number): Promise<void> {
  try {
    if (process.platform === "win32") await run("taskkill", "/pid", String(pid));
    else process.kill(pid, "SIGINT");
  } catch {
    // It has gone already, or is not ours to end. The profile's lock tells which.
  }
}

export async function untilProfileCloses(dataDir: string, signal?: AbortSignal): Promise<void> {
  while (await isProfileOpen(dataDir)) await sleep(250, undefined, { signal });
}
