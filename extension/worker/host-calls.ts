import type { Event } from "../../shared/commands.ts";
import { fromFailure, toFailure, VisionError, type Failure } from "../../shared/errors.ts";
import type { Phase } from "../../shared/phase.ts";
import type { PopupRequest } from "../../shared/popup.ts";
import type { HostState } from "../popup/messages.ts";
import { connectToHost, listenToHost, tellHost } from "./native-port.ts";

/** Fires `change` when `hostState` has. */
export const hostEvents = new EventTarget();
const waiting = new Map<number, (event: Event) => void>();
let state: HostState = {};
let lastId = 0;

export const hostState = (): HostState => state;

export function lostJob(cause: string): Failure {
  const message = `${cause} The question may have been sent, so it was not repeated.`;
  return toFailure(new VisionError("BROWSER_DISCONNECTED", message));
}

listenToHost((news) => {
  if (news.type === "reply") return waiting.get(news.id)?.(news.event);
  if (news.type === "status") {
    state = { status: news.status, obstacle: news.status.obstacle };
  } else {
    const { missing } = news;
    const obstacle = missing
      ? toFailure(new VisionError("BROWSER_NOT_RUNNING", missing))
      : undefined;
    const failure = obstacle ?? lostJob("The native host stopped.");
    for (const hear of waiting.values()) hear({ type: "failed", failure });
    state = { obstacle };
  }
  hostEvents.dispatchEvent(new CustomEvent("change"));
});

/** Has the host run one request. An aborted one ends with the host's JOB_CANCELLED. */
export async function callHost(
  request: PopupRequest,
  line?: { signal: AbortSignal; onPhase(phase: Phase): void },
): Promise<unknown> {
  line?.signal.throwIfAborted();
  const id = ++lastId;
  const { promise, resolve, reject } = Promise.withResolvers<unknown>();
  waiting.set(id, (event) => {
    if (event.type === "done") resolve(event.value);
    else if (event.type === "failed") reject(fromFailure(event.failure));
    else if (event.type === "phase") line?.onPhase(event.phase);
  });
  line?.signal.addEventListener("abort", () => tellHost({ type: "hang_up", id }));
  try {
    connectToHost();
    tellHost({ type: "call", id, request });
    return await promise;
  } finally {
    waiting.delete(id);
  }
}
