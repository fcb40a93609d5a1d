import { spawn } from "node:child_process";
import type { Browser } from "playwright-core";

/** Its input ends when this process does. The browser then writes for a moment as it shuts down. */
const sweeper = `process.stdin.resume().on("end", () => {
  for (const ms of [0, 500, 2000, 8000]) {
    setTimeout(() => fs.rm(process.argv[1], { recursive: true, force: true }, () => {}), ms);
  }
})`;

/** Playwright deletes a profile when this process exits, but cannot when it is killed. */
export async function sweepAfter(browser: Browser): Promise<void> {
  const session = await browser.newBrowserCDPSession();
  const { arguments: flags } = await session.send("Browser.getBrowserCommandLine");
  // By its name, since a wrapper script may have added a profile that is somebody's own.
  const profile = flags
    .map((flag) => /^--user-data-dir=(.+[\\/]playwright_\w+_profile-\w+)$/.exec(flag)?.[1])
    .find(Boolean);
  if (!profile) return;
  const child = spawn(process.execPath, ["-e", sweeper, profile], {
    stdio: ["pipe", "ignore", "ignore"],
    env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" },
    detached: true,
    windowsHide: true,
  });
  child.on("error", (error) => console.error(`A profile may be left behind: ${error.message}`));
  const dismiss = () => {
    process.off("exit", dismiss);
    child.kill();
  };
  process.once("exit", dismiss);
  browser.once("disconnected", dismiss);
}
