import { expectChips, removeOwnChips } from "../chips.ts";
import { parts } from "../controls.ts";
import { hasNewText } from "../field.ts";
import { find } from "../find.ts";
import { remember } from "../memory.ts";
import { hasUserActed } from "../occupancy.ts";
import { sendState } from "../send-button.ts";
import { until } from "../until.ts";
import { user } from "../user.ts";
import { owedDraft, returnField, stopBorrowing } from "./draft.ts";
import type { Exchange } from "./follow-stream.ts";
import { openNewChat } from "./open-chat.ts";
import type { OwnChat } from "./own-chat.ts";
import { noteOwnTurn } from "./own-turns.ts";
import { restoreToggles } from "./toggles.ts";

export interface Traces {
  /** Ends what goes on listening after the turn, once that is tidied away. */
  over: AbortController;
  /** Present from the click on Send. */
  sent?: { exchange: Exchange; chat: OwnChat; isFollowup: boolean };
}

/** The page itself waits a minute for an answer to begin. */
const beginMs = 65_000;
const stopMs = 5000;

/** Takes out what the turn put in the page and puts back what it took, however the turn ended. */
export async function tidy({ sent, over: { signal } }: Traces): Promise<void> {
  try {
    returnField();
    await removeOwnChips(signal);
    expectChips(0);
    // A page that has not yet made its request may not yet have read the toggles.
    if (!sent || sent.exchange.request) await restoreToggles();
    if (!sent) return;

    await stopGenerating(sent, signal);
    await restoreToggles();
    const [chatId, answerId] = [sent.chat.id(), sent.exchange.stream.message()?.message_id];
    if (sent.isFollowup && chatId && answerId) noteOwnTurn(chatId, answerId);
    if (!user.hasSent) await remember({ ownChat: chatId ?? "" });
    // The start page's draft can be written only on the start page.
    if (owedDraft() && sent.chat.isShown() && !hasUserActed() && !hasNewText())
      await openNewChat(signal);
    returnField();
  } finally {
    stopBorrowing();
  }
}

/** The account has one generation at a time, so one that nobody waits for is stopped. */
async function stopGenerating(
  { exchange, chat }: NonNullable<Traces["sent"]>,
  signal: AbortSignal,
): Promise<void> {
  const isOver = () => !chat.isShown() || sendState() !== "busy";
  const hasEnded = () => exchange.ending?.kind === "answer" || exchange.ending?.kind === "error";
  const found = await until(() => isOver() || hasEnded() || stopButton(), beginMs, signal);
  if (found instanceof HTMLElement && chat.isShown() && stopButton()) found.click();
  await until(isOver, stopMs, signal);
}

/** Until the answer begins, the button spins and takes no click. */
export function stopButton(): HTMLElement | undefined {
  const button = sendState() === "busy" ? find("send") : undefined;
  return button?.querySelector(parts.spinner) || button?.matches(parts.disabled)
    ? undefined
    : button;
}
