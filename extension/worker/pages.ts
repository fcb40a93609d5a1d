import browser from "webextension-polyfill";
import type { AccountStatus } from "../../shared/account.ts";
import { openCalls } from "../../shared/calls.ts";
import { siteOrigin } from "../../shared/chat.ts";
import type { Chunk, Progress } from "../../shared/commands.ts";
import { VisionError } from "../../shared/errors.ts";
import { fromPage, pagePortName, type PageCommand, type ToPage } from "../tab-messages.ts";

/** What a command's caller hears and decides while it runs. */
export interface Caller {
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
  onLife: () => void;
}

/** One loaded document of the site. */
export interface Page {
  tabId: number;
  /** How many answers are coming in, to questions of ours or of the user's. */
  generations: number;
  /** Whether it shows a message field and no gate. */
  isClear: boolean;
  /** Set while it is frozen or does not answer. `isFree`: nothing of the user's is in it. */
  sleep?: { isFree: boolean };
  post(message: ToPage): void;
  ask(command: PageCommand, caller: Caller, chunks?: Chunk[]): Promise<unknown>;
}

const pingMs = 1000;
/** How many pings in a row a page may miss, when it has said that it is frozen and otherwise. */
const mostMissed = { asleep: 4, silent: 15 };

const pages = new Map<number, Page>();
/** Fires `change` when a page connects, or a gate in one comes or goes. */
export const pageEvents = new EventTarget();
const changed = () => pageEvents.dispatchEvent(new Event("change"));
let jobTab: number | undefined;

export const pageIn = (tabId: number): Page | undefined => pages.get(tabId);
export const awakePages = (): Page[] => [...pages.values()].filter(({ sleep }) => !sleep);

/** Has every page say which tab a job is using, or that none is. */
export function showJobIn(tabId: number | undefined): void {
  jobTab = tabId;
  pages.forEach(showJob);
}

function showJob(page: Page): void {
  const where = page.tabId === jobTab ? "here" : "elsewhere";
  page.post({ type: "job", where: jobTab === undefined ? undefined : where });
}

export function acceptPages(onAccount: (status: AccountStatus) => void): void {
  browser.runtime.onConnect.addListener((port) => {
    const { tab, frameId, url } = port.sender ?? {};
    const tabId = tab?.id;
    if (
      port.name !== pagePortName ||
      tabId === undefined ||
      frameId !== 0 ||
      !url?.startsWith(`${siteOrigin}/`)
    )
      return;
    const page = linkToPage(tabId, port, onAccount);
    pages.set(tabId, page);
    port.onDisconnect.addListener(() => pages.get(tabId) === page && pages.delete(tabId));
    showJob(page);
    changed();
  });
}

function linkToPage(
  tabId: number,
  port: browser.Runtime.Port,
  onAccount: (status: AccountStatus) => void,
): Page {
  let isOpen = true;
  const post = (message: ToPage) => (isOpen ? port.postMessage(message) : undefined);
  const page: Page = { tabId, generations: 0, isClear: false, post, ask };
  const calls = openCalls(post);
  const life = new EventTarget();
  let heard = 0;

  port.onMessage.addListener((raw) => {
    heard++;
    const { data: message } = fromPage.safeParse(raw);
    if (message?.type === "account") onAccount(message.status);
    else if (message?.type === "generating") page.generations = message.count;
    else if (message?.type === "alive") life.dispatchEvent(new Event("alive"));
    else if (message?.type === "asleep") page.sleep = message;
    else if (message?.type === "awake") page.sleep = undefined;
    else if (message?.type === "user_change") {
      for (const other of pages.values()) if (other !== page) other.post(message);
    } else if (message?.type === "clear") {
      page.isClear = message.isClear;
      changed();
    } else if (message) calls.receive(message);
  });
  port.onDisconnect.addListener(() => {
    isOpen = false;
    const problem = "The work tab was closed or reloaded. Nothing was sent again.";
    calls.close(new VisionError("BROWSER_DISCONNECTED", problem));
  });

  /** The page keeps the deadline of each of its steps, as long as it runs at all. */
  function ask(command: PageCommand, caller: Caller, chunks?: Chunk[]): Promise<unknown> {
    const lost = new AbortController();
    let [lastHeard, missed] = [heard, 0];
    const pinging = setInterval(() => {
      [lastHeard, missed] = [heard, heard === lastHeard ? missed + 1 : 0];
      if (missed < (page.sleep ? mostMissed.asleep : mostMissed.silent))
        return post({ type: "ping" });
      // A frozen page gives up its turn by itself. One that hangs may still click Send.
      const mayHaveSent = command.type === "turn" && !page.sleep;
      const code = mayHaveSent ? "RESPONSE_FINAL_TEXT_TIMEOUT" : "BROWSER_DISCONNECTED";
      const problem = page.sleep ? "was put to sleep by the browser" : "stopped responding";
      lost.abort(new VisionError(code, `The work tab ${problem}.`));
      page.sleep ??= { isFree: false };
    }, pingMs);
    const signal = AbortSignal.any([caller.signal, lost.signal]);
    life.addEventListener("alive", caller.onLife);
    return calls.call(command, { ...caller, signal, chunks }, 1000).finally(() => {
      clearInterval(pinging);
      life.removeEventListener("alive", caller.onLife);
    });
  }
  return page;
}
