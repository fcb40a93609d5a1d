import { setTimeout as sleep } from "node:timers/promises";
import { inspection, type Chunk, type Command, type Progress } from "../../shared/commands.ts";
import {
  cancellation,
  fromFailure,
  pushbacks,
  toFailure,
  type ErrorCode,
} from "../../shared/errors.ts";
import { readConfig, type Config } from "../store/config.ts";
import { msUntilNextSend, refusalOf } from "../store/pace.ts";
import type { Queue } from "./queue.ts";
import type { Standing } from "./standing.ts";
import type { WorkerLink } from "./worker-link.ts";

export interface Desk {
  dataDir: string;
  queue: Queue;
  standing: Standing;
  worker: WorkerLink;
}

export interface Visitor {
  client: string;
  /** Whether the command will send a message, and so falls under the pace and the stop. */
  sends: boolean;
  /** Fetches the command, once. Until then the queue holds no image. */
  fetch(): Promise<{ command: Command; chunks: Chunk[] }>;
  onProgress(progress: Progress): void;
}

/** Only a person can open these, so the jobs behind fail too instead of knocking again. */
const gates = new Set<ErrorCode>(["LOGIN_OR_COMPOSER_NOT_VERIFIED", "HUMAN_CHECK_REQUIRED"]);
const maxRepeats = 3;
const lookDeadlines = { total_ms: 40_000, idle_ms: 40_000 };
const pickDeadlines = { total_ms: 600_000, idle_ms: 600_000 };

/** Takes one command through the queue, under the rules of conduct toward the site. */
export async function serve(visitor: Visitor, desk: Desk, signal: AbortSignal): Promise<unknown> {
  const config = await readConfig(desk.dataDir);
  if (visitor.sends) throwIfRefused(desk, config);
  let lastAhead = 0;
  const onPosition = (ahead: number) => {
    if (ahead !== lastAhead)
      visitor.onProgress({ type: "phase", phase: `queued (${ahead} ahead)` });
    lastAhead = ahead;
  };
  const work = visitor.sends
    ? () => sendWithinPace(visitor, desk, config, signal)
    : async () => {
        const { command } = await visitor.fetch();
        if (command.type === "turn") throw new Error("A turn must be queued as a send");
        return desk.worker.run({ ...visitor, command, deadlines: pickDeadlines }, signal);
      };
  return desk.queue.run({ client: visitor.client, onPosition }, work, signal);
}

/** Looks at the page without waiting for the queue. A mute that it shows stops the account. */
export async function look(
  what: "inspect" | "report",
  desk: Desk,
  signal: AbortSignal,
): Promise<unknown> {
  const seen = await desk.worker.run({ command: { type: what }, deadlines: lookDeadlines }, signal);
  const gate = what === "inspect" && inspection.parse(seen).gate;
  if (gate) desk.standing.noteFailure(gate);
  return seen;
}

async function sendWithinPace(
  visitor: Visitor,
  desk: Desk,
  config: Config,
  signal: AbortSignal,
): Promise<unknown> {
  let order: ReturnType<Visitor["fetch"]> | undefined;
  let sends = 0;
  const once: Visitor = {
    ...visitor,
    fetch: () => (order ??= visitor.fetch()),
    onProgress(progress) {
      if (progress.type === "sending") sends++;
      visitor.onProgress(progress);
    },
  };
  for (let repeat = 0; ; repeat++) {
    const backoffMs = repeat === 0 ? 0 : config.timeouts.retry_s * 1000 * 2 ** (repeat - 1);
    throwIfRefused(desk, config);
    try {
      return await sendOnce(once, backoffMs, desk, config, signal);
    } catch (error) {
      const { not_generated, ...failure } = toFailure(error);
      if (desk.standing.noteFailure(failure) || failure.code === "JOB_CANCELLED")
        throwIfRefused(desk, config);
      if (not_generated === true && repeat < maxRepeats) continue;
      // The page shows nothing of a rate limit or a firewall's refusal, so the pace has to remember.
      if (pushbacks.has(failure.code) && sends > 0)
        desk.standing.slow(config.pace, config.pace.burst);
      if (gates.has(failure.code) || pushbacks.has(failure.code))
        desk.queue.refuseWaiting(fromFailure(failure));
      throw fromFailure(failure);
    } finally {
      await desk.standing.saved();
    }
  }
}

async function sendOnce(
  visitor: Visitor,
  backoffMs: number,
  desk: Desk,
  { timeouts, pace }: Config,
  cancelled: AbortSignal,
): Promise<unknown> {
  const { standing, worker } = desk;
  // The page can learn of a mute or a spent quota at any moment, and up to the click that counts.
  const [halted, tooLate] = [new AbortController(), new AbortController()];
  standing.events.addEventListener("halt", () => halted.abort(), tooLate);
  const signal = AbortSignal.any([cancelled, halted.signal]);
  let hasUploaded = false;
  const onProgress = (progress: Progress) => {
    hasUploaded ||= progress.type === "phase" && progress.phase === "uploading";
    if (progress.type === "sending") {
      tooLate.abort();
      standing.countSend(pace);
    }
    visitor.onProgress(progress);
  };
  try {
    const waitMs = Math.max(msUntilNextSend(standing.account(), pace, Date.now()), backoffMs);
    if (waitMs > 0) {
      const reason = backoffMs > 0 ? "the site is busy" : "keeping the pace";
      onProgress({ type: "phase", phase: `${reason}: sending in ${Math.ceil(waitMs / 1000)} s` });
      await Promise.all([sleep(waitMs, undefined, { signal }), throwIfGated(desk, signal)]);
    }
    const deadlines = { total_ms: timeouts.turn_s * 1000, idle_ms: timeouts.idle_s * 1000 };
    return await worker.run({ ...(await visitor.fetch()), deadlines, onProgress }, signal);
  } catch (error) {
    // An upload that failed has knocked on the site as a send does.
    if (hasUploaded && !tooLate.signal.aborted) standing.slow(pace, 1);
    throw signal.aborted ? cancellation() : error;
  } finally {
    tooLate.abort();
  }
}

function throwIfRefused({ standing }: Desk, { pace }: Config): void {
  const refusal = refusalOf(standing.account(), pace, Date.now());
  if (refusal) throw refusal;
}

/** A job does not sit out the pace only to learn that a person is needed. */
async function throwIfGated(desk: Desk, signal: AbortSignal): Promise<void> {
  const { gate } = inspection.parse(await look("inspect", desk, signal));
  if (gate && gates.has(gate.code)) throw fromFailure(gate);
}
