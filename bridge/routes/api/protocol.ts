import * as z from "zod";
import type { ApiEntry } from "../../store/opt-in-settings.ts";
import type { Attempt, Upload } from "../route.ts";
import type { Received } from "./receive.ts";

export interface Chat {
  earlier: { prompt: string; text: string }[];
  prompt: string;
  images: Upload[];
}

export interface Protocol {
  path: string;
  request(entry: ApiEntry, chat: Chat): object;
  /** What a reply says, streamed or not. Only named fields are read, and reasoning is not one. */
  read(received: Received): { text: string; ending?: string | null; usage: Attempt["usage"] };
}

export function dataUrl({ mime, bytes }: Upload): string {
  return `data:${mime};base64,${bytes.toString("base64")}`;
}

/** The whole chat, since the provider keeps none of it. The images belong to the first message. */
export function messagesOf(
  chat: Chat,
  firstContent: (text: string, urls: string[]) => object[],
  answer: (text: string) => object,
): object[] {
  const turns: { prompt: string; text?: string }[] = [...chat.earlier, { prompt: chat.prompt }];
  return turns.flatMap(({ prompt, text }, index) => [
    { role: "user", content: index ? prompt : firstContent(prompt, chat.images.map(dataUrl)) },
    ...(text === undefined ? [] : [{ role: "assistant", ...answer(text) }]),
  ]);
}

export const parts = z.array(z.object({ type: z.string(), text: z.string().nullish() }));
export const textOf = (content: z.infer<typeof parts>, wanted: string): string =>
  content.map(({ type, text }) => (type === wanted && text) || "").join("");

export const tokenUsage = z
  .object({ input_tokens: z.number(), output_tokens: z.number() })
  .optional()
  .catch(undefined);
