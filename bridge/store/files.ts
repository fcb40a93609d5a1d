import { mkdir } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

export function dataDirectory(env = process.env): string {
  // MCP hosts pass variables without a shell, so nothing has expanded a leading tilde.
  const named = env.DS_VISION_DATA_DIR?.replace(/^~(?=$|[\\/])/, () => homedir());
  return resolve(named || join(homedir(), ".ds-vision"));
}

/** Makes a folder, and any missing above it, that only this user can enter. */
export async function privateFolder(...segments: string[]): Promise<string> {
  const path = join(...segments);
  await mkdir(path, { recursive: true, mode: 0o700 });
  return path;
}

/** The folder for the files of one run, such as frames and pictures. It expires with the records. */
export function runFolder(dataDir: string, runId: string): Promise<string> {
  return privateFolder(dataDir, "files", runId);
}

export function isMissing(error: unknown): boolean {
  return error instanceof Error && "code" in error && error.code === "ENOENT";
}
