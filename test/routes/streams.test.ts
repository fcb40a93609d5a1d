import fc from "fast-check";
import { expect, test } from "vitest";
import { chatCompletions } from "../../bridge/routes/api/chat-completions.ts";
import { receive } from "../../bridge/routes/api/receive.ts";
import { askOnce } from "./ask.ts";
import { completion, modelResponse, outputMessage } from "./loopback.ts";

const events = (...all) =>
  all.map((one) => `data: ${typeof one === "string" ? one : JSON.stringify(one)}\n\n`).join("");
const stream = (text) => () => [200, text, { "content-type": "text/event-stream" }];
const delta = (fields, finish_reason: string | null = null) => ({
  choices: [{ index: 0, delta: fields, finish_reason }],
  usage: null,
});
const start = [
  delta({ role: "assistant", reasoning_content: "A dog?" }),
  delta({ content: "A c" }),
];
const whole = [...start, delta({ content: "at." }), delta({}, "stop")];
const counted = { choices: [], usage: { prompt_tokens: 120, completion_tokens: 30 } };
const usage = { input_tokens: 120, output_tokens: 30 };

test("a streamed answer is read to its end mark, though the connection stays open", async () => {
  const { reply, attempts } = await askOnce((_, response) => {
    response.write(`: keep-alive\n\n${events(...whole, counted, "[DONE]")}`);
  });
  expect([reply.text, attempts[0].usage]).toEqual(["A cat.", usage]);
});

test("a gateway that streams unasked is understood", async () => {
  const { reply, server } = await askOnce(stream(events(...whole).trim()), { stream: false });
  expect(reply.text).toBe("A cat.");
  expect(Object.keys(server.requests[0].json)).not.toContain("stream_options");
});

test("a whole reply after blank lines is read, whatever it is labelled", async () => {
  const { reply } = await askOnce(stream(`\n\n\n${JSON.stringify(completion("A cat."))}`));
  expect(reply.text).toBe("A cat.");
});

test.each([
  ["just stops", events(...start), "ROUTE_UNAVAILABLE"],
  ["has a damaged event", events(...start, '{"cho', delta({}, "stop")), "ROUTE_UNAVAILABLE"],
  ["runs out of tokens", events(...start, delta({}, "length"), "[DONE]"), "ANSWER_INCOMPLETE"],
  ["is filtered late", events(...whole, delta({}, "content_filter")), "ANSWER_REFUSED"],
  ["is a refusal", events(delta({ refusal: "No." }, "stop")), "ANSWER_REFUSED"],
  [
    "ends in an error",
    events(...start, { error: { code: 429, message: "Slow down" } }, "[DONE]"),
    "RATE_LIMITED",
  ],
])("a stream that %s gives no answer", async (_, text, code) => {
  expect((await askOnce(stream(text))).reply.code).toBe(code);
});

const message = outputMessage("A cat.");
const partial = { type: "response.output_text.delta", delta: "A c" };
const ended = (type, output, fields = {}) => ({
  type: `response.${type}`,
  response: modelResponse(output, { status: type, ...fields }),
});

test.each([
  [[partial, ended("completed", [message])], { text: "A cat." }],
  [
    [{ type: "response.output_item.done", item: message }, ended("completed", [])],
    { text: "A cat." },
  ],
  [[partial], { code: "ROUTE_UNAVAILABLE" }],
  [[ended("incomplete", [message])], { code: "ANSWER_INCOMPLETE" }],
  [
    [ended("failed", [], { error: { code: "insufficient_quota", message: "Top up" } })],
    { code: "QUOTA_EXHAUSTED" },
  ],
  [[{ type: "error", code: "rate_limit_exceeded", message: "Wait" }], { code: "RATE_LIMITED" }],
])("a Responses stream: %#", async (all, outcome) => {
  const { reply } = await askOnce(stream(events(...all)), { protocol: "responses" });
  expect(reply).toMatchObject(outcome);
});

test("the text is the same wherever the network cuts a stream", async () => {
  const words = fc.array(fc.string({ unit: "grapheme", maxLength: 4 }), { minLength: 1 });
  const property = fc.asyncProperty(words, fc.integer({ min: 1, max: 9 }), async (parts, size) => {
    const text = events(...parts.map((content) => delta({ content })), "[DONE]");
    const bytes = Buffer.from(text.replaceAll("\n", "\r\n"));
    async function* chunks() {
      for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
    }
    expect(chatCompletions.read(await receive(chunks())).text).toBe(parts.join(""));
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
});
