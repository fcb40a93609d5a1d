import browser from "webextension-polyfill";
import type { AccountStatus } from "../../shared/account.ts";
import { siteOrigin } from "../../shared/chat.ts";
import type { Chunk, Progress } from "../../shared/commands.ts";
import { fromFailure, VisionError } from "../../shared/errors.ts";
import {
  fromPage,
  pagePortName,
  type FromPage,
  type PageCommand,
  type ToPage,
} from "../tab-messages.ts";

/** What a command's caller hears and decides while it runs. */
export interface Caller {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
  onLife(): void;
}

/** One loaded document of the site. */
export interface Page {
  /** Whether an answer is coming in, to a question of ours or of the user's. */
  isGenerating: () => boolean;
  ask(command: PageCommand, caller: Caller, chunks?: Chunk[]): Promise<unknown>;
}

const pages = new Map<number, Page>();
/** Fires `change` when a page connects. */
export const pageEvents = new EventTarget();
let lastId = 0;

export const pageIn = (tabId: number): Page | undefined => pages.get(tabId);

export function isAnotherGenerating(own: Page): boolean {
  return [...pages.values()].some((page) => page.ask !== own.ask && page.isGenerating());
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
    const page = linkToPage(port, onAccount);
    pages.set(tabId, page);
    port.onDisconnect.addListener(() => pages.get(tabId) === page && pages.delete(tabId));
    pageEvents.dispatchEvent(new Event("change"));
  });
}

function linkToPage(port: browser.Runtime.Port, onAccount: (status: AccountStatus) => void): Page {
  const waiting = new Map<number, (message: FromPage | undefined) => void>();
  let isOpen = true;
  let generations = 0;
  const post = (message: ToPage) => isOpen && port.postMessage(message);

  port.onMessage.addListener((raw) => {
    const { data: message } = fromPage.safeParse(raw);
    if (message?.type === "account") onAccount(message.status);
    else if (message?.type === "generating") generations = message.count;
    else if (message) waiting.get(message.id)?.(message);
  });
  port.onDisconnect.addListener(() => {
    isOpen = false;
    for (const hear of waiting.values()) hear(undefined);
  });

  async function ask(command: PageCommand, caller: Caller, chunks: Chunk[] = []): Promise<unknown> {
    const { signal } = caller;
    signal.throwIfAborted();
    const id = ++lastId;
    const { promise, resolve, reject } = Promise.withResolvers<unknown>();
    const over = new AbortController();
    const hear = (message: FromPage | undefined) => {
      caller.onLife();
      if (!message)
        reject(
          new VisionError(
            "BROWSER_DISCONNECTED",
            "The work tab was closed or reloaded. Nothing was sent again.",
          ),
        );
      if (message?.type !== "event") return;
      if (message.event.type === "done") resolve(message.event.value);
      else if (message.event.type === "failed") reject(fromFailure(message.event.failure));
      else caller.onProgress(message.event);
    };
    waiting.set(id, hear);
    signal.addEventListener(
      "abort",
      () => {
        post({ type: "cancel", id });
        // A click that crossed with the cancel must still be counted; a frozen page is not waited for.
        setTimeout(reject, 1000);
      },
      over,
    );
    if (!isOpen) hear(undefined);
    for (const chunk of chunks) post({ type: "chunk", id, chunk });
    post({ type: "run", id, command });
    try {
      return await promise;
    } catch (error) {
      throw signal.aborted ? signal.reason : error;
    } finally {
      waiting.delete(id);
      over.abort();
    }
  }
  return { ask, isGenerating: () => generations > 0 };
}
