import { currentChatId } from "../rows.ts";
import { user } from "../user.ts";
import type { Exchange } from "./follow-stream.ts";

export type OwnChat = ReturnType<typeof followOwnChat>;

/** The chat that a message goes to. After the send, the user may take the tab anywhere. */
export function followOwnChat(exchange: Exchange, known: string | undefined, signal: AbortSignal) {
  let shown = known;
  const note = () => user.hasClicked || (shown ??= currentChatId());
  navigation.addEventListener("currententrychange", note, { signal });
  const id = () => exchange.request?.chat_session_id ?? shown;

  return {
    id,
    /** Whether the rows and the Stop button on the page are those of our message. */
    isShown(): boolean {
      const here = currentChatId();
      return !user.hasSent && (here ? here === id() : !shown && !user.hasClicked);
    },
  };
}
