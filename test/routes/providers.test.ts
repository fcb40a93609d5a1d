import { randomBytes } from "node:crypto";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { askOnce, routeOver } from "./ask.ts";
import { serve } from "./configured.ts";
import { completion } from "./loopback.ts";

const gemini = (code, message, status) => [{ error: { code, message, status } }];

test.each([
  [
    "Zhipu's balance",
    429,
    { error: { code: "1113", message: "请充值" } },
    "QUOTA_EXHAUSTED",
    "请充值",
  ],
  [
    "SiliconFlow's balance",
    403,
    { code: 30001, message: "Sorry, your account balance is insufficient", data: null },
    "QUOTA_EXHAUSTED",
    "Sorry",
  ],
  [
    "Ark's balance",
    403,
    { error: { code: "AccountOverdueError", message: "Failed" } },
    "QUOTA_EXHAUSTED",
    "Failed",
  ],
  [
    "a firewall's page",
    403,
    "<html><title>Request blocked</title><p>Ray 1</p>",
    "ROUTE_BLOCKED",
    "Request blocked",
  ],
  ["a firewall's line", 403, "error code: 1010", "ROUTE_BLOCKED", "1010"],
  [
    "OpenAI's region",
    403,
    { error: { message: "Country, region, or territory not supported" } },
    "ROUTE_BLOCKED",
    "territory",
  ],
  [
    "Gemini's region",
    400,
    gemini(400, "User location is not supported for the API use.", "FAILED_PRECONDITION"),
    "ROUTE_BLOCKED",
    "location",
  ],
  [
    "Gemini's key",
    400,
    gemini(400, "API key not valid.", "INVALID_ARGUMENT"),
    "ROUTE_KEY_REJECTED",
    "not valid",
  ],
  [
    "a key without rights",
    403,
    { error: { message: "No access to this model" } },
    "ROUTE_KEY_REJECTED",
    "No access",
  ],
  ["a bare string", 401, '"Invalid token"', "ROUTE_KEY_REJECTED", "Invalid token"],
  [
    "Ollama's model",
    404,
    { error: "model 'seer' not found" },
    "ROUTE_REQUEST_REJECTED",
    "'seer' not found",
  ],
  [
    "a list of faults",
    422,
    { detail: [{ loc: ["body"], msg: "Field required" }] },
    "ROUTE_REQUEST_REJECTED",
    "Field required",
  ],
  [
    "a wrapped message",
    400,
    { error: { message: "Provider returned error", metadata: { raw: "No images here" } } },
    "ROUTE_REQUEST_REJECTED",
    "No images here",
  ],
  ["an unknown shape", 400, { fault: { why: "Too wide" } }, "ROUTE_REQUEST_REJECTED", "Too wide"],
  [
    "a failure under a 200",
    200,
    { choices: null, base_resp: { status_msg: "insufficient balance" } },
    "QUOTA_EXHAUSTED",
    "insufficient",
  ],
])("%s is named, in the provider's words", async (_, status, body, code, words) => {
  const { reply } = await askOnce(() => [status, body]);
  expect(reply).toMatchObject({ code, message: expect.stringContaining(words) });
});

test("a success that carries a message or an empty error is an answer", async () => {
  const extras = { message: "success", error: { code: "", message: "" } };
  expect((await askOnce(() => ({ ...completion("A cat."), ...extras }))).reply.text).toBe("A cat.");
});

describe("a message's bytes", async () => {
  const raw = { width: 400, height: 300, channels: 3 } as const;
  const noise = await sharp(randomBytes(400 * 300 * 3), { raw })
    .png()
    .toBuffer();
  const flat = await sharp({ create: { ...raw, background: "red" } })
    .png()
    .toBuffer();
  const images = [flat, noise, noise, noise].map((bytes) => ({ mime: "image/png", bytes }));

  async function sendWithin(max_megabytes) {
    const server = await serve(() => completion("Snow."), { max_megabytes });
    const reply = await (await routeOver({ understand: [server.entry] })).ask({ images });
    return { reply, request: server.requests[0] };
  }

  test.each([
    [2, "png", []],
    [1, "jpeg", []],
    [0.15, "jpeg", ["IMAGE_DOWNSCALED"]],
  ])("within %f MiB, the large pictures go as %s", async (megabytes, type, warnings) => {
    const { reply, request } = await sendWithin(megabytes);
    expect(request.bytes.length).toBeLessThan(megabytes * 2 ** 20 + 1000);
    const urls = request.json.messages[0].content.flatMap((part) => part.image_url?.url ?? []);
    expect(urls[0]).toContain(flat.toString("base64"));
    expect(urls.slice(1).map((url) => /\/(\w+)/.exec(url)![1])).toEqual([type, type, type]);
    expect(reply.warnings.map(({ code }) => code)).toEqual(warnings);
  });

  test("what cannot be made to fit is not sent", async () => {
    const { reply, request } = await sendWithin(0.01);
    expect([reply.code, request]).toEqual(["INPUT_TOO_LARGE", undefined]);
  });
});
