import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { defaultConfig } from "../bridge/store/config.ts";

/** A folder that is removed when the current test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "ds-vision-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The context of a call, in a scratch folder and with the default settings. */
export function scratchContext() {
  const cwd = scratchFolder();
  const { signal } = new AbortController();
  return { cwd, dataDir: join(cwd, "data"), config: defaultConfig(), signal };
}
