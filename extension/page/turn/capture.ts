import { VisionError } from "../../../shared/errors.ts";
import { blame } from "../calibration/drop.ts";
import { holds } from "../field.ts";
import { throwIfGated } from "../gates.ts";
import { rows } from "../rows.ts";
import { sendState } from "../send-button.ts";
import { noticeCode } from "../texts.ts";
import { until } from "../until.ts";
import { incomplete } from "../wire/ending.ts";
import { words } from "../wire/history.ts";
import { textOf } from "../wire/message.ts";
import { siteError } from "../wire/site-errors.ts";
import type { Completion } from "./check-request.ts";
import type { Exchange } from "./follow-stream.ts";
import type { OwnChat } from "./own-chat.ts";

/** How long nothing may happen. The page waits three seconds before it reconnects. */
const quietMs = 5000;
/** Heartbeats can be eight seconds apart, so an open stream may be quiet this many times over. */
const mostQuiet = 3;
const reactMs = 15_000;
/** A refusal can replace an answer that looked finished. */
const stableMs = 800;

export interface Watch {
  exchange: Exchange;
  chat: OwnChat;
  readRows: () => string | VisionError | undefined;
  newToast: () => string | undefined;
  faultOf: (sent: Completion) => VisionError | undefined;
}

export interface Captured {
  text: string;
  messageId?: number;
  source: "stream" | "page";
}

const noAnswer = (why: string) => new VisionError("RESPONSE_FINAL_TEXT_TIMEOUT", why);
const rowsText = () => rows().at(-1)?.textContent;

/** The final answer: from the page's stream, or from its rows when the stream does not give it. */
export async function capture(watch: Watch, signal: AbortSignal): Promise<Captured> {
  const { exchange, chat } = watch;
  await confirmSend(watch, signal);

  for (let quiet = 0; ;) {
    const { request, ending, pieces, isConnected } = exchange;
    const fault = request && watch.faultOf(request);
    if (fault) throw fault;
    if (ending?.kind === "error") throw ending.error;
    if (ending?.kind === "answer") return { ...ending, source: "stream" };

    const isDropped = ending?.kind === "dropped";
    const mayYetTell = isDropped || (isConnected && !ending);
    const hasNews = () => exchange.request !== request || exchange.ending !== ending;
    const drawn = rowsText();
    if (mayYetTell) await until(hasNews, quietMs, signal);
    if (hasNews() || exchange.pieces !== pieces || (isConnected && !ending && !chat.isShown())) {
      quiet = 0;
      continue;
    }

    const text = await shownAnswer(watch, hasNews, mayYetTell ? 0 : quietMs, signal);
    if (hasNews()) continue;
    // After a drop, the page may show the part that it has as if it were all.
    if (text && (!isDropped || words(text).length > streamedLength(exchange)))
      return { text, source: "page" };
    quiet = sendState() === "busy" || rowsText() !== drawn ? 0 : quiet + 1;
    if (quiet < (isConnected && !ending ? mostQuiet : 1)) continue;
    throw isDropped
      ? incomplete("the connection dropped and the page did not resume it")
      : noAnswer("The site's response was not understood, and the page shows no answer.");
  }
}

function streamedLength({ stream }: Exchange): number {
  const message = stream.message();
  return message ? words(textOf(message, "RESPONSE")).length : 0;
}

async function confirmSend({ exchange, chat, newToast }: Watch, signal: AbortSignal) {
  const hasLeft = () => {
    if (exchange.request) return true;
    throwIfGated();
    const toast = newToast();
    if (toast) throw siteError(noticeCode(toast) ?? "SITE_BUSY", toast);
    return holds("") || sendState() === "busy" || !chat.isShown();
  };
  if (await until(hasLeft, reactMs, signal)) return;
  throw blame("send", noAnswer("The page did not react to Send. It was not clicked again."));
}

/** The answer on the page, once it stands still. Undefined after `ms`, or if there is news. */
async function shownAnswer(
  { exchange, chat, readRows }: Watch,
  hasNews: () => boolean,
  ms: number,
  signal: AbortSignal,
): Promise<string | undefined> {
  const read = () => {
    if (hasNews()) return true;
    if (!exchange.isConnected) throwIfGated();
    // The rows of another chat are the user's own.
    return chat.isShown() && readRows();
  };
  for (;;) {
    const shown = await until(read, ms, signal);
    if (shown instanceof VisionError) throw shown;
    if (shown === undefined && !chat.isShown())
      throw noAnswer("The user left the chat before its answer could be read.");
    if (typeof shown !== "string") return undefined;
    if (!(await until(() => read() !== shown, stableMs, signal))) return shown;
  }
}
