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
import type { AccountState } from "./account-state.ts";
import type { WorkerLink } from "./worker-link.ts";

export interface Host {
  dataDir: string;
  queue: Queue;
  accountState: AccountState;
  worker: WorkerLink;
}

export interface Client {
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
export async function serve(client: Client, host: Host, signal: AbortSignal): Promise<unknown> {
  const config = await readConfig(host.dataDir);
  if (client.sends) throwIfRefused(host, config);
  let lastAhead = 0;
  const onPosition = (ahead: number) => {
    if (ahead !== lastAhead)
      client.onProgress({ type: "phase", phase: { step: "queued", count: ahead } });
    lastAhead = ahead;
  };
  const work = client.sends
    ? () => sendWithinPace(client, host, config, signal)
    : async () => {
        const { command } = await client.fetch();
        if (command.type === "turn") throw new Error("A turn must be queued as a send");
        return host.worker.run({ ...client, command, deadlines: pickDeadlines }, signal);
      };
  return host.queue.run({ client: client.client, onPosition }, work, signal);
}

/** Looks at the page without waiting for the queue. A mute that it shows stops the account. */
export async function look(
  what: "inspect" | "report",
  host: Host,
  signal: AbortSignal,
): Promise<unknown> {
  const seen = await host.worker.run({ command: { type: what }, deadlines: lookDeadlines }, signal);
  if (what === "report") return seen;
  const { gate, ...rest } = inspection.parse(seen);
  // A page shows its notice until it is loaded again, which the next question does.
  if (!gate || host.accountState.isOver(gate, rest.shown_since)) return rest;
  host.accountState.noteFailure(gate);
  return seen;
}

async function sendWithinPace(
  client: Client,
  host: Host,
  config: Config,
  signal: AbortSignal,
): Promise<unknown> {
  let order: ReturnType<Client["fetch"]> | undefined;
  let sends = 0;
  const once: Client = {
    ...client,
    fetch: () => (order ??= client.fetch()),
    onProgress(progress) {
      if (progress.type === "sending") sends++;
      client.onProgress(progress);
    },
  };
  for (let repeat = 0; ; repeat++) {
    const backoffMs = repeat === 0 ? 0 : config.timeouts.retry_s * 1000 * 2 ** (repeat - 1);
    throwIfRefused(host, config);
    try {
      return await sendOnce(once, backoffMs, host, config, signal);
    } catch (error) {
      const { not_generated, ...failure } = toFailure(error);
      if (host.accountState.noteFailure(failure) || failure.code === "JOB_CANCELLED")
        throwIfRefused(host, config);
      if (not_generated === true && repeat < maxRepeats) continue;
      // The page shows nothing of a rate limit or a firewall's refusal, so the pace has to remember.
      if (pushbacks.has(failure.code) && sends > 0)
        host.accountState.slow(config.pace, config.pace.burst);
      if (gates.has(failure.code) || pushbacks.has(failure.code))
        host.queue.refuseWaiting(fromFailure(failure));
      throw fromFailure(failure);
    } finally {
      await host.accountState.saved();
    }
  }
}

async function sendOnce(
  client: Client,
  backoffMs: number,
  host: Host,
  { timeouts, pace }: Config,
  cancelled: AbortSignal,
): Promise<unknown> {
  const { accountState, worker } = host;
  // The page can learn of a mute or a spent quota at any moment, and up to the click that counts.
  const [halted, tooLate] = [new AbortController(), new AbortController()];
  accountState.events.addEventListener("halt", () => halted.abort(), tooLate);
  const signal = AbortSignal.any([cancelled, halted.signal]);
  let hasUploaded = false;
  const onProgress = (progress: Progress) => {
    hasUploaded ||= progress.type === "phase" && progress.phase.step === "uploading";
    if (progress.type === "sending") {
      tooLate.abort();
      accountState.countSend(pace);
    }
    client.onProgress(progress);
  };
  try {
    const waitMs = Math.max(msUntilNextSend(accountState.account(), pace, Date.now()), backoffMs);
    if (waitMs > 0) {
      const step = backoffMs > 0 ? "busy" : "pace";
      onProgress({ type: "phase", phase: { step, count: Math.ceil(waitMs / 1000) } });
      await Promise.all([sleep(waitMs, undefined, { signal }), throwIfGated(host, signal)]);
    }
    const deadlines = { total_ms: timeouts.turn_s * 1000, idle_ms: timeouts.idle_s * 1000 };
    return await worker.run({ ...(await client.fetch()), deadlines, onProgress }, signal);
  } catch (error) {
    // An upload that failed has knocked on the site as a send does.
    if (hasUploaded && !tooLate.signal.aborted) accountState.slow(pace, 1);
    throw signal.aborted ? cancellation() : error;
  } finally {
    tooLate.abort();
  }
}

function throwIfRefused({ accountState }: Host, { pace }: Config): void {
  const refusal = refusalOf(accountState.account(), pace, Date.now());
  if (refusal) throw refusal;
}

/** A job does not sit out the pace only to learn that a person is needed. */
async function throwIfGated(host: Host, signal: AbortSignal): Promise<void> {
  const { gate } = inspection.parse(await look("inspect", host, signal));
  if (gate && gates.has(gate.code)) throw fromFailure(gate);
}
