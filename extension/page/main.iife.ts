// The content script of every tab of the site. It does nothing to a page until the worker asks,
// and the worker asks only its own tab.
import "../no-eval.ts";
import browser from "webextension-polyfill";
import type { Chunk, Event } from "../../shared/commands.ts";
import { toFailure } from "../../shared/errors.ts";
import { pagePortName, toPage, type FromPage, type PageCommand } from "../tab-messages.ts";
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
  const running = new Map<number, AbortController>();
  const chunks = new Map<number, Chunk[]>();
  const own = (port = browser.runtime.connect({ name: pagePortName }));
  const reply = (message: FromPage) => port === own && post(message);

  async function run(id: number, command: PageCommand): Promise<void> {
    const controller = new AbortController();
    const tell = (event: Event) => reply({ type: "event", id, event });
    const images = chunks.get(id) ?? [];
    chunks.delete(id);
    running.set(id, controller);
    if (command.type === "turn")
      watchForLife(() => reply({ type: "alive", id }), controller.signal);
    try {
      tell({
        type: "done",
        value: (await runCommand(command, images, tell, controller.signal)) ?? null,
      });
    } catch (error) {
      tell({ type: "failed", failure: toFailure(error) });
    }
    running.delete(id);
    controller.abort();
  }

  own.onMessage.addListener((raw) => {
    const message = toPage.parse(raw);
    if (message.type === "run") void run(message.id, message.command);
    else if (message.type === "cancel") running.get(message.id)?.abort();
    else chunks.set(message.id, [...(chunks.get(message.id) ?? []), message.chunk]);
  });
  own.onDisconnect.addListener(() => {
    for (const controller of running.values()) controller.abort();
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
