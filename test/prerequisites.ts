// Installs the programs that the tests need, if they are missing.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chromiumPath } from "./chromium.ts";
import { hasProgram as has } from "./screen.ts";

const run = (program, ...args) =>
  execFileSync(program, args, {
    stdio: "inherit",
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
  });

const isDebian = existsSync("/etc/debian_version") && !existsSync("/etc/lsb-release");

if (isDebian && process.getuid?.() === 0) {
  const present = {
    chromium: has("chromium"),
    ffmpeg: has("ffmpeg"),
    xvfb: has("Xvfb"),
    xclip: has("xclip"),
    openbox: has("openbox"),
    xdotool: has("xdotool"),
    "x11-utils": has("xprop"),
    procps: has("ps"),
    "fonts-liberation": existsSync("/usr/share/fonts/truetype/liberation"),
    "fonts-noto-cjk": existsSync("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"),
  };
  const missing = Object.keys(present).filter((name) => !present[name]);
  if (missing.length > 0) {
    run("apt-get", "update", "-qq");
    run("apt-get", "install", "-y", "-qq", "--no-install-recommends", ...missing);
  }
} else {
  if (!existsSync(chromiumPath)) {
    run(
      process.execPath,
      "node_modules/playwright-core/cli.js",
      "install",
      "--no-shell",
      "chromium",
    );
  }
  if (!has("ffmpeg"))
    console.warn("ffmpeg is not installed, so the tests of video files are skipped.");
}
