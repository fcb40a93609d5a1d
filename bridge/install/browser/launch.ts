import { spawn } from "node:child_process";
import { once } from "node:events";
import { open, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { siteOrigin } from "../../../shared/chat.ts";
import { VisionError } from "../../../shared/errors.ts";
import { isProfileOpen, profileFolder, windowsLock } from "../../socket/profile.ts";
import { installApp } from "../app.ts";
import { extensionFolder, installExtension } from "./extension.ts";
import { lastBrowser, type Browser } from "./find.ts";
import type { KnownBrowser } from "./known.ts";
import { registerHost } from "./native-host.ts";
import { askToQuit, findHolder, untilProfileCloses } from "./process.ts";
import { stepsPage } from "./steps-page.ts";

export interface LaunchOptions {
  headless?: boolean;
  detach?: boolean;
  args?: string[];
}

export interface Window {
  pid(): Promise<number | undefined>;
  /** Whether no browser is running, or still to be expected. */
  hasEnded(): Promise<boolean>;
  closed(): Promise<void>;
  close(): Promise<void>;
  /** Why it closed before it was of use. */
  failure(): Promise<VisionError>;
}

/** Started from an elevated terminal, Chrome exits with 0 and starts again within this time. */
const relaunchMs = 10_000;

export function browserArguments(
  browser: KnownBrowser,
  dataDir: string,
  { headless, args = [] }: LaunchOptions,
): string[] {
  const flags = [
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
    ...(browser.flags ?? []),
    ...args,
  ];
  // Of several such lists, a browser reads only the last.
  const list = "--disable-features=";
  const features = flags.flatMap((flag) => (flag.startsWith(list) ? flag.slice(list.length) : []));
  return features.length > 1 ? [...flags, list + features.join(",")] : flags;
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
  // Our look at a stale lock would get in the way of the browser that is taking it.
  await rm(windowsLock(dataDir), { force: true }).catch(() => {});

  const logPath = join(dataDir, "browser.log");
  const log = await open(logPath, "w", 0o600);
  const args = [...browserArguments(browser, dataDir, options), `${siteOrigin}/`];
  const child = spawn(browser.path, args, {
    detached: options.detach,
    stdio: ["ignore", log.fd, log.fd],
  });
  let expectedUntil = Infinity;
  const exited = once(child, "exit")
    .catch(() => {})
    .then(() => (expectedUntil = child.exitCode === 0 ? Date.now() + relaunchMs : 0));
  await log.close();
  if (options.detach) child.unref();

  const ownPid = () => (expectedUntil === Infinity ? child.pid : undefined);
  return {
    pid: async () => ownPid() ?? (await findHolder(dataDir)),
    hasEnded: async () => Date.now() > expectedUntil && !(await isProfileOpen(dataDir)),
    closed: () => exited.then(() => untilProfileCloses(dataDir)),
    async close() {
      const pid = (await findHolder(dataDir)) ?? ownPid();
      if (pid) await askToQuit(pid);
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

/** Opens the load-by-hand steps in a tab: a second start hands its address to the running browser. */
export async function showSteps(browser: Browser, dataDir: string, options: LaunchOptions) {
  const folder = extensionFolder(dataDir);
  const page = join(folder, "load-by-hand.html");
  await writeFile(page, stepsPage(browser, folder, process.platform));
  const args = [...browserArguments(browser, dataDir, options), pathToFileURL(page).href];
  const child = spawn(browser.path, args, { stdio: "ignore" });
  child.unref();
  await once(child, "spawn");
}
