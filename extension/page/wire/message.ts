import * as z from "zod/mini";
import { maybe } from "./json.ts";

const fragment = z.object({
  type: z.string(),
  content: maybe(z.string()),
  files: maybe(z.array(z.unknown())),
});

/** One message of a chat, in a stream or in the history. */
export const siteMessage = z.object({
  message_id: maybe(z.number()),
  parent_id: maybe(z.number()),
  status: z.string(),
  fragments: maybe(z.array(fragment)),
  /** The older form of a message has its text here, and no fragments. */
  content: maybe(z.string()),
});
export type SiteMessage = z.infer<typeof siteMessage>;

/** Selecting by type is what keeps thinking, tips and tool steps out of an answer. */
export function textOf(
  { fragments, content = "" }: SiteMessage,
  type: "RESPONSE" | "REQUEST",
): string {
  if (!fragments) return content;
  return fragments.map((part) => (part.type === type ? (part.content ?? "") : "")).join("");
}

/** The assistant's message, under whichever key a reply holds it. */
export function findMessage(value: unknown, depth = 3): SiteMessage | undefined {
  const { data: message } = siteMessage.safeParse(value);
  if (message?.fragments?.some(({ type }) => type.endsWith("RESPONSE"))) return message;
  if (depth === 0 || typeof value !== "object" || value === null) return undefined;
  return Object.values(value)
    .map((child) => findMessage(child, depth - 1))
    .findLast(Boolean);
}
