import browser from "webextension-polyfill";
import { buildId } from "../../shared/build.ts";
import type { Chunk, Event } from "../../shared/commands.ts";
import { toFailure, VisionError } from "../../shared/errors.ts";
import { hostName, toWorker, type FromWorker, type ToWorker } from "../../shared/native.ts";
import { runCommand } from "./run-command.ts";

const firstRetryMs = 100;
const lastRetryMs = 20_000;

let port: browser.Runtime.Port | undefined;
let retryMs = firstRetryMs;

export function tellHost(message: FromWorker): void {
  port?.postMessage(message);
}

/** Starts the native host, and starts it again whenever it ends. The port keeps the worker alive. */
export function connectToHost(): void {
  if (port) return;
  const own = (port = browser.runtime.connectNative(hostName));
  const openedAt = Date.now();
  const running = new Map<number, AbortController>();
  const chunks = new Map<number, Chunk[]>();
  const cancel = (controller?: AbortController) =>
    controller?.abort(new VisionError("JOB_CANCELLED", "The job was cancelled."));

  async function run({
    id,
    command,
    deadlines,
  }: Extract<ToWorker, { type: "run" }>): Promise<void> {
    const controller = new AbortController();
    // Ids start again with each host, so a late event must not reach the next one.
    const tell = (event: Event) => port === own && tellHost({ type: "event", id, event });
    const order = { command, deadlines, chunks: chunks.get(id) ?? [] };
    chunks.delete(id);
    running.set(id, controller);
    try {
      tell({ type: "done", value: await runCommand(order, tell, controller.signal) });
    } catch (error) {
      tell({ type: "failed", failure: toFailure(error) });
    }
    running.delete(id);
  }

  own.onMessage.addListener((raw) => {
    const message = toWorker.parse(raw);
    if (message.type === "run") void run(message);
    else if (message.type === "cancel") cancel(running.get(message.id));
    else chunks.set(message.id, [...(chunks.get(message.id) ?? []), message.chunk]);
  });
  own.onDisconnect.addListener(() => {
    port = undefined;
    running.forEach((controller) => cancel(controller));
    const couldNotStart =
      !/exited/i.test(browser.runtime.lastError?.message ?? "") || Date.now() - openedAt < 200;
    retryMs = couldNotStart ? Math.min(retryMs * 2, lastRetryMs) : firstRetryMs;
    setTimeout(connectToHost, retryMs);
  });
  tellHost({ type: "hello", build: buildId });
}
