import * as z from "zod/mini";

/** What identifies a chat on the site, so that a follow-up can tell whether it has changed. */
export const chat = z.object({
  /** The site's id, or null when neither the request nor the address showed it. */
  id: z.nullable(z.string().check(z.regex(/^[\w-]{1,100}$/))),
  /** The id of the last answer, or null when that answer was read from the DOM. */
  last_message_id: z.nullable(z.number()),
  first_prompt: z.string(),
  image_count: z.number(),
  /** Only its end, because the chat travels in one message of at most 1 MiB. */
  last_answer: z.string(),
});
export type Chat = z.infer<typeof chat>;

export const keptAnswerLength = 4000;

export const siteOrigin = "https://chat.deepseek.com";

export function chatUrl(id: string): string {
  return `${siteOrigin}/a/chat/s/${id}`;
}
