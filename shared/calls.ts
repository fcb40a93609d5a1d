// Calls between two processes, on any link that carries JSON. Either end may call the other.
import * as z from "zod/mini";
import { chunk, event, type Chunk, type Event, type Progress } from "./commands.ts";
import { cancellation, fromFailure, toFailure } from "./errors.ts";

export const callMessage = z.discriminatedUnion("type", [
  z.object({ type: z.literal("chunk"), id: z.int(), chunk }),
  /** The end that answers parses the request, so that a bad one gets an error. */
  z.object({ type: z.literal("call"), id: z.int(), request: z.unknown() }),
  z.object({ type: z.literal("cancel"), id: z.int() }),
  z.object({ type: z.literal("event"), id: z.int(), event }),
]);
type CallMessage = z.infer<typeof callMessage>;

/** One call, as either end sees it. For the end that answers, `signal` also ends with the call. */
export interface Call {
  signal: AbortSignal;
  chunks: Chunk[];
  onProgress: (progress: Progress) => void;
}

export type Calls = ReturnType<typeof openCalls>;

export function openCalls(
  send: (message: CallMessage) => void,
  answer?: (request: unknown, call: Call) => Promise<unknown>,
) {
  const waiting = new Map<number, (event: Event) => void>();
  const running = new Map<number, AbortController>();
  const arrived = new Map<number, Chunk[]>();
  let lastId = 0;
  let closing: Event | undefined;
  const post = (message: CallMessage) => closing ?? send(message);

  /** A cancelled call still hears the other end for `graceMs`, as a click may have crossed it. */
  async function call(request: unknown, own: Partial<Call> = {}, graceMs = 10_000) {
    const { signal, chunks = [], onProgress } = own;
    signal?.throwIfAborted();
    const [id, over] = [++lastId, new AbortController()];
    return new Promise<unknown>((resolve, reject) => {
      const hear = (heard: Event) => {
        if (heard.type === "done") resolve(heard.value);
        else if (heard.type !== "failed") onProgress?.(heard);
        else reject(signal?.aborted ? signal.reason : fromFailure(heard.failure));
      };
      const cancel = () => {
        post({ type: "cancel", id });
        setTimeout(reject, graceMs, signal?.reason);
      };
      if (closing) hear(closing);
      waiting.set(id, hear);
      signal?.addEventListener("abort", cancel, { signal: over.signal });
      for (const part of chunks) post({ type: "chunk", id, chunk: part });
      post({ type: "call", id, request });
    }).finally(() => {
      waiting.delete(id);
      over.abort();
    });
  }

  async function serve(id: number, request: unknown): Promise<void> {
    const [controller, chunks = []] = [new AbortController(), arrived.get(id)];
    const tell = (told: Event) => void post({ type: "event", id, event: told });
    arrived.delete(id);
    running.set(id, controller);
    try {
      const value = await answer?.(request, {
        signal: controller.signal,
        chunks,
        onProgress: tell,
      });
      tell({ type: "done", value: value ?? null });
    } catch (error) {
      tell({ type: "failed", failure: toFailure(error) });
    }
    running.delete(id);
    controller.abort();
  }

  function receive(message: CallMessage): void {
    const { id } = message;
    if (message.type === "call") void serve(id, message.request);
    else if (message.type === "cancel") running.get(id)?.abort(cancellation());
    else if (message.type === "event") waiting.get(id)?.(message.event);
    else arrived.set(id, [...(arrived.get(id) ?? []), message.chunk]);
  }

  /** The link has ended: our calls fail with `error`, and the other end's are cancelled. */
  function close(error: unknown = cancellation()): void {
    closing = { type: "failed", failure: toFailure(error) };
    for (const hear of waiting.values()) hear(closing);
    for (const controller of running.values()) controller.abort(cancellation());
  }

  return { call, receive, close };
}
