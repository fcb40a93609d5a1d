import { VisionError } from "../../../shared/errors.ts";
import { findComposer } from "../find.ts";
import { throwIfGated } from "../gates.ts";
import { sendState } from "../send-button.ts";
import { noticeCode } from "../texts.ts";
import { until } from "../until.ts";
import { incomplete } from "../wire/ending.ts";
import { siteError } from "../wire/site-errors.ts";
import type { Completion } from "./check-request.ts";
import type { Exchange } from "./follow-stream.ts";

/** The page waits three seconds before it reconnects. */
const resumeMs = 10_000;
/** How long the page may take to react to Send, or to draw an answer whose response has ended. */
const reactMs = 15_000;
/** A refusal can replace an answer that looked finished. */
const stableMs = 800;

export interface Watch {
  exchange: Exchange;
  readRows: () => string | VisionError | undefined;
  newToast: () => string | undefined;
  faultOf: (sent: Completion) => VisionError | undefined;
}

export interface Captured {
  text: string;
  messageId?: number;
  source: "stream" | "page";
}

/** The final answer: from the page's stream, or from its rows when no stream is understood. */
export async function capture(watch: Watch, signal: AbortSignal): Promise<Captured> {
  const { exchange } = watch;
  await confirmSend(watch, signal);

  // With no request in sight, the rows are all there is; one that comes late still counts.
  const shown = exchange.request ? undefined : await shownAnswer(watch, Infinity, signal);
  if (shown) return shown;

  const fault = exchange.request && watch.faultOf(exchange.request);
  if (fault) throw fault;
  for (;;) {
    const ending = await until(() => exchange.ending, Infinity, signal);
    if (ending?.kind === "error") throw ending.error;
    if (ending?.kind === "answer") return { ...ending, source: "stream" };
    if (ending?.kind === "unreadable") {
      const fromRows = await shownAnswer(watch, reactMs, signal);
      if (fromRows) return fromRows;
    } else if (!(await until(() => exchange.ending !== ending, resumeMs, signal))) {
      throw incomplete("the connection dropped and the page did not resume it");
    }
  }
}

async function confirmSend({ exchange, newToast }: Watch, signal: AbortSignal): Promise<void> {
  const hasLeft = () => {
    if (exchange.request) return true;
    throwIfGated();
    const toast = newToast();
    if (toast) throw siteError(noticeCode(toast) ?? "SITE_BUSY", toast);
    return findComposer()?.value === "" || sendState() === "busy";
  };
  if (await until(hasLeft, reactMs, signal)) return;
  throw new VisionError(
    "RESPONSE_FINAL_TEXT_TIMEOUT",
    "The page did not react to Send. It was not clicked again.",
  );
}

/** Gives undefined as soon as the traffic has something new to say. */
async function shownAnswer(
  { exchange, readRows }: Watch,
  ms: number,
  signal: AbortSignal,
): Promise<Captured | undefined> {
  const { request, ending } = exchange;
  const hasNews = () => exchange.request !== request || exchange.ending !== ending;
  for (;;) {
    const shown = await until(
      () => {
        if (hasNews()) return true;
        throwIfGated();
        return readRows();
      },
      ms,
      signal,
    );
    if (shown === true) return undefined;
    if (shown instanceof VisionError) throw shown;
    if (shown === undefined) {
      if (sendState() === "busy") continue;
      throw new VisionError(
        "RESPONSE_FINAL_TEXT_TIMEOUT",
        "The site's response was not understood, and the page shows no answer.",
      );
    }
    const hasChanged = await until(() => hasNews() || readRows() !== shown, stableMs, signal);
    if (!hasChanged) return { text: shown, source: "page" };
  }
}
