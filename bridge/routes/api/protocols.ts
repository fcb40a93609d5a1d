import type OpenAI from "openai";
import * as z from "zod";
import type { ApiEntry } from "../../store/opt-in-settings.ts";
import type { OnUsage } from "../in-order.ts";
import { apiFailure, parseReply } from "./provider-errors.ts";
import type { Call } from "./provider.ts";
import { withoutReasoning } from "./reasoning.ts";
import type { Upload } from "../route.ts";

interface Chat {
  earlier: { prompt: string; text: string }[];
  prompt: string;
  images: Upload[];
}

interface Protocol {
  request: (client: OpenAI, entry: ApiEntry, chat: Chat, signal: AbortSignal) => ReturnType<Call>;
  /** The final answer in a reply. Only the fields named here are read, and reasoning is not one. */
  read: (body: unknown, onUsage: OnUsage) => string;
}

export function dataUrl({ mime, bytes }: Upload): string {
  return `data:${mime};base64,${bytes.toString("base64")}`;
}

/** The whole chat, since the provider keeps none of it. The images belong to the first message. */
function messagesOf<Part>(chat: Chat, firstMessage: (text: string, urls: string[]) => Part[]) {
  const turns: { prompt: string; text?: string }[] = [...chat.earlier, { prompt: chat.prompt }];
  return turns.flatMap(({ prompt, text }, index) => [
    {
      role: "user" as const,
      content: index === 0 ? firstMessage(prompt, chat.images.map(dataUrl)) : prompt,
    },
    ...(text === undefined ? [] : [{ role: "assistant" as const, content: text }]),
  ]);
}

const parts = z.array(z.object({ type: z.string(), text: z.string().nullish() }));
const textOf = (content: z.infer<typeof parts>, wanted: string) =>
  content.map(({ type, text }) => (type === wanted && text) || "").join("");

export const tokenUsage = z
  .object({ input_tokens: z.number(), output_tokens: z.number() })
  .optional()
  .catch(undefined);

const choice = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({ content: z.string().or(parts).nullish(), refusal: z.string().nullish() }),
});
const completion = z.object({
  choices: z.tuple([choice], choice),
  usage: z
    .object({ prompt_tokens: z.number(), completion_tokens: z.number() })
    .optional()
    .catch(undefined),
});

const response = z.object({
  status: z.string().nullish(),
  incomplete_details: z.object({ reason: z.string().nullish() }).nullish(),
  output: z.array(
    z.object({
      type: z.string(),
      status: z.string().nullish(),
      phase: z.string().nullish(),
      content: parts.nullish(),
    }),
  ),
  usage: tokenUsage,
});

export const protocols: Record<ApiEntry["protocol"], Protocol> = {
  "chat-completions": {
    request(client, { model, extra_body }, chat, signal) {
      const messages = messagesOf<OpenAI.ChatCompletionContentPart>(chat, (text, urls) => [
        ...urls.map((url) => ({ type: "image_url" as const, image_url: { url } })),
        { type: "text", text },
      ]);
      const body = { ...extra_body, model, messages, stream: false as const };
      return client.chat.completions.create(body, { signal });
    },
    read(body, onUsage) {
      const { choices, usage } = parseReply(completion, body);
      onUsage(
        usage && { input_tokens: usage.prompt_tokens, output_tokens: usage.completion_tokens },
      );
      const [{ message, finish_reason }] = choices;
      const text = Array.isArray(message.content)
        ? textOf(message.content, "text")
        : message.content;
      return finalAnswer(text ?? "", message.refusal ? "refusal" : finish_reason);
    },
  },

  responses: {
    request(client, { model, extra_body }, chat, signal) {
      const input = messagesOf<OpenAI.Responses.ResponseInputContent>(chat, (text, urls) => [
        ...urls.map((image_url) => ({ type: "input_image", image_url, detail: "auto" }) as const),
        { type: "input_text", text },
      ]);
      // Unless told otherwise, the provider keeps each response and its images.
      const body = { store: false, ...extra_body, model, input, stream: false as const };
      return client.responses.create(body, { signal });
    },
    read(body, onUsage) {
      const { status, incomplete_details, output, usage } = parseReply(response, body);
      onUsage(usage);
      const said = output.filter(({ type, phase }) => type === "message" && phase !== "commentary");
      const content = said.flatMap((message) => message.content ?? []);
      const refusal = content.find(({ type }) => type === "refusal")?.type;
      const unfinished = said.find((message) => message.status === "incomplete")?.status;
      const ending = refusal ?? incomplete_details?.reason ?? unfinished ?? status;
      return finalAnswer(textOf(content, "output_text"), ending);
    },
  },
};

const finished = /^(?:stop|stop_sequence|eos|eos_token|end_turn|completed|)$/i;
const refused = /^(?:refusal|content_filter|sensitive|safety)/i;
const brokenOff = /^(?:insufficient_system_resource|error|network_error|failed|abort)/i;

/** Only an ending that is known to be whole gives an answer. */
function finalAnswer(text: string, reported: string | null | undefined): string {
  const ending = reported ?? "";
  if (refused.test(ending)) throw apiFailure("ANSWER_REFUSED", "The provider refused to answer.");
  if (brokenOff.test(ending)) throw apiFailure("ROUTE_UNAVAILABLE", "The provider broke off.");
  if (!finished.test(ending)) throw apiFailure("ANSWER_INCOMPLETE", "The answer was cut short.");
  const answer = withoutReasoning(text);
  if (!answer) throw apiFailure("ANSWER_INCOMPLETE", "The reply holds no final answer.");
  return answer;
}
