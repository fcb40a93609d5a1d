// A follow-up that was cancelled, cut off or refused stays in its chat, and no record knows of it.
import { hashOf, memory, remember } from "../memory.ts";
import type { IsOwn } from "../wire/history.ts";

const mostKept = 400;

const keyOf = (chatId: string, part: string | number) =>
  `${chatId} ${typeof part === "number" ? part : hashOf(part)}`;

/** Notes a prompt that is about to be sent, or the id of its answer. */
export function noteOwnTurn(chatId: string, part: string | number): void {
  void remember({ ownTurns: [...memory.ownTurns, keyOf(chatId, part)].slice(-mostKept) });
}

export function forgetOwnPrompt(chatId: string, prompt: string): void {
  void remember({ ownTurns: memory.ownTurns.filter((key) => key !== keyOf(chatId, prompt)) });
}

export function ownTurnsOf(chatId: string): IsOwn {
  return (part) => part !== undefined && memory.ownTurns.includes(keyOf(chatId, part));
}
