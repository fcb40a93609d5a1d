import * as z from "zod";
import { messagesOf, parts, textOf, tokenUsage, type Protocol } from "./protocol.ts";
import { parseReply } from "./provider-errors.ts";

const item = z.object({
  type: z.string(),
  status: z.string().nullish(),
  phase: z.string().nullish(),
  content: parts.nullish(),
});
const response = z.object({
  status: z.string().nullish(),
  incomplete_details: z.object({ reason: z.string().nullish() }).nullish(),
  output: z.array(item),
  usage: tokenUsage,
});
type Response = z.infer<typeof response>;

const finishedItem = z.object({ type: z.literal("response.output_item.done"), item });
const lastEvent = z.object({
  type: z.enum(["response.completed", "response.incomplete", "response.failed"]),
  response: response.extend({ output: z.array(item).nullish() }),
});

/** A stream's last event repeats the whole response, though some gateways leave its items out. */
function responseIn(events: unknown[]): Response {
  const last = events.flatMap((event) => lastEvent.safeParse(event).data ?? []).at(-1);
  if (!last) return { status: "aborted", output: [] };
  const { output, status, ...rest } = last.response;
  const items = () => events.flatMap((event) => finishedItem.safeParse(event).data?.item ?? []);
  const ending = status ?? last.type.replace("response.", "");
  return { ...rest, status: ending, output: output?.length ? output : items() };
}

export const responses: Protocol = {
  path: "/responses",
  request({ model, stream, extra_body }, chat) {
    const input = messagesOf(
      chat,
      (text, urls) => [
        ...urls.map((image_url) => ({ type: "input_image", image_url, detail: "auto" })),
        { type: "input_text", text },
      ],
      (text) => ({
        type: "message",
        status: "completed",
        content: [{ type: "output_text", text, annotations: [] }],
      }),
    );
    // Unless told otherwise, the provider keeps each response and its images.
    return { store: false, ...extra_body, model, input, stream };
  },
  read({ body, events }) {
    const { status, incomplete_details, output, usage } =
      events.length > 0 ? responseIn(events) : parseReply(response, body);
    const said = output.filter(({ type, phase }) => type === "message" && phase !== "commentary");
    const content = said.flatMap((message) => message.content ?? []);
    const refusal = content.find(({ type }) => type === "refusal")?.type;
    const unfinished = said.find((message) => message.status === "incomplete")?.status;
    const ending = refusal ?? incomplete_details?.reason ?? unfinished ?? status;
    return { text: textOf(content, "output_text"), ending, usage };
  },
};
