import { setTimeout as sleep } from "node:timers/promises";
import type { BrowserContext, Page, Request, Response } from "playwright-core";
import { messageOf } from "../../../shared/errors.ts";

export interface Patience {
  /** The page has settled once nothing has been loading for this long. */
  quietMs: number;
  /** A long poll, a stream or a stuck font never ends, so a request is waited for this long. */
  requestMs: number;
  /** For all of them. */
  totalMs: number;
}

const lookEveryMs = 15;
const unreadMs = 1000;
/** For a new document whose server has not begun to answer. */
const longestMs = 30_000;

/** Follows a context's requests. */
export function watchLoading(context: BrowserContext) {
  const pending = new Map<Request, number>();
  const statuses = new WeakMap<Page, number>();
  let lastEvent = 0;
  const end = (request: Request) => {
    if (pending.delete(request)) lastEvent = performance.now();
  };
  context.on("request", (request) => {
    if (["eventsource", "media", "ping"].includes(request.resourceType())) return;
    pending.set(request, performance.now());
  });
  context.on("requestfinished", end).on("requestfailed", end);
  context.on("response", (response: Response) => {
    const page = pageLoadedBy(response.request());
    if (page) statuses.set(page, response.status());
    // A reply that the page does not read never finishes.
    if (response.request().resourceType() !== "fetch") return;
    setTimeout(end, unreadMs, response.request()).unref();
  });

  return {
    /** The HTTP status of the document that a tab loaded last. */
    statusOf: (page: Page) => statuses.get(page),
    /** Stops waiting for what is loading now. */
    forget: () => pending.clear(),
    /** Waits for the page to settle. Returns the addresses that are still loading. */
    async settle(patience: Patience, signal: AbortSignal): Promise<string[]> {
      const start = performance.now();
      for (let now = start; now - start < longestMs; now = performance.now()) {
        const isBusy =
          now - Math.max(start, lastEvent) < patience.quietMs ||
          [...pending.values()].some((since) => now - since < patience.requestMs);
        const isLeaving = [...pending.keys()].some(
          (request) => pageLoadedBy(request) && !request.existingResponse(),
        );
        if (!isLeaving && !(isBusy && now - start < patience.totalMs)) break;
        await sleep(lookEveryMs, undefined, { signal });
      }
      return [...pending.keys()].map((request) => request.url());
    },
  };
}

/** The tab whose own document this is. */
function pageLoadedBy(request: Request): Page | undefined {
  try {
    const frame = request.frame();
    return request.isNavigationRequest() && !frame.parentFrame() ? frame.page() : undefined;
  } catch {
    // A new tab's first request, and a service worker's, have no frame.
    return undefined;
  }
}

/** Waits only for the server's answer: a document that streams for ever never finishes loading. */
export async function goTo(page: Page, url: string): Promise<void> {
  await page
    .goto(url, { waitUntil: "commit", timeout: longestMs })
    .catch(async (error: unknown) => {
      // A page that moves on at once has not failed.
      if (messageOf(error).includes("interrupted by another navigation")) return;
      if (!messageOf(error).includes("ERR_HTTP_RESPONSE_CODE_FAILURE")) throw error;
      // An error status is reported as a status. The browser's own page for it comes a moment later.
      if (page.url().startsWith("chrome-error:")) return;
      await page.waitForEvent("framenavigated", { timeout: longestMs });
    });
}

/** A page in an endless loop, or behind a dialog, answers nothing, and Playwright waits for ever. */
export function inTime<Value>(work: Promise<Value>, ms = 15_000): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("The page is not responding.")), ms);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
