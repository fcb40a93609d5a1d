import { setTimeout as sleep } from "node:timers/promises";
import { buildId } from "../../../shared/build.ts";
import {
  cancellation,
  fromFailure,
  messageOf,
  toFailure,
  VisionError,
} from "../../../shared/errors.ts";
import { findProfileBrowser, lastBrowser, type Browser } from "./find.ts";
import { isProfileOpen } from "../../socket/profile.ts";
import { askHost } from "../../socket/client.ts";
import { extensionFolder, installedBuild } from "./extension.ts";
import { launch, showSteps, type LaunchOptions, type Window } from "./launch.ts";
import { askToQuit, findHolder, untilProfileCloses } from "./process.ts";
import { stepsText } from "./steps-page.ts";

export interface Visit {
  dataDir: string;
  signal: AbortSignal;
  say: (text: string) => void;
}

const riskNotice = `Before you sign in:
  - DeepSeek's terms forbid automated capture of its service, and that is what DS-VISION does.
  - Accounts have been muted, often for one to three days, for using such tools.
    Do not sign in with an account that you cannot afford to lose.
  - Each question leaves up to three chats, with its images, in your DeepSeek history.
An API route stays within the terms: run \`ds-vision setup route\`.
`;

/** A browser that honours --load-extension has connected well before this. */
const stepsAfterMs = 8000;
const quitMs = 30_000;

/** Returns once the extension is connected: with the window, unless it was open already. */
export async function openWindow(
  options: LaunchOptions,
  visit: Visit,
): Promise<Window | undefined> {
  const { dataDir, signal, say } = visit;
  const browser = await findProfileBrowser(dataDir);
  const isFirst = !(await lastBrowser.get(dataDir, "last"));
  if (isFirst) say(riskNotice);
  let window: Window | undefined;
  try {
    if ((await isProfileOpen(dataDir)) && (await isOtherBuild(visit))) await quitOtherBuild(visit);
    if (!(await isProfileOpen(dataDir))) window = await launch(browser, dataDir, options);
    // Where the steps are certain, they come before the user is far into signing in.
    const stepsAt = Date.now() + (isFirst && browser.loadsByHand ? 0 : stepsAfterMs);
    let hasExplained = false;
    while (!(await isConnected(window, visit))) {
      if (!hasExplained && Date.now() >= stepsAt && (await isProfileOpen(dataDir))) {
        hasExplained = true;
        await explainSteps(browser, options, visit);
      }
      await sleep(50);
    }
    return window;
  } catch (error) {
    await window?.close();
    throw signal.aborted ? cancellation() : error;
  }
}

const ping = (visit: Visit) => askHost({ type: "ping" }, visit).then(() => undefined, toFailure);

async function isOtherBuild(visit: Visit): Promise<boolean> {
  const installed = await installedBuild(visit.dataDir);
  if (installed && installed !== buildId) return true;
  return (await ping(visit))?.code === "EXTENSION_OUTDATED";
}

/** On macOS a browser outlives its last window, so asking the user to close that would not end it. */
async function quitOtherBuild({ dataDir, signal, say }: Visit): Promise<void> {
  const stillOpen = new VisionError(
    "EXTENSION_OUTDATED",
    "Another build's browser is still open.",
    {
      manual_action: "Quit the DS-VISION browser (on macOS with ⌘Q), and run this again.",
    },
  );
  const pid = await findHolder(dataDir);
  if (!pid) throw stillOpen;
  say("The open window runs another build of DS-VISION. Restarting it…");
  await askToQuit(pid);
  const patience = AbortSignal.any([signal, AbortSignal.timeout(quitMs)]);
  await untilProfileCloses(dataDir, patience).catch(() => Promise.reject(stillOpen));
}

/** Throws when waiting longer cannot help. */
async function isConnected(window: Window | undefined, visit: Visit): Promise<boolean> {
  const problem = await ping(visit);
  visit.signal.throwIfAborted();
  if (!problem) return true;
  if (problem.code === "EXTENSION_OUTDATED" || problem.refused) throw fromFailure(problem);
  if (problem.code !== "BROWSER_NOT_RUNNING") return false;
  if (!window) throw fromFailure(problem);
  if (await window.hasEnded()) throw await window.failure();
  return false;
}

async function explainSteps(browser: Browser, options: LaunchOptions, visit: Visit): Promise<void> {
  const { dataDir, say } = visit;
  say(stepsText(browser, extensionFolder(dataDir), process.platform));
  if (options.headless) return;
  await showSteps(browser, dataDir, options).catch((error: unknown) =>
    say(`These steps could not be shown in the window: ${messageOf(error)}`),
  );
}
