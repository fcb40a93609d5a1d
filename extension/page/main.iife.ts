// The content script of every tab of the site. Only the work tab is ever asked to take a turn.
import "../no-eval.ts";
import browser from "webextension-polyfill";
import { openCalls } from "../../shared/calls.ts";
import { pageCommand, pagePortName, toPage, type FromPage } from "../tab-messages.ts";
import { showJob } from "./job-sign.ts";
import { isUsers, tab } from "./occupancy.ts";
import { runCommand } from "./run-command.ts";
import { keepHistory } from "./turn/open-chat.ts";
import { watchUser } from "./user.ts";
import { tellAgain, watchPage } from "./watch-page.ts";
import { watchAccount } from "./wire/account.ts";
import { watchGenerations } from "./wire/generations.ts";
import { watchModels } from "./wire/models.ts";
import { watchTraffic } from "./wire/traffic.ts";

const aliveEveryMs = 500;

let port: browser.Runtime.Port | undefined;
const post = (message: FromPage) => port?.postMessage(message);

/** A stopped worker does not restart itself, but a new port wakes it. */
function connect(): void {
  const own = (port = browser.runtime.connect({ name: pagePortName }));
  const reply = (message: FromPage) => port === own && post(message);
  const calls = openCalls(reply, (request, call) => {
    const command = pageCommand.parse(request);
    if (command.type === "turn") watchForLife(() => reply({ type: "alive" }), call.signal);
    return runCommand(command, call);
  });

  own.onMessage.addListener((raw) => {
    const message = toPage.parse(raw);
    if (message.type === "ping") reply({ type: "awake" });
    else if (message.type === "job") showJob(message.where);
    else if (message.type === "user_change") {
      tab.isOutdated = true;
      if (message.draft) tab.newerDrafts.set(message.draft.place, message.draft.text);
    } else calls.receive(message);
  });
  tellAgain();
  own.onDisconnect.addListener(() => {
    calls.close();
    if (port !== own) return;
    port = undefined;
    showJob(undefined);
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
    return kind === "completion" || kind === "resume" ? { data: note, end: note } : undefined;
  }, signal);
}

keepHistory();
watchUser();
watchPage(post);
watchModels();
watchAccount((status) => post({ type: "account", status }));
watchGenerations((count) => post({ type: "generating", count }));
connect();
document.addEventListener("freeze", () => post({ type: "asleep", isFree: !isUsers() }));
document.addEventListener("resume", () => post({ type: "awake" }));
// A page that comes back from the back/forward cache has lost its port.
addEventListener("pageshow", ({ persisted }) => persisted && connect());
