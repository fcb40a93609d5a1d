import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import which from "which";
import { chromiumPath, offlineFlags } from "../chromium.ts";

/** Without it the browser runs headless, and then denies permissions instead of prompting. */
export const hasXvfb = which.sync("Xvfb", { nothrow: true }) !== null;

/**
 * A script for DS_VISION_BROWSER: Chromium at DPR 2, off the user's screen, with no network but
 * loopback. It notes its process id and arguments in `launch` beside it.
 */
export async function browserProgram(folder) {
  const options = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "2600x1900x24"];
  const screen = hasXvfb ? spawn("Xvfb", options, { stdio: ["ignore", "pipe", "ignore"] }) : null;
  const display = screen && String(await once(screen.stdout, "data")).trim();
  const flags = [
    screen ? "--ozone-platform=x11" : "--headless",
    "--force-device-scale-factor=2",
    ...offlineFlags("MAP *.test 127.0.0.1"),
  ];
  const lines = [
    "#!/bin/sh",
    `printf '%s\\n' $$ "$@" > '${folder}/launch'`,
    `DISPLAY=:${display} exec '${chromiumPath}' "$@" '${flags.join("' '")}'`,
  ];
  const path = join(folder, "chromium");
  writeFileSync(path, `${lines.join("\n")}\n`, { mode: 0o755 });
  return { path, stop: () => screen?.kill() };
}
