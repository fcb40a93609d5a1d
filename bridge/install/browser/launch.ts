import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { open, readFile } from "node:fs/promises";
import { join } from "node:path";
import { siteOrigin } from "../../../shared/chat.ts";
import { messageOf, VisionError } from "../../../shared/errors.ts";
import { lastBrowser, type Browser } from "./find.ts";
import { profileFolder } from "../../socket/profile.ts";
import { installApp } from "../app.ts";
import { extensionFolder, installExtension } from "./extension.ts";
import { registerHost } from "./native-host.ts";

export interface LaunchOptions {
  headless?: boolean;
  detach?: boolean;
  args?: string[];
}

export interface Window {
  pid: number | undefined;
  closed: Promise<unknown>;
  /** Closes it as its user would, so that the sign-in is saved. */
  close(): void;
  /** Why it closed before it was of use. */
  failure(): Promise<VisionError>;
}

export function browserArguments(
  dataDir: string,
  { headless, args = [] }: LaunchOptions,
): string[] {
  return [
    `--user-data-dir=${profileFolder(dataDir)}`,
    `--load-extension=${extensionFolder(dataDir)}`,
    "--no-first-run",
    "--no-default-browser-check",
    "--hide-crash-restore-bubble",
    // A covered window would otherwise stop rendering, and run its timers once a minute.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    ...(headless ? ["--headless", "--window-size=1280,900"] : []),
    // Chromium refuses to start as root with its sandbox.
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ...args,
    `${siteOrigin}/`,
  ];
}

/** Installs this build into the data folder and opens the dedicated profile with it. */
export async function launch(
  browser: Browser,
  dataDir: string,
  options: LaunchOptions,
): Promise<Window> {
  const app = await installApp(dataDir);
  await installExtension(app, dataDir);
  await registerHost(browser, app, dataDir);
  await lastBrowser.put(dataDir, "last", { path: browser.path });

  const logPath = join(dataDir, "browser.log");
  const log = await open(logPath, "w", 0o600);
  const child = spawn(browser.path, browserArguments(dataDir, options), {
    detached: options.detach,
    stdio: ["ignore", log.fd, log.fd],
  });
  const closed = once(child, "exit").catch(messageOf);
  await log.close();
  if (options.detach) child.unref();

  return {
    pid: child.pid,
    closed,
    close() {
      if (process.platform === "win32") execFile("taskkill", ["/pid", String(child.pid)], () => {});
      else child.kill("SIGINT");
    },
    async failure() {
      const lastWords = (await readFile(logPath, "utf8")).trim().split("\n").slice(-3).join("\n");
      const problem = `${browser.name} closed before the extension connected.\n${lastWords}`;
      return new VisionError("BROWSER_NOT_RUNNING", problem.trim(), {
        manual_action: `Run it again from a desktop session, where a window can open. The browser's output is in ${logPath}.`,
      });
    },
  };
}
