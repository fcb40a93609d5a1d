import type { VisionError } from "../../../shared/errors.ts";
import { parts } from "../controls.ts";
import { answerOf, keyOf, rows } from "../rows.ts";
import { sendState } from "../send-button.ts";
import { isRefusal, noticeCode } from "../texts.ts";
import { incomplete, refused } from "../wire/ending.ts";
import { siteError } from "../wire/site-errors.ts";

/**
 * Call it before the send. Returns what reads the new answer from the page: its text once the turn
 * has visibly ended, the error that the page shows in its place, or undefined.
 */
export function watchRows(lastKnownId: number): () => string | VisionError | undefined {
  const old = new Set(rows());
  const newestKey = Math.max(lastKnownId, ...rows().map((row) => keyOf(row) || 0));
  // Old rows are mounted afresh as the list scrolls, so a row is new by its key as well.
  const isNew = (row: Element) => !old.has(row) && !(keyOf(row) > 0 && keyOf(row) <= newestKey);

  return () => {
    const fresh = rows().filter(isNew);
    const refusedRow = fresh.find((row) =>
      row.querySelector(`${parts.rowHint}, ${parts.rowRetry}`),
    );
    if (refusedRow) {
      const words =
        refusedRow.querySelector(parts.rowHint)?.textContent || "the message was not sent";
      const code = noticeCode(words);
      const hasGenerated = fresh.some((row) =>
        row.querySelector(`${parts.answer}, ${parts.thinking}`),
      );
      return siteError(code ?? "SITE_BUSY", words, code !== undefined && !hasGenerated);
    }

    // The user has gone on with the chat, so its last answer is theirs.
    if (fresh.length > 2) return incomplete("the chat went on before it could be read");
    const last = fresh.at(-1);
    const state = sendState();
    if (!last || state === "busy" || state === "missing") return undefined;
    if (last.querySelector(parts.continueButton)) return incomplete("the page offers Continue");
    if (!last.querySelector(parts.actionBar)) return undefined;
    const text = answerOf(last);
    if (text) return isRefusal(text) ? refused() : text;
    return last.querySelector(parts.thinking)
      ? incomplete("it ended with no final text")
      : undefined;
  };
}
