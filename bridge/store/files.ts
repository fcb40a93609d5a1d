import { randomBytes } from "node:crypto";
import { closeSync, openSync, readSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import stubborn from "stubborn-fs";
import { restrictToOwner } from "./owner-only.ts";

export function dataDirectory(env = process.env): string {
  // MCP hosts pass variables without a shell, so nothing has expanded a leading tilde.
  const named = env.DS_VISION_DATA_DIR?.replace(/^~(?=$|[\\/])/, () => homedir());
  return resolve(named || join(homedir(), ".ds-vision"));
}

/** Makes a folder, and any missing above it, that only this user can enter. */
export async function privateFolder(...segments: string[]): Promise<string> {
  const path = join(...segments);
  const made = await mkdir(path, { recursive: true, mode: 0o700 });
  if (made) await restrictToOwner(made);
  return path;
}

/** The folder for the files of one run, such as frames and pictures. It expires with the records. */
export function runFolder(dataDir: string, runId: string): Promise<string> {
  return privateFolder(dataDir, "files", runId);
}

/** What follows a file's name while it is written or locked. Earlier releases put a bare number. */
export const draftEnding = /\.(?:draft-[\da-f]{8}|lock|\d+)$/;

/** A reader finds the old file or the new one, whole. A link is replaced, and never its target. */
export async function replaceFile(path: string, content: string | Uint8Array, mode = 0o600) {
  const draft = `${path}.draft-${randomBytes(4).toString("hex")}`;
  try {
    await writeFile(draft, content, { flag: "wx", mode, flush: true });
    await renameWithRetries(draft, path);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw error;
  }
}

/** On Windows a rename fails for as long as a scanner or a reader has the file open. */
export async function renameWithRetries(from: string, to: string): Promise<void> {
  await stubborn.retry.rename({ timeout: 7500 })(from, to);
}

const head = Buffer.alloc(16 * 1024);

/** The start of a file, valid until the next call. Empty for one that cannot be read. */
export function headOf(path: string): Buffer {
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    return head.subarray(0, readSync(file, head));
  } catch {
    return head.subarray(0, 0);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}

export const isMissing = (error: unknown): boolean => hasCode(error, "ENOENT");

/** A file of someone else's that has the name of one of our folders holds nothing of ours either. */
export function ignoreMissing(error: unknown): undefined {
  if (!hasCode(error, "ENOENT", "ENOTDIR")) throw error;
  return undefined;
}
