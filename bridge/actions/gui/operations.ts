import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { messageOf, VisionError } from "../../../shared/errors.ts";
import type { Job, Result } from "../../jobs/job.ts";
import { aimAt, chosenElement, gestures } from "./act.ts";
import { askUser, describeGate, watchGate } from "./handoff.ts";
import { checkAddress, withoutSecrets } from "./hosts.ts";
import { inTime, lookAt, type Look } from "./look.ts";
import type { Gate } from "./page-survey.ts";
import { need, type GuiRequest } from "./request.ts";
import {
  closeSession,
  countStep,
  currentSession,
  openSession,
  refuseOutOfTime,
  type Session,
} from "./session.ts";
import { describeSnapshot, takeSnapshot } from "./snapshot.ts";

/** Two calls at once must not both spend one snapshot, or both start a browser. */
const turns = new PQueue({ concurrency: 1 });

export async function operate(request: GuiRequest, job: Job): Promise<Result> {
  const { operation } = request;
  if (operation === "close") {
    // Closing is how a stuck call is ended, so it goes first; and again after an `open` under way.
    void turns.add(() => closeSession(job.dataDir));
    await closeSession(job.dataDir);
    return { operation, status: "closed" };
  }
  const result = await turns.add(() => {
    job.signal.throwIfAborted();
    return run(operation, request, job).catch(explain);
  });
  return { operation, ...result };
}

async function run(
  operation: Exclude<GuiRequest["operation"], "close">,
  request: GuiRequest,
  job: Job,
): Promise<Result> {
  if (operation === "open") return open(need(request, "url"), job);
  const session = currentSession(job.dataDir, job.config.gui);
  if (operation === "wait") return wait(session, request.ms, job);
  refuseDuringHandoff(session);
  if (operation === "snapshot") return snapshot(session, job);
  return act(session, request, gestures[operation](request), job);
}

async function giveUp(job: Job): Promise<Result> {
  await closeSession(job.dataDir);
  return { status: "user_gave_up" };
}

async function open(url: string, job: Job): Promise<Result> {
  checkAddress(url, job.config.gui.allowed_hosts);
  job.report({ step: "loading_page" });
  const session = await openSession(job.dataDir, job.config.gui);
  refuseDuringHandoff(session);
  countStep(session);
  session.snapshot = undefined;
  const { window } = session;
  const load = () =>
    window
      .page()
      .goto(url, { waitUntil: "domcontentloaded", timeout: 30_000 })
      .catch((error: unknown) => {
        // A page that moves on at once has not failed.
        if (messageOf(error).includes("interrupted by another navigation")) return;
        if (!messageOf(error).includes("ERR_ABORTED")) throw error;
        const blocked = window.takeNotices().findLast(({ code }) => code === "HOST_BLOCKED");
        if (blocked)
          throw new VisionError("GUI_URL_REFUSED", `url: it redirects. ${blocked.message}`);
        throw error;
      });
  await window.perform(load, job.signal);
  return conclude(session, job);
}

async function snapshot(session: Session, job: Job): Promise<Result> {
  session.snapshot = undefined;
  const first = await lookAt(session.window.page());
  const taken = first.gate ? undefined : await takeSnapshot(job.id, first);
  const look = taken?.look ?? first;
  if (!taken || look.gate) {
    const result = await conclude(session, job, look);
    return result.status === "ready" ? snapshot(session, job) : result;
  }
  const state = ready(session, look);
  const { warnings, ...described } = await describeSnapshot(taken, job);
  session.snapshot = taken;
  return { ...state, warnings: [...state.warnings, ...warnings], ...described };
}

async function act(
  session: Session,
  request: GuiRequest,
  gesture: ReturnType<(typeof gestures)[keyof typeof gestures]>,
  job: Job,
): Promise<Result> {
  const { window, snapshot: latest } = session;
  if (need(request, "snapshot_id") !== latest?.id) {
    throw new VisionError("GUI_STALE_SNAPSHOT", "That snapshot is used up, or is not the latest.");
  }
  chosenElement(request, latest);
  session.snapshot = undefined;

  const look = await lookAt(window.page());
  if (look.gate) return { ...(await conclude(session, job, look)), performed: false };
  const aim = await aimAt(request, latest, look);
  countStep(session);
  job.signal.throwIfAborted();
  window.dialogs.answer = request.accept_dialog ? "accept" : "dismiss";
  const make = () =>
    inTime<unknown>(gesture(aim)).catch((error: unknown) => {
      // A button that closes its own tab has worked.
      if (!look.page.isClosed()) throw error;
    });
  await window.perform(make, job.signal).finally(() => (window.dialogs.answer = "dismiss"));
  return { ...(await conclude(session, job)), performed: true };
}

async function wait(session: Session, ms: number | undefined, job: Job): Promise<Result> {
  if (session.gate) {
    job.report({ step: "handed_over" });
    setGate(session, await watchGate(session.window, session.gate, ms ?? 30_000, job.signal));
    if (session.gate) return stillGated(session, session.gate, job);
  } else {
    await sleep(ms ?? 1000, undefined, { signal: job.signal });
  }
  return conclude(session, job);
}

/** Ends an operation: with the page, or by handing the window to the user if it needs them. */
async function conclude(session: Session, job: Job, seen?: Look): Promise<Result> {
  const { window } = session;
  const look = seen ?? (await lookAt(window.page()));
  if (!look.gate) return ready(session, look);

  setGate(session, look.gate);
  job.report({ step: "handed_over" });
  await look.page.bringToFront();
  const outcome = await askUser(window, look.gate, job);
  if (outcome === "gave up") return giveUp(job);
  setGate(session, outcome);
  return outcome ? stillGated(session, outcome, job) : conclude(session, job);
}

function setGate(session: Session, gate: Gate | undefined): void {
  session.gate = gate;
  session.snapshot = undefined;
  session.window.dialogs.answer = gate ? "leave to the user" : "dismiss";
}

function refuseDuringHandoff({ gate, window }: Session): void {
  if (gate) throw new VisionError("GUI_USER_HAS_CONTROL", describeGate(gate, window));
}

/** Says nothing of the page, which may be showing what the user types. */
async function stillGated(session: Session, gate: Gate, job: Job): Promise<Result> {
  const { window } = session;
  refuseOutOfTime(session);
  if (!window.browser.isConnected()) return giveUp(job);
  return {
    status: "user_has_control",
    reason: gate,
    next: `${describeGate(gate, window)} Ask the user to deal with it in that window, then call operation "wait". If they give up, call "close".`,
    warnings: window.takeNotices(),
  };
}

function ready({ window, settings, steps }: Session, look: Look) {
  // The user can type any address in the window, and a local file is not the agent's to read.
  if (!/^(?:https?:|blob:http|about:blank|chrome-error:)/.test(look.url)) {
    throw new VisionError("GUI_URL_REFUSED", "The tab shows something other than a web page.");
  }
  return {
    status: "ready",
    url: withoutSecrets(look.url),
    title: look.title.slice(0, 200),
    steps_left: Math.max(0, settings.max_steps - steps),
    warnings: window.takeNotices(),
  };
}

/** Playwright's messages go on with a log, which quotes the text that was typed. */
function explain(error: unknown): never {
  if (error instanceof VisionError) throw error;
  const [summary = ""] = messageOf(error).split("\n");
  throw new VisionError("GUI_ACTION_FAILED", withoutSecrets(summary.replace(/^\w+\.\w+: /, "")));
}
