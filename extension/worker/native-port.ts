import browser from "webextension-polyfill";
import { buildId } from "../../shared/build.ts";
import { openCalls, type Call, type Calls } from "../../shared/calls.ts";
import { fromFailure, toFailure, VisionError, type Failure } from "../../shared/errors.ts";
import { hostName, toWorker, workerRequest, type FromWorker } from "../../shared/native.ts";
import type { PopupRequest } from "../../shared/popup.ts";
import type { HostState } from "../popup/messages.ts";
import { runCommand } from "./run-command.ts";

const restartMs = 20;
const longestRetryMs = 20_000;

/** Fires `change` when `hostState` has. */
export const hostEvents = new EventTarget();
let state: HostState = {};
let link: { port: browser.Runtime.Port; calls: Calls } | undefined;
let retryMs = restartMs;
let retry: ReturnType<typeof setTimeout> | undefined;

export const hostState = (): HostState => state;

function setState(next: HostState): void {
  state = next;
  hostEvents.dispatchEvent(new Event("change"));
}

export function lostJob(cause: string): Failure {
  const message = `${cause} The question may have been sent, so it was not repeated.`;
  return toFailure(new VisionError("BROWSER_DISCONNECTED", message));
}

export function tellHost(message: FromWorker): void {
  link?.port.postMessage(message);
}

/** Starts the native host, and starts it again whenever it ends. The port keeps the worker alive. */
export function connectToHost(): Calls {
  if (link) return link.calls;
  clearTimeout(retry);
  const port = browser.runtime.connectNative(hostName);
  const calls = openCalls(tellHost, (raw, call) => runCommand(workerRequest.parse(raw), call));
  link = { port, calls };
  let hasSpoken = false;

  port.onMessage.addListener((raw) => {
    hasSpoken = true;
    const message = toWorker.parse(raw);
    if (message.type !== "status") calls.receive(message);
    else setState({ status: message.status, obstacle: message.status.obstacle });
  });
  port.onDisconnect.addListener(() => {
    link = undefined;
    const reason = browser.runtime.lastError?.message ?? "The native host ended.";
    // A host that has spoken did start, so the next one will too.
    retryMs = hasSpoken ? restartMs : Math.min(retryMs * 2, longestRetryMs);
    retry = setTimeout(connectToHost, retryMs);
    const missing = hasSpoken ? undefined : new VisionError("BROWSER_NOT_RUNNING", reason);
    calls.close(missing ?? fromFailure(lostJob("The native host stopped.")));
    setState({ obstacle: missing && toFailure(missing) });
  });
  tellHost({ type: "hello", build: buildId });
  return calls;
}

/** Has the host run one request. */
export function callHost(request: PopupRequest, call?: Partial<Call>): Promise<unknown> {
  return connectToHost().call(request, call);
}
