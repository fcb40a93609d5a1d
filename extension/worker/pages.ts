import browser from "webextension-polyfill";
import type { AccountStatus } from "../../shared/account.ts";
import { openCalls } from "../../shared/calls.ts";
import { siteOrigin } from "../../shared/chat.ts";
import type { Chunk, Progress } from "../../shared/commands.ts";
import { VisionError } from "../../shared/errors.ts";
import { fromPage, pagePortName, type PageCommand } from "../tab-messages.ts";

/** What a command's caller hears and decides while it runs. */
export interface Caller {
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
  onLife: () => void;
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
  const calls = openCalls((message) => port.postMessage(message));
  const life = new EventTarget();
  let generations = 0;

  port.onMessage.addListener((raw) => {
    const { data: message } = fromPage.safeParse(raw);
    if (message?.type === "account") onAccount(message.status);
    else if (message?.type === "generating") generations = message.count;
    else if (message?.type === "alive") life.dispatchEvent(new Event("alive"));
    else if (message) calls.receive(message);
  });
  port.onDisconnect.addListener(() => {
    const problem = "The work tab was closed or reloaded. Nothing was sent again.";
    calls.close(new VisionError("BROWSER_DISCONNECTED", problem));
  });

  function ask(command: PageCommand, caller: Caller, chunks?: Chunk[]): Promise<unknown> {
    life.addEventListener("alive", caller.onLife);
    return calls
      .call(command, { ...caller, chunks }, 1000)
      .finally(() => life.removeEventListener("alive", caller.onLife));
  }
  return { ask, isGenerating: () => generations > 0 };
}
