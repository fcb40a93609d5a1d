import { cancellation } from "../../shared/errors.ts";
import { phaseText, type Phase } from "../../shared/phase.ts";
import type { Warning } from "../../shared/warning.ts";
import { newId } from "../store/collection.ts";
import type { Run } from "../store/runs.ts";
import { exiting } from "./exit.ts";
import type { Context, Result } from "./job.ts";
import { present } from "./present.ts";

export interface RunningJob {
  id: string;
  /** Identical calls have the same one. */
  key: string | undefined;
  phase: Phase;
  /** Never rejects: a failure is part of the run. */
  finished: Promise<Run>;
  /** The calls in flight and the handles given out. */
  callers: number;
  listeners: Set<(phase: Phase) => void>;
  controller: AbortController;
}

type Work = (id: string, signal: AbortSignal, report: (phase: Phase) => void) => Promise<Run>;

/** The jobs of this process. Finished ones are in the run records. */
const running = new Map<string, RunningJob>();

exiting.addEventListener("abort", () => {
  for (const { controller } of running.values()) controller.abort(cancellation());
});

export function startJob(key: string | undefined, work: Work): RunningJob {
  const id = newId("run");
  const controller = new AbortController();
  const report = (phase: Phase) => {
    job.phase = phase;
    for (const listener of job.listeners) listener(phase);
  };
  const finished = Promise.resolve()
    .then(() => work(id, controller.signal, report))
    .finally(() => running.delete(id));
  const listeners = new Set<(phase: Phase) => void>();
  const job: RunningJob = {
    id,
    key,
    phase: { step: "starting" },
    finished,
    callers: 1,
    listeners,
    controller,
  };
  running.set(id, job);
  return job;
}

/** For the result of a deletion, which cannot reach a record that is yet to be written. */
export function stillRunning(): Warning[] {
  const message = `Still running, and recorded when they end: ${[...running.keys()].join(", ")}. Delete again then.`;
  return running.size > 0 ? [{ code: "JOBS_STILL_RUNNING", message }] : [];
}

export function findJob(id: string): RunningJob | undefined {
  return running.get(id);
}

/** Becomes one more caller of a job that is already doing this work. */
export function joinJob(key: string): RunningJob | undefined {
  const job = [...running.values()].find(
    (other) => other.key === key && !other.controller.signal.aborted,
  );
  if (job) job.callers++;
  return job;
}

/** A job stops with its last caller. Returns whether it did. */
export function leaveJob(job: RunningJob): boolean {
  if (--job.callers > 0) return false;
  job.controller.abort(cancellation());
  return true;
}

/** The job's result, or its handle if that takes longer than the caller can wait. */
export async function awaitJob(job: RunningJob, context: Context): Promise<Result> {
  const { signal, onPhase, whole, config } = context;
  const over = new AbortController();
  if (onPhase) job.listeners.add(onPhase);
  try {
    const run = await new Promise<Run | undefined>((resolve, reject) => {
      const leave = () => {
        leaveJob(job);
        reject(cancellation());
      };
      if (signal.aborted) return leave();
      signal.addEventListener("abort", leave, { signal: over.signal });
      job.finished.then(resolve, reject);
      if (whole) return;
      const timer = setTimeout(() => resolve(undefined), config.wait_s * 1000);
      over.signal.addEventListener("abort", () => clearTimeout(timer));
    });
    if (run) return present(run, context);
    const next = `Call ds_vision with {"action":"result","job_id":"${job.id}"} to wait for the answer.`;
    return { status: "running", job_id: job.id, phase: phaseText(job.phase), next };
  } finally {
    over.abort();
    if (onPhase) job.listeners.delete(onPhase);
  }
}
