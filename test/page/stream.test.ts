import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readAccountStatus } from "../../extension/page/wire/account.ts";
import { replyEnding, streamEnding } from "../../extension/page/wire/ending.ts";
import { checkHistory } from "../../extension/page/wire/history.ts";
import { textOf } from "../../extension/page/wire/message.ts";
import { createStream } from "../../extension/page/wire/stream.ts";
import { mutedUntil } from "../../extension/page/texts.ts";
import { hasReference, readReference } from "../reference.ts";

const seeded = { seed: 20270102, numRuns: 200 };
const data = (value) => `data: ${JSON.stringify(value)}\n\n`;
const snapshot = (...fragments) =>
  data({ v: { response: { message_id: 2, status: "WIP", fragments } } });
const finished = data({ p: "response/status", o: "SET", v: "FINISHED" });
const append = (v) => data({ p: "response/fragments/-1/content", o: "APPEND", v });

/** Feeds the text as a browser would: bytes cut anywhere, decoded as they come. */
function read(text, sizes = [Infinity], stream = createStream()) {
  const [feed, decoder, bytes] = [stream.connect(), new TextDecoder(), Buffer.from(text)];
  for (let start = 0, index = 0; start < bytes.length; index++) {
    const end = start + sizes[index % sizes.length];
    feed(decoder.decode(bytes.subarray(start, end), { stream: true }));
    start = end;
  }
  return stream;
}
const endingOf = (text, isBroken = false) => streamEnding(read(text), isBroken);
const cuts = fc.array(fc.integer({ min: 1, max: 300 }), { minLength: 1, maxLength: 20 });

test("any answer comes back exactly, without the thinking, however the bytes are cut", () => {
  const tokens = fc.array(fc.string({ unit: "binary" }), { maxLength: 30 });
  fc.assert(
    fc.property(tokens, tokens, cuts, (thoughts, words, sizes) => {
      const text = [
        snapshot({ type: "THINK", content: "" }),
        ...thoughts.map(append),
        ": \n\n",
        data({ p: "response/fragments", o: "APPEND", v: [{ type: "RESPONSE", content: "A" }] }),
        // The path is given once and the operation not at all: both carry over.
        ...words.map((v, index) =>
          data(index === 0 ? { p: "response/fragments/-1/content", v } : { v }),
        ),
        data({ p: "response/fragments", v: [{ type: "TIP", content: "tip" }] }),
        finished,
      ].join("");
      expect(streamEnding(read(text, sizes), false)).toEqual({
        kind: "answer",
        text: `A${words.join("")}`,
        messageId: 2,
      });
    }),
    seeded,
  );
});

test("no prefix of a stream is an answer", () => {
  const text =
    snapshot({ type: "RESPONSE", content: "a" }) +
    append("b") +
    data({ p: "response", o: "BATCH", v: [{ p: "quasi_status", v: "FINISHED" }] }) +
    finished;
  for (let length = 0; length < text.length; length++)
    expect(endingOf(text.slice(0, length), true).kind).toBe("dropped");
});

test("a bare batch after the quasi-finish retracts the answer", () => {
  const text =
    snapshot({ type: "RESPONSE", content: "whole" }) +
    data({ p: "response", o: "BATCH", v: [{ p: "quasi_status", v: "FINISHED" }] }) +
    data({
      v: [
        { p: "status", v: "CONTENT_FILTER" },
        { p: "fragments", v: [{ type: "TEMPLATE_RESPONSE", content: "no" }] },
      ],
    });
  expect(endingOf(text).error.code).toBe("ANSWER_REFUSED");
});

test.each([
  [
    "an unknown operation on the text",
    data({ p: "response/fragments/-1/content", o: "SPLICE", v: "x" }),
  ],
  ["a line that is not JSON", "data: {oops\n\n"],
  [
    "a fragment that is not there",
    data({ p: "response/fragments/-9/content", o: "APPEND", v: "x" }),
  ],
])("%s leaves the answer to the DOM instead of returning it with a hole", (_, damage) => {
  expect(endingOf(snapshot({ type: "RESPONSE", content: "a" }) + damage + finished).kind).toBe(
    "unreadable",
  );
});

test("a resumed stream's snapshot replaces the text instead of repeating it", () => {
  const stream = read(snapshot({ type: "RESPONSE", content: "one" }) + append(" tw"));
  read(
    snapshot({ type: "RESPONSE", content: "one two" }) + append(" three") + finished,
    undefined,
    stream,
  );
  expect(streamEnding(stream, false).text).toBe("one two three");
});

test("the older flat stream is read too", () => {
  const start = data({ v: { response: { status: "WIP", content: "", thinking_content: "hm" } } });
  expect(
    endingOf(start + data({ p: "response/content", o: "APPEND", v: "flat" }) + finished).text,
  ).toBe("flat");
});

test("a message is repeatable only if the site had not begun to answer", () => {
  const hint = `event: hint\n${data({ type: "error", content: "x", finish_reason: "generation_timeout" })}`;
  expect(endingOf(hint).error).toMatchObject({
    code: "SITE_BUSY",
    details: { not_generated: true },
  });
  const { error } = endingOf(snapshot({ type: "THINK", content: "a" }) + hint);
  expect([error.code, error.details]).toEqual(["ANSWER_INCOMPLETE", {}]);
  expect(replyEnding("<html>", 502).error.details).toEqual({});
});

test("arbitrary patches end in a verdict and touch no prototype", () => {
  const step = fc.constantFrom(
    "response",
    "fragments",
    "-1",
    "0",
    "99999999999",
    "length",
    "content",
    "status",
    "__proto__",
    "constructor",
    "prototype",
    "polluted",
  );
  const patch = fc.record(
    {
      p: fc.array(step, { maxLength: 5 }).map((steps) => steps.join("/")),
      o: fc.constantFrom("SET", "APPEND", "BATCH", "?"),
      v: fc.jsonValue({ maxDepth: 2 }),
    },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(fc.array(fc.oneof(patch.map(data), fc.string())), (parts) => {
      expect(["answer", "error", "dropped", "unreadable"]).toContain(
        endingOf(snapshot({ type: "RESPONSE", content: "a" }) + parts.join("")).kind,
      );
      expect(replyEnding(parts.join(""), 200).kind).not.toBe("answer");
    }),
    seeded,
  );
  expect({}).not.toHaveProperty("polluted");
});

test.each([
  "账号已被禁言至 2027 年 3 月 4 日 09:05，如有疑问",
  "your account has been suspended until March 4, 2027 09:05. Contact us",
  "suspended until 2027-03-04 09:05",
])("the end of a mute is read from %s", (banner) => {
  expect(mutedUntil(banner)).toBe(new Date(2027, 2, 4, 9, 5).toISOString());
});

describe.skipIf(!hasReference)("the recorded traffic", () => {
  const wire = (path) => readReference(`deepseek/wire/${path}`);
  const expected = hasReference ? Object.entries(JSON.parse(wire("expected.json"))) : [];

  test.each(expected)(
    "%s gives its status, hint and answer",
    (path, { status, hint_finish_reason, answer }) => {
      fc.assert(
        fc.property(cuts, (sizes) => {
          const stream = read(wire(path), sizes);
          const message = stream.message();
          expect(message?.status ?? null).toBe(status);
          expect(stream.state.hint?.finish_reason ?? null).toBe(hint_finish_reason);
          expect(message ? textOf(message, "RESPONSE") : "").toBe(answer);
          expect(streamEnding(stream, false)).toMatchObject(
            answer ? { kind: "answer", text: answer } : { kind: "error" },
          );
        }),
        { ...seeded, numRuns: 5 },
      );
    },
  );

  test.each([
    ["json-muted", "ACCOUNT_MUTED"],
    ["json-muted-on-upload", "ACCOUNT_MUTED"],
    ["json-invalid-token", "LOGIN_OR_COMPOSER_NOT_VERIFIED"],
    ["json-image-audit-rejected", "ANSWER_REFUSED"],
  ])("%s is %s", (name, code) => {
    expect(replyEnding(wire(`retyped/${name}.json`), 200).error.code).toBe(code);
  });

  test("a status reply and a history are understood", () => {
    expect(
      readAccountStatus(wire("constructed/chat-status-quota-exhausted.json"), 1),
    ).toMatchObject({
      ACCOUNT_MUTED: false,
      QUOTA_EXHAUSTED: { retry_at: expect.stringMatching(/^2026-11/) },
    });
    const history = wire("constructed/history-messages-image.json");
    const { chat_session, chat_messages } = JSON.parse(history).data.biz_data;
    const [first_prompt, last_answer] = chat_messages.map(
      ({ fragments }) => fragments.at(-1).content,
    );
    const chat = {
      id: chat_session.id,
      last_message_id: 2,
      image_count: 1,
      first_prompt,
      last_answer,
    };
    expect(checkHistory(history, chat)).toBe("same");
    for (const change of [
      { last_message_id: 4 },
      { image_count: 2 },
      { first_prompt: "x" },
      { last_answer: "x" },
    ]) {
      expect(checkHistory(history, { ...chat, ...change })).toHaveProperty("differs");
    }
  });
});
