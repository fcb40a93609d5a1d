import { once } from "node:events";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import PQueue from "p-queue";
import { isSource, require } from "./files.ts";
import type { Tasks } from "./worker.ts";

/** Each takes about 70 MB. */
export const threadCount = Math.min(4, availableParallelism());
const idleMs = 2 * 60_000;

const queue = new PQueue({ concurrency: threadCount });
const idle: { worker: Worker; timer: NodeJS.Timeout }[] = [];

type Output<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;

/** Runs one short task on a reading thread. A cancelled one that has begun runs to its end. */
export function onThread<Name extends keyof Tasks>(
  name: Name,
  input: Parameters<Tasks[Name]>[0],
  signal?: AbortSignal,
): Promise<Output<Name>> {
  return queue.add<Output<Name>>(async (): Promise<Output<Name>> => {
    signal?.throwIfAborted();
    const worker = take();
    worker.postMessage({ name, input });
    const [output] = (await once(worker, "message")) as [Output<Name>];
    release(worker);
    return output;
  });
}

function take(): Worker {
  const { worker = start(), timer } = idle.pop() ?? {};
  clearTimeout(timer);
  worker.ref();
  return worker;
}

/** A thread with nothing to do keeps no process alive, and soon gives its memory back. */
function release(worker: Worker): void {
  const end = () => void idle.shift()!.worker.terminate();
  worker.unref();
  idle.push({ worker, timer: setTimeout(end, idleMs).unref() });
}

function start(): Worker {
  if (!isSource) return new Worker(join(import.meta.dirname, "reader.js"));
  const file = JSON.stringify(join(import.meta.dirname, "worker.ts"));
  const tsx = JSON.stringify(require.resolve("tsx/cjs"));
  return new Worker(`require(${tsx}); require(${file});`, { eval: true, execArgv: [] });
}
