import * as z from "zod";
import { messagesOf, parts, textOf, type Protocol } from "./protocol.ts";
import { parseReply } from "./provider-errors.ts";

const said = z.object({ content: z.string().or(parts).nullish(), refusal: z.string().nullish() });
const choice = z.object({
  index: z.number().nullish(),
  finish_reason: z.string().nullish(),
  message: said.nullish(),
  delta: said.nullish(),
});
/** One event of a stream. A whole reply is read as a stream of one. */
const chunk = z.object({
  choices: z.array(choice).nullish(),
  usage: z
    .object({ prompt_tokens: z.number(), completion_tokens: z.number() })
    .optional()
    .catch(undefined),
});
const completion = chunk.refine(({ choices }) => choices?.[0]?.message);

export const chatCompletions: Protocol = {
  path: "/chat/completions",
  request({ model, stream, extra_body }, chat) {
    const messages = messagesOf(
      chat,
      (text, urls) => [
        ...urls.map((url) => ({ type: "image_url", image_url: { url } })),
        { type: "text", text },
      ],
      (content) => ({ content }),
    );
    const counted = stream && { stream_options: { include_usage: true } };
    return { ...counted, ...extra_body, model, messages, stream };
  },
  read({ body, events, isDone }) {
    const isStream = events.length > 0;
    const chunks = isStream ? parseReply(z.array(chunk), events) : [parseReply(completion, body)];
    const choices = chunks.flatMap(({ choices }) => choices?.find(({ index }) => !index) ?? []);
    // Some gateways end a stream of deltas with the whole message again.
    const deltas = choices.flatMap(({ delta }) => delta ?? []);
    const pieces = deltas.length > 0 ? deltas : choices.flatMap(({ message }) => message ?? []);
    const text = pieces
      .map(({ content }) => (Array.isArray(content) ? textOf(content, "text") : content))
      .join("");

    const reasons = choices.flatMap(({ finish_reason }) => finish_reason || []);
    const reason = reasons.find((one) => one !== "stop") ?? reasons[0];
    const unmarked = isStream && !isDone ? "aborted" : undefined;
    const tokens = chunks.findLast(({ usage }) => usage)?.usage;
    return {
      text,
      ending: pieces.some(({ refusal }) => refusal) ? "refusal" : (reason ?? unmarked),
      usage: tokens && {
        input_tokens: tokens.prompt_tokens,
        output_tokens: tokens.completion_tokens,
      },
    };
  },
};
