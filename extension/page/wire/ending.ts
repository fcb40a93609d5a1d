import { VisionError } from "../../../shared/errors.ts";
import { isRefusal } from "../texts.ts";
import { envelope, readJson } from "./json.ts";
import { findMessage, textOf, type SiteMessage } from "./message.ts";
import { hintError, replyError } from "./site-errors.ts";
import type { Stream } from "./stream.ts";

export type Ending =
  | { kind: "answer"; text: string; messageId: number | undefined }
  | { kind: "error"; error: VisionError }
  /** The response stopped in mid-answer. The page may reconnect. */
  | { kind: "dropped" }
  /** The response is not in a form that we know, so only the page can show the answer. */
  | { kind: "unreadable" };

/** A reconnection that comes too late gets the whole message under this `biz_code`. */
const fullMessageCode = 22;

export const refused = () =>
  new VisionError("ANSWER_REFUSED", "DeepSeek refused, or withdrew its answer.");
export const incomplete = (why: string) =>
  new VisionError("ANSWER_INCOMPLETE", `The answer was cut off: ${why}.`);

/** How a stream ended. `isBroken` says that its connection failed. */
export function streamEnding(stream: Stream, isBroken: boolean): Ending {
  const { hint, hasBegun, isDamaged, isClosed } = stream.state;
  const message = stream.message();
  const ending = message && messageEnding(message);
  if (ending?.kind === "error" && ending.error.code === "ANSWER_REFUSED") return ending;
  if (hint) return { kind: "error", error: hintError(hint, hasBegun) };
  if (ending?.kind === "error") return ending;
  const isWhole = isClosed || !isBroken;
  if (isDamaged || !ending) return { kind: isWhole ? "unreadable" : "dropped" };
  return ending;
}

/** How a response that is not a stream ended. */
export function replyEnding(text: string, status: number): Ending {
  const data = readJson(envelope, text)?.data;
  if (data?.biz_code === fullMessageCode) {
    const message = findMessage(data.biz_data);
    return message ? messageEnding(message) : { kind: "unreadable" };
  }
  const error = replyError(text, status, "completion", "SITE_BUSY");
  return error ? { kind: "error", error } : { kind: status === 0 ? "dropped" : "unreadable" };
}

function messageEnding(message: SiteMessage): Ending {
  const { status, fragments, message_id } = message;
  const text = textOf(message, "RESPONSE");
  const isCanned = fragments?.some(({ type }) => type === "TEMPLATE_RESPONSE") || isRefusal(text);
  if (status === "CONTENT_FILTER" || isCanned) return { kind: "error", error: refused() };
  if (["INCOMPLETE", "TIMEOUT", "CONTEXT_LENGTH_EXCEEDED"].includes(status)) {
    return { kind: "error", error: incomplete(`the site marked it ${status}`) };
  }
  if (status === "WIP") return { kind: "dropped" };
  if (status === "FINISHED" && text.trim()) return { kind: "answer", text, messageId: message_id };
  return { kind: "unreadable" };
}
