// The popup's jobs run here, so that they go on when it closes.
import type { Progress } from "../../shared/commands.ts";
import { cancellation, toFailure, VisionError } from "../../shared/errors.ts";
import type { Phase } from "../../shared/phase.ts";
import { shown, type PopupRequest } from "../../shared/popup.ts";
import * as store from "../popup/store.ts";
import { isRunning, lastTurn, type Change, type Settings, type Thread } from "../popup/store.ts";
import { editThreads } from "./history.ts";
import { callHost } from "./native-port.ts";

type Job = { controller: AbortController; phase: Phase };

/** Fires `change` when `phases` has. */
export const jobEvents = new EventTarget();
const jobs = new Map<string, Job>();
const changed = () => jobEvents.dispatchEvent(new Event("change"));

export const phases = () => Object.fromEntries([...jobs].map(([id, { phase }]) => [id, phase]));

export function cancel(id: string): void {
  jobs.get(id)?.controller.abort(cancellation());
}

export async function runJob(id: string, request: Promise<PopupRequest> | PopupRequest) {
  const job: Job = { controller: new AbortController(), phase: { step: "starting" } };
  const onProgress = (progress: Progress) => {
    if (progress.type === "phase") job.phase = progress.phase;
    changed();
  };
  jobs.set(id, job);
  changed();
  try {
    return await callHost(await request, { signal: job.controller.signal, onProgress });
  } finally {
    jobs.delete(id);
    changed();
  }
}

/** Turns the draft into a thread in one write, so that its images are always in one or the other. */
export async function ask(question: string, settings: Settings): Promise<void> {
  const id = crypto.randomUUID();
  const begin = () =>
    editThreads(async (threads) => {
      const images = await store.draftImages.read();
      // The second of two quick clicks finds the draft gone.
      if (images.length === 0) return undefined;
      const image_bytes = images.reduce((sum, { size }) => sum + size, 0);
      const turns: Thread["turns"] = [{ question }];
      return {
        threads: [{ id, asked_at: Date.now(), image_bytes, settings, turns }, ...threads],
        also: [
          store.imagesOf(id).to(images),
          store.draftImages.cleared,
          store.draftText.cleared,
          store.openThread.to(id),
        ],
      };
    });
  // The popup holds this lock while it takes in an image, which must not be left behind.
  if (await navigator.locks.request(store.draftImages.key, begin)) await answerLastTurn(id);
}

export function followUp(id: string, question: string): Promise<void> {
  const also = [store.followupDraftOf(id).cleared];
  return reopen(id, ({ turns }) => turns[0].result && turns.push({ question }), also);
}

export function retry(id: string): Promise<void> {
  return reopen(id, (thread) => delete lastTurn(thread).failure);
}

/** Answers a thread that is at rest, if `change` leaves it with an open question. */
async function reopen(id: string, change: (thread: Thread) => unknown, also: Change[] = []) {
  const isOpen = await editThreads((threads) => {
    const thread = threads.find((other) => other.id === id);
    if (!thread || isRunning(lastTurn(thread))) return undefined;
    change(thread);
    return isRunning(lastTurn(thread)) ? { threads, also } : undefined;
  });
  if (isOpen) await answerLastTurn(id);
}

async function answerLastTurn(id: string): Promise<void> {
  const outcome = await runJob(id, requestFor(id))
    .then((value) => ({ result: shown.parse(value) }))
    .catch((error: unknown) => ({ failure: toFailure(error) }));
  await editThreads((threads) => {
    const thread = threads.find((other) => other.id === id);
    if (thread) Object.assign(lastTurn(thread), outcome);
    return thread && { threads };
  });
}

async function requestFor(id: string): Promise<PopupRequest> {
  const thread = (await store.threads.read()).find((other) => other.id === id);
  if (!thread) throw new VisionError("JOB_CANCELLED", "The question was deleted.");
  const { question } = lastTurn(thread);
  const session_id = thread.turns[0].result?.session_id;
  if (session_id) return { action: "followup", session_id, question };

  const { scenario, verified, compare } = thread.settings;
  const inputs = await Promise.all((await store.imagesOf(id).read()).map(asDataUrl));
  const action = compare && inputs.length > 1 ? "compare" : "analyze";
  return { action, inputs, objective: question, scenario, rounds: verified ? "auto" : "1" };
}

async function asDataUrl(image: File): Promise<string> {
  return `data:${image.type};base64,${new Uint8Array(await image.arrayBuffer()).toBase64()}`;
}
