import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromiumPath, offlineFlags } from "../../chromium.ts";
import { hasProgram, startScreen } from "../../screen.ts";

/** Without it the browser runs headless, and then denies permissions instead of prompting. */
export const hasXvfb = hasProgram("Xvfb");

/**
 * A script for DS_VISION_BROWSER: Chromium at DPR 2, off the user's screen, with no network but
 * loopback. It notes its process id and arguments in `launch` beside it.
 */
export async function browserProgram(folder) {
  const screen = hasXvfb ? await startScreen("2600x1900") : undefined;
  const flags = [
    screen ? "--ozone-platform=x11" : "--headless",
    "--force-device-scale-factor=2",
    ...offlineFlags("MAP *.test 127.0.0.1"),
  ];
  const lines = [
    "#!/bin/sh",
    `printf '%s\\n' $$ "$@" > '${folder}/launch'`,
    `DISPLAY=${screen?.display ?? ""} exec '${chromiumPath}' "$@" '${flags.join("' '")}'`,
  ];
  const path = join(folder, "chromium");
  writeFileSync(path, `${lines.join("\n")}\n`, { mode: 0o755 });
  return { path, stop: () => screen?.close() };
}
