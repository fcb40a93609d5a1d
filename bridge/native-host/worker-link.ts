import type { Writable } from "node:stream";
import { buildId } from "../../shared/build.ts";
import type { Chunk, Command, Event, Progress } from "../../shared/commands.ts";
import { fromFailure, VisionError } from "../../shared/errors.ts";
import type { Deadlines, FromWorker, ToWorker } from "../../shared/native.ts";
import { disconnected } from "../socket/channel.ts";
import { writeFrame } from "../socket/frames.ts";

export interface Order {
  command: Command;
  chunks?: Chunk[];
  deadlines: Deadlines;
  onProgress?: (progress: Progress) => void;
}

export type WorkerLink = ReturnType<typeof linkToWorker>;

/** The worker holds the deadlines; this is how long past them it may take to say so. */
const graceMs = 20_000;

/** The host's end of the native port. */
export function linkToWorker(output: Writable) {
  const send = (message: ToWorker) => writeFrame(output, message);
  const waiting = new Map<number, (event: Event) => void>();
  let lastId = 0;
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
    const { command, chunks = [], deadlines, onProgress } = order;
    await whenReady();
    signal.throwIfAborted();
    const id = ++lastId;
    const cancel = () => send({ type: "cancel", id });
    let timer: NodeJS.Timeout | undefined;
    signal.addEventListener("abort", cancel);
    try {
      return await new Promise((resolve, reject) => {
        timer = setTimeout(() => {
          cancel();
          reject(disconnected("The extension stopped answering."));
        }, deadlines.total_ms + graceMs);
        waiting.set(id, (event) => {
          if (event.type === "done") resolve(event.value);
          else if (event.type === "failed") reject(fromFailure(event.failure));
          else onProgress?.(event);
        });
        for (const chunk of chunks) send({ type: "chunk", id, chunk });
        send({ type: "run", id, command, deadlines });
      });
    } finally {
      clearTimeout(timer);
      waiting.delete(id);
      signal.removeEventListener("abort", cancel);
    }
  }

  function receive(message: Extract<FromWorker, { type: "hello" | "event" }>): void {
    if (message.type === "hello") introduce(message.build);
    else waiting.get(message.id)?.(message.event);
  }

  return { whenReady, run, receive };
}
