import { VisionError } from "../../../shared/errors.ts";
import type { Job } from "../../jobs/job.ts";
import { withoutSecrets } from "../page/secrets.ts";
import { askUser, describeGate } from "./handoff.ts";
import type { Gate } from "./in-page/gate.ts";
import { lookAt, type Look } from "./look.ts";
import type { Outcome } from "./output.ts";
import { closeSession, refuseOutOfTime, setGate, type Session } from "./session.ts";
import { describeSnapshot, takeSnapshot } from "./snapshot.ts";

/** Ends an operation: with a snapshot, or by handing the window to the user if it needs them. */
export async function conclude(session: Session, job: Job, seen?: Look): Promise<Outcome> {
  const { window, settings, steps } = session;
  session.snapshot = undefined;
  const first = seen ?? (await lookAt(window.page()));
  if (first.gate) return handOver(session, first.gate, job);
  refuseLocalPage(first);
  const taken = await takeSnapshot(job.id, first);
  if (taken.after.gate) return handOver(session, taken.after.gate, job);
  [taken.look, taken.after].forEach(refuseLocalPage);

  const { warnings, ...described } = await describeSnapshot(taken, job);
  session.snapshot = taken;
  const problems = window.takeProblems();
  return {
    status: "ready",
    url: withoutSecrets(taken.look.url),
    title: withoutSecrets(taken.look.title).slice(0, 200),
    http_status: window.httpStatus(),
    steps_left: Math.max(0, settings.max_steps - steps),
    warnings: [...window.takeNotices(), ...warnings],
    problems,
    ...described,
  };
}

/** The user can type any address in the window, and a local file is not the agent's to read. */
function refuseLocalPage({ url }: Look): void {
  if (/^(?:https?:|blob:http|about:blank|chrome-error:)/.test(url)) return;
  throw new VisionError("GUI_URL_REFUSED", "The tab shows something other than a web page.");
}

async function handOver(session: Session, gate: Gate, job: Job): Promise<Outcome> {
  setGate(session, gate);
  job.report({ step: "handed_over" });
  await session.window.page().bringToFront();
  const outcome = await askUser(session.window, gate, job);
  if (outcome === "gave up") return giveUp(job);
  setGate(session, outcome);
  return outcome ? stillGated(session, outcome, job) : conclude(session, job);
}

async function giveUp(job: Job): Promise<Outcome> {
  await closeSession(job.dataDir);
  return { status: "user_gave_up" };
}

/** Says nothing of the page, which may be showing what the user types. */
export async function stillGated(session: Session, gate: Gate, job: Job): Promise<Outcome> {
  const { window } = session;
  refuseOutOfTime(session);
  if (!window.browser.isConnected()) return giveUp(job);
  return {
    status: "user_has_control",
    reason: gate,
    next: `${describeGate(gate, window)} Ask the user to deal with it in that window, then call operation "wait". To go on without it, "open" another address or "close".`,
    warnings: window.takeNotices(),
  };
}
