// The popup's jobs run here, so that they go on when it closes.
import type { Progress } from "../../shared/commands.ts";
import { cancellation, toFailure, VisionError } from "../../shared/errors.ts";
import type { Phase } from "../../shared/phase.ts";
import { findings, shown, type PopupRequest } from "../../shared/popup.ts";
import * as store from "../popup/store.ts";
import { answersOf, isRunning, lastTurn } from "../popup/store.ts";
import type { Change, Settings, Thread, Tool } from "../popup/store.ts";
import { t } from "../popup/text.ts";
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
export function ask(question: string, settings: Settings): Promise<void> {
  return begin({ settings, turns: [{ question }] }, [
    store.draftImages.cleared,
    store.draftText.cleared,
  ]);
}

/** This leaves the draft as it is, for the question that may come next. */
export async function measure(tool: Tool): Promise<void> {
  const settings = await store.draftSettings.read();
  return begin({ settings, tool, turns: [{ question: t(`tool_${tool}`) }] }, []);
}

async function begin(asked: Pick<Thread, "settings" | "tool" | "turns">, also: Change[]) {
  const id = crypto.randomUUID();
  const add = () =>
    editThreads(async (threads) => {
      const images = await store.draftImages.read();
      // The second of two quick requests finds the draft gone.
      if (images.length === 0) return undefined;
      const image_bytes = images.reduce((sum, { size }) => sum + size, 0);
      return {
        threads: [{ id, asked_at: Date.now(), image_bytes, ...asked }, ...threads],
        also: [store.imagesOf(id).to(images), store.openThread.to(id), ...also],
      };
    });
  // The popup holds this lock while it takes in an image, which must not be left behind.
  if (await navigator.locks.request(store.draftImages.key, add)) await answerLastTurn(id);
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
  const request = requestFor(id);
  const outcome = await runJob(id, request)
    .then(async (value) => {
      const isMeasured = store.tool.safeParse((await request).action).success;
      return { result: (isMeasured ? findings : shown).parse(value) };
    })
    .catch((error: unknown) => ({ failure: toFailure(error) }));
  await editThreads((threads) => {
    const thread = threads.find((other) => other.id === id);
    if (thread) Object.assign(lastTurn(thread), outcome);
    if (thread?.turns.length === 1) thread.settled_at = Date.now();
    return thread && { threads };
  });
}

async function requestFor(id: string): Promise<PopupRequest> {
  const thread = (await store.threads.read()).find((other) => other.id === id);
  if (!thread) throw new VisionError("JOB_CANCELLED", "The question was deleted.");
  const { question } = lastTurn(thread);
  const session_id = answersOf(thread)[0]?.session_id;
  if (session_id) return { action: "followup", session_id, question };

  const { scenario, verified, compare } = thread.settings;
  const inputs = await Promise.all((await store.imagesOf(id).read()).map(asDataUrl));
  if (thread.tool) return { action: thread.tool, inputs };
  const action = compare && inputs.length > 1 ? "compare" : "analyze";
  return { action, inputs, objective: question, scenario, rounds: verified ? "auto" : "1" };
}

async function asDataUrl(image: File): Promise<string> {
  return `data:${image.type};base64,${new Uint8Array(await image.arrayBuffer()).toBase64()}`;
}
