import { setTimeout as sleep } from "node:timers/promises";
import { inspection } from "../../../shared/commands.ts";
import { cancellation, fromFailure, toFailure, type Failure } from "../../../shared/errors.ts";
import { findProfileBrowser, lastBrowser, type Browser } from "./find.ts";
import { isProfileOpen } from "../../socket/profile.ts";
import { askHost } from "../../socket/client.ts";
import { extensionFolder } from "./extension.ts";
import { launch, type LaunchOptions, type Window } from "./launch.ts";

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
An API route stays within the terms; see docs/routes.md.
`;

/** A browser that honours --load-extension has connected well before this. */
const manualStepsAfterMs = 8000;

function manualSteps({ name, extensionsPage }: Browser, dataDir: string): string {
  return `${name} has not loaded the extension yet. If it does not, load it once by hand:
  1. In a new tab of the window that opened, type ${extensionsPage} and press Enter.
  2. Switch on "Developer mode" and click "Load unpacked".
  3. Choose ${extensionFolder(dataDir)}
Waiting for it…`;
}

/** Returns once the extension is connected: with the window, unless it was open already. */
export async function openWindow(
  options: LaunchOptions,
  visit: Visit,
): Promise<Window | undefined> {
  const { dataDir, signal, say } = visit;
  const browser = await findProfileBrowser(dataDir);
  if (!(await lastBrowser.get(dataDir, "last"))) say(riskNotice);
  const window = (await isProfileOpen(dataDir))
    ? undefined
    : await launch(browser, dataDir, options);
  let hasClosed = false;
  void window?.closed.then(() => (hasClosed = true));

  const steps = setTimeout(() => say(manualSteps(browser, dataDir)), manualStepsAfterMs);
  try {
    for (;;) {
      const problem = await askHost({ type: "ping" }, visit).then(() => undefined, toFailure);
      signal.throwIfAborted();
      if (!problem) return window;
      if (problem.code === "EXTENSION_OUTDATED") throw fromFailure(problem);
      const isGone = problem.code === "BROWSER_NOT_RUNNING" && (!window || hasClosed);
      if (isGone) throw (await window?.failure()) ?? fromFailure(problem);
      await sleep(50);
    }
  } catch (error) {
    window?.close();
    throw signal.aborted ? cancellation() : error;
  } finally {
    clearTimeout(steps);
  }
}

/** What would stop a question now. */
export async function findGate(visit: Visit): Promise<Failure | undefined> {
  return askHost({ type: "look", what: "inspect" }, visit).then(
    (seen) => inspection.parse(seen).gate,
    toFailure,
  );
}

export async function waitForSignIn(visit: Visit): Promise<void> {
  const waitsForPerson = ["LOGIN_OR_COMPOSER_NOT_VERIFIED", "HUMAN_CHECK_REQUIRED"];
  for (let hasAsked = false; ; hasAsked = true) {
    const gate = await findGate(visit);
    if (visit.signal.aborted) throw cancellation();
    if (gate?.code === "BROWSER_NOT_RUNNING") throw fromFailure(gate);
    // On the way through a sign-in the tab also shows pages that are neither the form nor the chat.
    if (
      !gate ||
      !(waitsForPerson.includes(gate.code) || (hasAsked && gate.code === "COMPOSER_NOT_FOUND"))
    )
      return;
    if (!hasAsked) visit.say("Sign in to DeepSeek in the window. Waiting for you…");
    await sleep(500);
  }
}
