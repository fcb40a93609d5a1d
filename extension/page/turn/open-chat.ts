import type { Chat } from "../../../shared/chat.ts";
import { VisionError } from "../../../shared/errors.ts";
import { blame } from "../calibration/drop.ts";
import { parts } from "../controls.ts";
import { find, findComposer } from "../find.ts";
import { findGate, requireComposer, untilOrGate } from "../gates.ts";
import { remember } from "../memory.ts";
import { throwIfUserActed } from "../occupancy.ts";
import { answerOf, currentChatId, isEmptyChat, keyOf, rows } from "../rows.ts";
import { until } from "../until.ts";
import { checkHistory, isLastAnswer, sameWords, type ChatMatch } from "../wire/history.ts";
import { watchTraffic, wholeResponse } from "../wire/traffic.ts";
import { ownTurnsOf } from "./own-turns.ts";

const newChatMs = 2500;
const historyMs = 8000;

let history: string | undefined;

/** The page asks for a chat's history as it loads, before any command reaches us. */
export function keepHistory(): void {
  watchTraffic((kind) =>
    kind === "history" ? wholeResponse((text) => (history = text)) : undefined,
  );
}

export async function openNewChat(signal: AbortSignal): Promise<void> {
  requireComposer();
  if (isEmptyChat()) return;
  const button = find("new_chat");
  if (!button)
    throw new VisionError("NEW_CONVERSATION_CONTROL_NOT_FOUND", "The page has no New chat button.");
  button.click();
  await until(() => isEmptyChat() || findGate(), newChatMs, signal);
  throwIfUserActed();
  if (isEmptyChat()) return;
  const problem = "New chat did not open an empty chat.";
  const gate = findGate();
  // The site may answer a new chat with a check or a mute, but not by signing the user out.
  if (gate && gate.code !== "LOGIN_OR_COMPOSER_NOT_VERIFIED") throw gate;
  throw blame("new_chat", gate ?? new VisionError("NEW_CONVERSATION_NOT_VERIFIED", problem));
}

/** The chat as it now ends, given evidence that what has just loaded is the one recorded. */
export async function checkSavedChat(chat: Chat, signal: AbortSignal): Promise<Chat> {
  await remember({ ownChat: chat.id ?? "" });
  const hasLeft = () => currentChatId() !== chat.id && { differs: "the site no longer opens it" };
  // The page may first draw what it has cached, so its rows count only once the history has come.
  const fromHistory = () =>
    history !== undefined &&
    (checkHistory(history, chat, ownTurnsOf(chat.id ?? "")) ?? checkRows(chat));
  const finding =
    (await untilOrGate(() => hasLeft() || fromHistory(), historyMs, signal)) ?? checkRows(chat);

  throwIfUserActed();
  if (!finding)
    throw new VisionError(
      "SESSION_CONTEXT_NOT_VERIFIED",
      "The page shows nothing to check the chat by.",
    );
  if (finding !== "same" && "differs" in finding)
    throw new VisionError("SESSION_MISMATCH", `The chat has changed: ${finding.differs}.`);
  // Until the history is drawn, the page would attach our message to the wrong parent.
  await untilOrGate(() => findComposer() && rows().length > 0, 1500, signal);
  return finding === "same" ? chat : { ...chat, last_message_id: finding.endsAt };
}

function checkRows(chat: Chat): ChatMatch {
  const prompt = document.querySelector(parts.firstPrompt)?.textContent;
  if (prompt && !sameWords(prompt, chat.first_prompt))
    return { differs: "its first prompt was edited" };
  const last = rows().at(-1);
  if (!last) return undefined;
  const [key, knownId] = [keyOf(last), chat.last_message_id];
  const isOwn = ownTurnsOf(chat.id ?? "");
  const lastPrompt = [...document.querySelectorAll(parts.prompt)].at(-1)?.textContent;
  if (key > (knownId ?? 0) && (isOwn(key) || isOwn(lastPrompt))) return { endsAt: null };
  if (knownId !== null && key > knownId) return { differs: "it has later messages" };
  if (knownId !== null) return key === knownId ? "same" : undefined;
  const answer = answerOf(last);
  if (!answer) return undefined;
  return isLastAnswer(answer, chat) ? "same" : { differs: "its last answer is another one" };
}
