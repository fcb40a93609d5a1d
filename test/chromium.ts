import { chromium } from "playwright-core";
import which from "which";

/** The Chromium that tests run: the system's, or else the one that Playwright installed. */
export const chromiumPath = which.sync("chromium", { nothrow: true }) ?? chromium.executablePath();

/** Keeps a test browser off the network. `rules` are host mappings that come first. */
export function offlineFlags(...rules: string[]) {
  return [
    `--host-resolver-rules=${[...rules, "MAP * ~NOTFOUND", "EXCLUDE 127.0.0.1"].join(", ")}`,
    "--no-proxy-server",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
}

export function launchChromium(...rules: string[]) {
  return chromium.launch({ executablePath: chromiumPath, args: offlineFlags(...rules) });
}
