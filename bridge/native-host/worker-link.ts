import { buildId } from "../../shared/build.ts";
import type { Call, Calls } from "../../shared/calls.ts";
import { VisionError } from "../../shared/errors.ts";
import type { WorkerRequest } from "../../shared/native.ts";
import { disconnected } from "../socket/channel.ts";

export type Order = WorkerRequest & Partial<Omit<Call, "signal">>;

export type WorkerLink = ReturnType<typeof linkToWorker>;

/** The worker holds the deadlines; this is how long past them it may take to say so. */
const graceMs = 10_000;

/** The host's end of the native port. */
export function linkToWorker(calls: Calls) {
  let introduce: (build: string) => void;
  const workerBuild = new Promise<string>((resolve) => (introduce = resolve));

  async function whenReady(): Promise<void> {
    if ((await workerBuild) === buildId) return;
    throw new VisionError(
      "EXTENSION_OUTDATED",
      "The browser runs an extension from another build.",
    );
  }

  /** After an abort this still waits for the page, so that the next command finds it at rest. */
  async function run(order: Order, signal: AbortSignal): Promise<unknown> {
    const { command, deadlines, ...call } = order;
    await whenReady();
    const late = new AbortController();
    const giveUp = () => late.abort(disconnected("The extension stopped answering."));
    const timer = setTimeout(giveUp, deadlines.total_ms + graceMs);
    return calls
      .call({ command, deadlines }, { ...call, signal: AbortSignal.any([signal, late.signal]) })
      .finally(() => clearTimeout(timer));
  }

  return { whenReady, run, introduce: (build: string) => introduce(build) };
}
