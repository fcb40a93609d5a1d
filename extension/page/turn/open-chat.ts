import type { Chat } from "../../../shared/chat.ts";
import { VisionError } from "../../../shared/errors.ts";
import { parts, paths } from "../controls.ts";
import { find, findComposer } from "../find.ts";
import { requireComposer, untilOrGate } from "../gates.ts";
import { remember } from "../memory.ts";
import { answerOf, currentChatId, keyOf, rows } from "../rows.ts";
import { checkHistory, isLastAnswer, sameWords, type ChatMatch } from "../wire/history.ts";
import { watchTraffic, wholeResponse } from "../wire/traffic.ts";

const newChatMs = 2500;
const historyMs = 8000;

let history: string | undefined;

/** The page asks for a chat's history as it loads, before any command reaches us. */
export function keepHistory(): void {
  watchTraffic((kind) =>
    kind === "history" ? wholeResponse((text) => (history = text)) : undefined,
  );
}

export function isEmptyChat(): boolean {
  const hasMessages = document.querySelector(`${parts.messageList}, ${parts.row}`);
  return paths.start.test(location.pathname) && !hasMessages && findComposer() !== undefined;
}

export async function openNewChat(signal: AbortSignal): Promise<void> {
  requireComposer();
  if (isEmptyChat()) return;
  const button = find("new_chat");
  if (!button)
    throw new VisionError("NEW_CONVERSATION_CONTROL_NOT_FOUND", "The page has no New chat button.");
  button.click();
  if (await untilOrGate(isEmptyChat, newChatMs, signal)) return;
  throw new VisionError("NEW_CONVERSATION_NOT_VERIFIED", "New chat did not open an empty chat.");
}

/** Passes only on evidence that the chat which has just loaded is still the one recorded. */
export async function checkSavedChat(chat: Chat, signal: AbortSignal): Promise<void> {
  await remember({ ownChat: chat.id ?? "" });
  const hasLeft = () => currentChatId() !== chat.id && { differs: "the site no longer opens it" };
  // The page may first draw what it has cached, so its rows count only once the history has come.
  const fromHistory = () =>
    history !== undefined && (checkHistory(history, chat) ?? checkRows(chat));
  const finding =
    (await untilOrGate(() => hasLeft() || fromHistory(), historyMs, signal)) ?? checkRows(chat);

  if (!finding)
    throw new VisionError(
      "SESSION_CONTEXT_NOT_VERIFIED",
      "The page shows nothing to check the chat by.",
    );
  if (finding !== "same")
    throw new VisionError("SESSION_MISMATCH", `The chat has changed: ${finding.differs}.`);
  // Until the history is drawn, the page would attach our message to the wrong parent.
  await untilOrGate(() => findComposer() && rows().length > 0, 1500, signal);
}

function checkRows(chat: Chat): ChatMatch {
  const prompt = document.querySelector(parts.firstPrompt)?.textContent;
  if (prompt && !sameWords(prompt, chat.first_prompt))
    return { differs: "its first prompt was edited" };
  const last = rows().at(-1);
  if (!last) return undefined;
  const [key, knownId] = [keyOf(last), chat.last_message_id];
  if (knownId !== null && key > knownId) return { differs: "it has later messages" };
  if (knownId !== null) return key === knownId ? "same" : undefined;
  const answer = answerOf(last);
  if (!answer) return undefined;
  return isLastAnswer(answer, chat) ? "same" : { differs: "its last answer is another one" };
}
