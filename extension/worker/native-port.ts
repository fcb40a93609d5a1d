import browser from "webextension-polyfill";
import { buildId } from "../../shared/build.ts";
import type { Chunk, Event } from "../../shared/commands.ts";
import { cancellation, toFailure } from "../../shared/errors.ts";
import { hostName, toWorker, type FromWorker, type ToWorker } from "../../shared/native.ts";
import { runCommand } from "./run-command.ts";

const restartMs = 20;
const longestRetryMs = 20_000;

/** What the host says for the popup, and its end. `missing` is set if it could not start. */
type News =
  Extract<ToWorker, { type: "status" | "reply" }> | { type: "ended"; missing: string | undefined };

const listeners = new Set<(news: News) => void>();
const announce = (news: News) => listeners.forEach((listener) => listener(news));
let port: browser.Runtime.Port | undefined;
let retryMs = restartMs;
let retry: ReturnType<typeof setTimeout> | undefined;

export function listenToHost(listener: (news: News) => void): void {
  listeners.add(listener);
}

export function tellHost(message: FromWorker): void {
  port?.postMessage(message);
}

/** Starts the native host, and starts it again whenever it ends. The port keeps the worker alive. */
export function connectToHost(): void {
  if (port) return;
  clearTimeout(retry);
  const own = (port = browser.runtime.connectNative(hostName));
  let hasSpoken = false;
  const running = new Map<number, AbortController>();
  const chunks = new Map<number, Chunk[]>();
  const cancel = (controller?: AbortController) => controller?.abort(cancellation());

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
    hasSpoken = true;
    const message = toWorker.parse(raw);
    if (message.type === "run") void run(message);
    else if (message.type === "cancel") cancel(running.get(message.id));
    else if (message.type === "chunk")
      chunks.set(message.id, [...(chunks.get(message.id) ?? []), message.chunk]);
    else announce(message);
  });
  own.onDisconnect.addListener(() => {
    port = undefined;
    running.forEach((controller) => cancel(controller));
    const reason = browser.runtime.lastError?.message ?? "The native host ended.";
    // A host that has spoken did start, so the next one will too.
    retryMs = hasSpoken ? restartMs : Math.min(retryMs * 2, longestRetryMs);
    retry = setTimeout(connectToHost, retryMs);
    announce({ type: "ended", missing: hasSpoken ? undefined : reason });
  });
  tellHost({ type: "hello", build: buildId });
}
