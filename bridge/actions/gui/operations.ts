import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { messageOf, VisionError } from "../../../shared/errors.ts";
import type { Job } from "../../jobs/job.ts";
import { faultOfAddress, isListed } from "../page/hosts.ts";
import { goTo, inTime } from "../page/loading.ts";
import { summaryOf } from "../page/secrets.ts";
import { aimAt, chosenElement } from "./aim.ts";
import { conclude, stillGated } from "./conclude.ts";
import { gestures, type Gesture } from "./gestures.ts";
import { describeGate, watchGate } from "./handoff.ts";
import { lookAt } from "./look.ts";
import type { GuiOutput, Outcome } from "./output.ts";
import { need, type GuiRequest } from "./request.ts";
import {
  closeSession,
  countStep,
  currentSession,
  openSession,
  setGate,
  type Session,
} from "./session.ts";

/** Two calls at once must not both spend one snapshot, or both start a browser. */
const turns = new PQueue({ concurrency: 1 });

export async function operate(request: GuiRequest, job: Job): Promise<GuiOutput> {
  const { operation } = request;
  if (operation === "close") {
    // Closing is how a stuck call is ended, so it goes first; and again after an `open` under way.
    void turns.add(() => closeSession(job.dataDir));
    await closeSession(job.dataDir);
    return { operation, status: "closed" };
  }
  const outcome = await turns.add(() => {
    job.signal.throwIfAborted();
    return run(operation, request, job).catch((error: unknown) => {
      if (error instanceof VisionError) throw error;
      throw new VisionError("GUI_ACTION_FAILED", summaryOf(messageOf(error)));
    });
  });
  return { operation, ...outcome };
}

async function run(
  operation: Exclude<GuiRequest["operation"], "close">,
  request: GuiRequest,
  job: Job,
): Promise<Outcome> {
  if (operation === "open") return open(request, job);
  const session = currentSession(job.dataDir, job.config.gui);
  if (operation === "wait") return wait(session, request.ms, job);
  const { gate, window } = session;
  if (gate) throw new VisionError("GUI_USER_HAS_CONTROL", describeGate(gate, window));
  if (operation === "snapshot") return conclude(session, job);
  return act(session, request, gestures[operation](request), job);
}

const refused = (problem: string) => new VisionError("GUI_URL_REFUSED", `url: ${problem}`);

/** This alone is allowed at a gate, since it leaves the gate alone and tells nothing of it. */
async function open(request: GuiRequest, job: Job): Promise<Outcome> {
  const url = need(request, "url");
  const fault = faultOfAddress(url);
  if (fault) throw refused(fault);
  if (!isListed(new URL(url), job.config.gui.allowed_hosts)) {
    throw refused(`${new URL(url).host} is not in gui.allowed_hosts.`);
  }
  job.report({ step: "loading_page" });
  const session = await openSession(job.dataDir, job.config.gui);
  countStep(session);
  setGate(session, undefined);
  const { window } = session;
  const { width, height } = request;
  if (width ?? height) await window.resize({ width: width ?? 1280, height: height ?? 800 });
  await window
    .perform(() => goTo(window.page(), url), job.signal)
    .catch((error: unknown) => {
      if (!messageOf(error).includes("ERR_ABORTED")) throw error;
      const blocked = window.takeNotices().findLast(({ code }) => code === "HOST_BLOCKED");
      throw blocked ? refused(`it redirects. ${blocked.message}`) : error;
    });
  return conclude(session, job);
}

async function act(
  session: Session,
  request: GuiRequest,
  gesture: Gesture,
  job: Job,
): Promise<Outcome> {
  const { window, snapshot: latest } = session;
  if (need(request, "snapshot_id") !== latest?.id) {
    throw new VisionError("GUI_STALE_SNAPSHOT", "That snapshot is used up, or is not the latest.");
  }
  chosenElement(request, latest);
  session.snapshot = undefined;

  const look = await lookAt(window.page());
  if (look.gate) return { performed: false, ...(await conclude(session, job, look)) };
  const aim = await aimAt(request, latest, look);
  countStep(session);
  job.signal.throwIfAborted();
  window.dialogs.answer = request.accept_dialog ? "accept" : "dismiss";
  const make = () =>
    inTime(gesture(aim), 25_000).catch((error: unknown) => {
      // A button that closes its own tab has worked.
      if (!look.page.isClosed()) throw error;
    });
  const delivery = await window
    .perform(make, job.signal)
    .finally(() => (window.dialogs.answer = "dismiss"));

  // An error here would pass for the action's own, and the caller would repeat the action.
  const outcome = await conclude(session, job).catch((error: unknown): Outcome => {
    const message = `The action was carried out, but then: ${summaryOf(messageOf(error))}`;
    return { status: "ready", warnings: [{ code: "NO_SNAPSHOT", message }] };
  });
  if (delivery !== "press only") return { performed: true, ...outcome };
  const message =
    "The element was pressed, but the page changed under the pointer, so the release was withheld. See whether the press was enough.";
  const warnings = [{ code: "CLICK_INTERRUPTED", message }, ...(outcome.warnings ?? [])];
  return { performed: false, ...outcome, warnings };
}

async function wait(session: Session, ms: number | undefined, job: Job): Promise<Outcome> {
  if (session.gate) {
    job.report({ step: "handed_over" });
    setGate(session, await watchGate(session.window, session.gate, ms ?? 30_000, job.signal));
    if (session.gate) return stillGated(session, session.gate, job);
  } else {
    await sleep(ms ?? 1000, undefined, { signal: job.signal });
  }
  return conclude(session, job);
}
