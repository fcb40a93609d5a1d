import { parts } from "../controls.ts";
import { find } from "../find.ts";
import { remember } from "../memory.ts";
import { currentChatId } from "../rows.ts";
import { sendState } from "../send-button.ts";
import { until } from "../until.ts";
import { removeChips } from "./attach.ts";
import { restoreDraft } from "./draft.ts";
import type { Exchange } from "./follow-stream.ts";
import { restoreToggles } from "./modes.ts";

/** What a turn has changed on the page. */
export interface Traces {
  flipped: Parameters<typeof restoreToggles>[0];
  isNewChat: boolean;
  prompt?: string;
  hasChips?: boolean;
  /** Present from the click on Send. */
  exchange?: Exchange;
}

const stopMs = 5000;

/** Leaves the page as the turn found it, however the turn ended. */
export async function tidy(traces: Traces): Promise<void> {
  const { signal } = new AbortController();
  if (traces.exchange) {
    await stopGenerating(traces.exchange, signal);
    await remember({ ownChat: traces.exchange.request?.chat_session_id ?? currentChatId() ?? "" });
  }
  if (traces.hasChips && !traces.exchange?.ending) await removeChips(signal);
  await restoreToggles(traces.flipped, signal);
  if (traces.prompt) await restoreDraft(traces.prompt, traces.isNewChat, signal);
}

/** The account has one generation at a time, so one that nobody waits for is stopped. */
async function stopGenerating({ ending }: Exchange, signal: AbortSignal): Promise<void> {
  const isIdle = () => sendState() !== "busy";
  if (ending?.kind !== "answer" && ending?.kind !== "error") {
    const stop = () => {
      const button = find("send");
      return (
        !isIdle() &&
        !button?.querySelector(parts.spinner) &&
        !button?.matches(parts.disabled) &&
        button
      );
    };
    const button = await until(() => stop() || isIdle(), stopMs, signal);
    if (button instanceof HTMLElement) button.click();
  }
  await until(isIdle, stopMs, signal);
}
