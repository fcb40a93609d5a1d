import * as z from "zod/mini";
import { keptAnswerLength, type Chat } from "../../../shared/chat.ts";
import { envelope, maybe, readJson } from "./json.ts";
import { siteMessage, textOf, type SiteMessage } from "./message.ts";

const history = z.object({
  chat_session: z.object({ id: z.string(), current_message_id: maybe(z.number()) }),
  chat_messages: z.catch(z.array(siteMessage), []),
});

/** `undefined`: no evidence either way. `endsAt`: it has gone on, but only with turns of ours. */
export type ChatMatch = "same" | { endsAt: number | null } | { differs: string } | undefined;

/** Whether a prompt, or the id of an answer, is that of a follow-up that we sent to this chat. */
export type IsOwn = (part: string | number | undefined) => boolean;

export const words = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, "");

/** Compares texts without what the page adds or drops when it draws them. */
export function sameWords(a: string, b: string): boolean {
  return words(a) === words(b);
}

export function isLastAnswer(text: string, { last_answer }: Chat): boolean {
  return last_answer.length < keptAnswerLength
    ? sameWords(text, last_answer)
    : words(text).endsWith(words(last_answer));
}

/** What the page's own history reply says about a recorded chat. The reply may be partial. */
export function checkHistory(text: string, chat: Chat, isOwn: IsOwn): ChatMatch {
  const reply = readJson(envelope, text);
  if (reply?.code === 0 && reply.data?.biz_code) return { differs: "it is no longer on the site" };
  const { data } = history.safeParse(reply?.data?.biz_data);
  if (data?.chat_session.id !== chat.id) return undefined;

  const { chat_session, chat_messages } = data;
  const lastId = chat_session.current_message_id;
  const [knownId, last] = [
    chat.last_message_id,
    chat_messages.find(({ message_id }) => message_id === lastId),
  ];
  // An edit of any earlier message would have begun a branch without our turn.
  const prompt = [
    last,
    chat_messages.find(({ message_id }) => message_id === last?.parent_id),
  ].find((message) => message && textOf(message, "REQUEST"));
  const isLater = (id = 0) => id > (knownId ?? 0);
  const hasOwnPrompt = prompt && isLater(prompt.message_id) && isOwn(textOf(prompt, "REQUEST"));
  if (hasOwnPrompt || (isLater(lastId) && isOwn(lastId)))
    return { endsAt: prompt && prompt === last ? null : (lastId ?? null) };

  if (knownId !== null && lastId !== undefined && lastId !== knownId)
    return { differs: "its last message is another one" };
  if (knownId !== null && chat_messages.some(({ message_id = 0 }) => message_id > knownId)) {
    return { differs: "it has later messages" };
  }

  const first = chat_messages.find(
    ({ parent_id, fragments }) => parent_id === undefined && fragments,
  );
  if (first && !sameWords(textOf(first, "REQUEST"), chat.first_prompt))
    return { differs: "its first prompt was edited" };
  if (first && countFiles(first) !== chat.image_count) return { differs: "it holds other images" };

  const isSameAnswer = last && isLastAnswer(textOf(last, "RESPONSE"), chat);
  // An answer that was read from the DOM has no id, and may differ from the site's text in markup.
  if (knownId === null) return isSameAnswer ? "same" : undefined;
  if (isSameAnswer === false) return { differs: "its last answer has changed" };
  return lastId === knownId ? "same" : undefined;
}

function countFiles({ fragments = [] }: SiteMessage): number {
  return fragments.reduce((sum, { files = [] }) => sum + files.length, 0);
}
