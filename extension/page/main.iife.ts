// The content script of every tab of the site. It does nothing to a page until the worker asks,
// and the worker asks only its own tab.
import "../no-eval.ts";
import browser from "webextension-polyfill";
import { callMessage, openCalls } from "../../shared/calls.ts";
import { pageCommand, pagePortName, type FromPage } from "../tab-messages.ts";
import { watchUser } from "./occupancy.ts";
import { runCommand } from "./run-command.ts";
import { keepHistory } from "./turn/open-chat.ts";
import { watchAccount } from "./wire/account.ts";
import { watchGenerations } from "./wire/generations.ts";
import { watchTraffic } from "./wire/traffic.ts";

const aliveEveryMs = 500;

let port: browser.Runtime.Port | undefined;
const post = (message: FromPage) => port?.postMessage(message);

/** A stopped worker does not restart itself, but a new port wakes it. */
function connect(): void {
  const own = (port = browser.runtime.connect({ name: pagePortName }));
  const reply = (message: FromPage) => port === own && post(message);
  const calls = openCalls(reply, (request, { chunks, onProgress, signal }) => {
    const command = pageCommand.parse(request);
    if (command.type === "turn") watchForLife(() => reply({ type: "alive" }), signal);
    return runCommand(command, chunks, onProgress, signal);
  });

  own.onMessage.addListener((raw) => calls.receive(callMessage.parse(raw)));
  own.onDisconnect.addListener(() => {
    calls.close();
    if (port !== own) return;
    port = undefined;
    // The id is gone when the extension has been removed or reloaded.
    setTimeout(() => browser.runtime.id && !port && connect(), 100);
  });
}

/** Traffic is a sign of life, heartbeats too. So is a changing page, while no stream is in sight. */
function watchForLife(onLife: () => void, signal: AbortSignal): void {
  let toldAt = 0;
  const note = () => {
    if (performance.now() - toldAt < aliveEveryMs) return;
    toldAt = performance.now();
    onLife();
  };
  const observer = new MutationObserver(note);
  observer.observe(document, { subtree: true, childList: true, characterData: true });
  signal.addEventListener("abort", () => observer.disconnect());
  watchTraffic((kind) => {
    if (kind === "completion") observer.disconnect();
    return kind === "status" ? undefined : { data: note, end: note };
  }, signal);
}

keepHistory();
watchUser();
watchAccount((status) => post({ type: "account", status }));
watchGenerations((count) => post({ type: "generating", count }));
connect();
// A page that comes back from the back/forward cache has lost its port.
addEventListener("pageshow", ({ persisted }) => persisted && connect());
