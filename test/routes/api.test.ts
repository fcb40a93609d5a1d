import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { toFailure } from "../../shared/errors.ts";
import { phaseText } from "../../shared/phase.ts";
import { askOnce, routeOver } from "./ask.ts";
import { serve } from "./configured.ts";
import { completion, failure, modelResponse, outputMessage } from "./loopback.ts";

const key = "sk-4f9a1c7e2b8d6035a1b2c3d4";
const imageUrl = "data:image/png;base64,cGljdHVyZQ==";
const usage = { input_tokens: 120, output_tokens: 30 };
const never = () => undefined;

afterEach(() => vi.unstubAllEnvs());

describe("protocols", () => {
  test("Chat Completions gets the images and gives the answer without its reasoning", async () => {
    const { reply, server, attempts, sends } = await askOnce(
      () => completion("A cat.", { reasoning_content: "Perhaps a dog" }),
      { extra_body: { thinking: { type: "disabled" }, model: "other" } },
    );
    expect(server.requests).toMatchObject([{ method: "POST", url: "/v1/chat/completions" }]);
    const content = [
      { type: "image_url", image_url: { url: imageUrl } },
      { type: "text", text: "What is it?" },
    ];
    expect(server.requests[0].json).toEqual({
      model: "seer",
      stream: true,
      stream_options: { include_usage: true },
      thinking: { type: "disabled" },
      messages: [{ role: "user", content }],
    });
    expect(reply).toMatchObject({ text: "A cat.", route: server.name, warnings: [] });
    expect(JSON.stringify(reply)).not.toContain("dog");
    expect(attempts).toEqual([{ route: server.name, ms: expect.any(Number), usage }]);
    expect(sends).toBe(1);
  });

  test("Responses is asked not to store, and reasoning and commentary are dropped", async () => {
    const reasoning = { type: "reasoning", content: [{ type: "reasoning_text", text: "A dog?" }] };
    const output = [reasoning, outputMessage("Looking.", { phase: "commentary" })];
    const { reply, server, attempts } = await askOnce(
      () => modelResponse([...output, outputMessage("A cat.")]),
      { protocol: "responses" },
    );
    const content = [
      { type: "input_image", image_url: imageUrl, detail: "auto" },
      { type: "input_text", text: "What is it?" },
    ];
    expect(server.requests).toMatchObject([
      { url: "/v1/responses", json: { store: false, input: [{ role: "user", content }] } },
    ]);
    expect(reply.text).toBe("A cat.");
    expect(attempts[0].usage).toEqual(usage);
  });

  test.each([
    ["<think>A dog?</think>\n\nA cat.", "A cat."],
    ["A dog?\n</think>\nA cat.", "A cat."],
    ["◁think▷A dog?◁/think▷A cat.", "A cat."],
    [
      [
        { type: "thinking", thinking: [] },
        { type: "text", text: "A cat." },
      ],
      "A cat.",
    ],
    ['visible_fact: the code reads "</think>"', 'visible_fact: the code reads "</think>"'],
    ["```\nline 1\n</think>\nline 3\n```", "```\nline 1\n</think>\nline 3\n```"],
    ["It shows <think>hi</think> twice.", "It shows <think>hi</think> twice."],
  ])("the answer in %j is %j", async (content, text) => {
    expect((await askOnce(() => completion(content))).reply.text).toBe(text);
  });

  test.each([
    ["chat-completions", "messages", () => completion("A cat."), { content: "A cat." }],
    [
      "responses",
      "input",
      () => modelResponse([outputMessage("A cat.")]),
      outputMessage("A cat.", { id: undefined }),
    ],
  ])("a %s follow-up resends the chat, images first", async (protocol, field, answer, earlier) => {
    const server = await serve(answer, { protocol });
    const { ask } = await routeOver({ understand: [server.entry] });
    const second = await ask({ prompt: "Colour?", conversation: (await ask()).conversation });
    expect(server.requests[1].json[field]).toEqual([
      server.requests[0].json[field][0],
      { role: "assistant", ...earlier },
      { role: "user", content: "Colour?" },
    ]);
    expect(second.conversation.turns).toHaveLength(2);
  });
});

describe("a list of routes", () => {
  const cut = (reason) =>
    modelResponse([outputMessage("A c")], { status: "incomplete", incomplete_details: { reason } });
  const failed = (code) => modelResponse([], { status: "failed", error: { code, message: "No" } });
  const ending = (finish_reason) => completion("A c", { finish_reason });
  const refusal = outputMessage("", { content: [{ type: "refusal", refusal: "No." }] });

  async function thenBackup(reply) {
    const protocol = reply.object === "response" ? "responses" : "chat-completions";
    const first = await serve(typeof reply === "function" ? reply : () => reply, { protocol });
    const backup = await serve(() => completion("A cat."));
    const { ask, heard } = await routeOver({
      understand: [first.entry],
      fallbacks: [backup.entry],
    });
    return { reply: await ask(), first, backup, ...heard };
  }

  test.each([
    ["a dropped connection", (_, response) => void response.destroy(), "ROUTE_UNAVAILABLE"],
    ["an empty balance", failure(402, "Insufficient Balance"), "QUOTA_EXHAUSTED"],
    ["a spent quota", failure(429, "Check your plan", "insufficient_quota"), "QUOTA_EXHAUSTED"],
    ["a rate limit", failure(429, "Rate Limit Reached"), "RATE_LIMITED"],
    ["a long outage", failure(503, "Down", null, { "retry-after": "60" }), "ROUTE_UNAVAILABLE"],
    ["a firewall", [403, "<title>Attention Required</title>"], "ROUTE_BLOCKED"],
    ["a web page", [200, "<h1>Hotel Wi-Fi</h1>"], "ROUTE_UNAVAILABLE"],
    ["a lack of resources", ending("insufficient_system_resource"), "ROUTE_UNAVAILABLE"],
    ["a failed response", failed("server_error"), "ROUTE_UNAVAILABLE"],
    ["a limited response", failed("rate_limit_exceeded"), "RATE_LIMITED"],
  ])("moves on after %s, without asking twice", async (_, answer, error) => {
    const { reply, first, backup, attempts } = await thenBackup(answer);
    expect(reply).toMatchObject({ route: backup.name, warnings: [{ code: "ROUTE_FALLBACK" }] });
    expect(attempts).toMatchObject([
      { route: first.name, error },
      { route: backup.name, usage },
    ]);
    expect(first.requests).toHaveLength(1);
  });

  test.each([
    ["a refusal", completion(null, { refusal: "No." }), "ANSWER_REFUSED"],
    ["a filtered answer", ending("content_filter"), "ANSWER_REFUSED"],
    ["DeepSeek's filter", failure(400, "Content Exists Risk"), "ANSWER_REFUSED"],
    ["a filter behind a 500", failure(500, "Blocked", "content_filter"), "ANSWER_REFUSED"],
    ["a refusal item", modelResponse([refusal]), "ANSWER_REFUSED"],
    ["a filtered response", cut("content_filter"), "ANSWER_REFUSED"],
    ["a refused image", failed("image_content_policy_violation"), "ANSWER_REFUSED"],
    ["a truncated answer", ending("length"), "ANSWER_INCOMPLETE"],
    ["a truncated response", cut("max_output_tokens"), "ANSWER_INCOMPLETE"],
    ["thinking that never ends", completion("<think>A dog, or"), "ANSWER_INCOMPLETE"],
    ["thinking alone", completion("", { reasoning_content: "A dog" }), "ANSWER_INCOMPLETE"],
    ["a wrong key", failure(401, "Authentication Fails"), "ROUTE_KEY_REJECTED"],
    ["a wrong model", failure(404, "No such model", "model_not_found"), "ROUTE_REQUEST_REJECTED"],
    ["wrong parameters", failure(422, "Invalid Parameters"), "ROUTE_REQUEST_REJECTED"],
    ["a long chat", failure(400, "Too long", "context_length_exceeded"), "PROMPT_TOO_LONG"],
  ])("stops at %s", async (_, answer, code) => {
    const { reply, backup } = await thenBackup(answer);
    expect(reply).toMatchObject({ code, manual_action: expect.not.stringContaining("window") });
    expect(backup.requests).toEqual([]);
  });

  test.each([
    ["a server error", failure(500, "Server Error")],
    ["an overloaded proxy", [503, "<h1>Busy</h1>"]],
    ["an error inside a 200", { error: { code: 502, message: "Upstream" } }],
  ])("%s is tried three times, and then left for the next route", async (_, answer) => {
    const { reply, first, backup, sends } = await thenBackup(answer);
    expect([reply.route, first.requests.length, sends]).toEqual([backup.name, 3, 4]);
  });

  test("a 5xx that passes costs no fallback", async () => {
    const answers = [failure(503, "Busy"), completion("A cat.")];
    const { reply, backup } = await thenBackup(() => answers.shift());
    expect([reply.text, reply.warnings, backup.requests]).toEqual(["A cat.", [], []]);
  });

  test("the tokens of a truncated answer are counted", async () => {
    expect((await askOnce(() => ending("length"))).attempts).toMatchObject([{ usage }]);
  });

  test("the purpose's own list goes in order, then the fallbacks, each once", async () => {
    const [general, a, b] = await Promise.all(
      [1, 2, 3].map(() => serve(() => failure(503, "Busy"))),
    );
    const last = await serve(() => failure(429, "Slow down", null, { "retry-after": "30" }));
    const routes = {
      understand: [general.entry],
      locate: [a.entry, "browser", b.entry],
      fallbacks: [a.entry, last.entry],
    };
    const locate = await routeOver(routes, { purpose: "locate" });
    expect(await locate.ask()).toMatchObject({
      code: "RATE_LIMITED",
      retry_at: expect.any(String),
    });
    const tried = ({ heard }) => heard.attempts.map(({ route }) => route);
    expect(tried(locate)).toEqual([a.name, "browser", b.name, last.name]);
    expect(locate.route.limits).toMatchObject({ images: 30, promptLength: 40_000 });

    const extract = await routeOver(routes, { purpose: "extract" });
    await extract.ask();
    expect(tried(extract)).toEqual([general.name, a.name, last.name]);
  });

  test("a route that stalls, even mid-reply, leaves time for the next", async () => {
    const stalled = await serve((_, response) => void response.writeHead(200).write("\n"));
    const backup = await serve(() => completion("A cat."));
    const routes = { understand: [stalled.entry, backup.entry] };
    const { ask, heard } = await routeOver(routes, { timeouts: { turn_s: 3 } });
    expect((await ask()).route).toBe(backup.name);
    expect(heard.attempts[0].error).toBe("RESPONSE_FINAL_TEXT_TIMEOUT");
  });

  test("cancelling hangs up and asks nobody else", async () => {
    const controller = new AbortController();
    const hungUp = vi.fn();
    const first = await serve((_, response) => {
      response.on("close", hungUp);
      controller.abort();
    });
    const backup = await serve(never);
    const { ask } = await routeOver({ understand: [first.entry, backup.entry] });
    await ask({}, controller.signal);
    await expect.poll(() => hungUp.mock.calls, { timeout: 20_000 }).toHaveLength(1);
    expect(backup.requests).toEqual([]);
  });

  test("questions run at once up to the route's concurrency", async () => {
    const waiting = [];
    const server = await serve(() => new Promise((done) => waiting.push(done)), { concurrency: 2 });
    const { ask } = await routeOver({ understand: [server.entry] });
    const phases = [];
    const replies = Promise.all(
      [1, 2, 3].map(() => ask({ onPhase: (p) => phases.push(phaseText(p)) })),
    );
    await expect.poll(() => [waiting.length, phases.length], { timeout: 20_000 }).toEqual([2, 3]);
    expect(phases[2]).toBe("queued (1 ahead)");
    for (const done of waiting) done(completion("A cat."));
    await expect.poll(() => waiting.length, { timeout: 20_000 }).toBe(3);
    waiting[2](completion("A cat."));
    expect((await replies).map(({ text }) => text)).toEqual(["A cat.", "A cat.", "A cat."]);
  });

  test("a follow-up goes only to the route that holds the chat", async () => {
    const other = await serve(never);
    const holder = await serve(({ json }) =>
      json.messages.length > 1 ? failure(503, "Busy") : completion("A cat."),
    );
    const { conversation } = await (await routeOver({ understand: [holder.entry] })).ask();
    const follow = async (routes, chat) =>
      (await (await routeOver(routes)).ask({ conversation: chat })).code;

    const routes = { understand: [other.entry], locate: [holder.entry], fallbacks: [other.entry] };
    expect(await follow(routes, conversation)).toBe("ROUTE_UNAVAILABLE");
    expect(await follow({}, conversation)).toBe("FOLLOWUP_SESSION_NOT_AVAILABLE");
    const chat = { id: "a", last_message_id: 2, first_prompt: "", image_count: 1, last_answer: "" };
    expect(await follow(routes, { kind: "browser", chat })).toBe("BROWSER_NOT_RUNNING");
    expect(other.requests).toEqual([]);
  });
});

describe("the order of a box", () => {
  const prompts = { prompt: "x first", yxyxPrompt: "y first" };
  const askedOf = ({ requests }) => requests[0].json.messages[0].content.at(-1).text;

  test.each([
    [{ model: "qwen3-vl-plus" }, "xyxy", "x first"],
    [{ model: "google/Gemini-2.5-flash" }, "yxyx", "y first"],
    [{ model: "gemini-2.5-flash", box_order: "xyxy" }, "xyxy", "x first"],
    [{ model: "house-model", box_order: "yxyx" }, "yxyx", "y first"],
  ])("%j is asked and read as %s", async (fields, boxOrder, asked) => {
    const server = await serve(() => completion("A cat."), fields);
    const { route, ask } = await routeOver({ understand: [server.entry] });
    expect([route.boxOrder, (await ask(prompts)).boxOrder]).toEqual([boxOrder, boxOrder]);
    expect(askedOf(server)).toBe(asked);
  });

  test("a fallback is asked and read in its own order, and so is a follow-up to it", async () => {
    const first = await serve(() => failure(429, "Slow down"));
    const backup = await serve(() => completion("A cat."), { model: "gemini-2.5-flash" });
    const { ask } = await routeOver({ understand: [first.entry], fallbacks: [backup.entry] });
    const { boxOrder, conversation } = await ask(prompts);
    expect([askedOf(first), askedOf(backup), boxOrder]).toEqual(["x first", "y first", "yxyx"]);
    expect((await ask({ ...prompts, conversation })).boxOrder).toBe("yxyx");
  });
});

describe("keys", () => {
  test("each route gets its own key or none, and nothing from OPENAI_* variables", async () => {
    vi.stubEnv("SEER_KEY", key);
    for (const name of ["API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"]) {
      vi.stubEnv(`OPENAI_${name}`, "ambient");
    }
    vi.stubEnv("OPENAI_CUSTOM_HEADERS", "X-Team: ambient\nAuthorization: Bearer ambient");
    const keys = [{ api_key_env: "SEER_KEY" }, { api_key_env: "UNSET", api_key_file: "key" }, {}];
    const servers = await Promise.all(
      keys.map((named) => serve(() => failure(503, "Busy"), named)),
    );
    const { ask, dataDir } = await routeOver({ understand: servers.map(({ entry }) => entry) });
    writeFileSync(join(dataDir, "key"), "\uFEFFfrom-the-file\r\n");
    await ask();
    const headers = servers.map(({ requests }) => requests[0].headers);
    const sent = headers.map(({ authorization }) => authorization);
    expect(sent).toEqual([`Bearer ${key}`, "Bearer from-the-file", undefined]);
    expect(JSON.stringify(headers)).not.toContain("ambient");
  });

  test("without its key a route sends nothing, and names the variable", async () => {
    const { reply, server, sends } = await askOnce(never, { api_key_env: "SEER_KEY" });
    expect(reply).toMatchObject({
      code: "ROUTE_KEY_MISSING",
      message: expect.stringContaining("SEER_KEY"),
    });
    expect([server.requests.length, sends]).toEqual([0, 0]);
  });

  const utf16 = Buffer.from(`\uFEFF${key}\r\n`, "utf16le");
  test.each([
    ["UTF-16, as PowerShell saves it", utf16, { text: "Sent." }],
    ["big-endian UTF-16", Buffer.from(utf16).swap16(), { text: "Sent." }],
    ["unmarked UTF-16", utf16.subarray(2), { message: expect.stringContaining("UTF-16") }],
  ])("a key file in %s", async (_, bytes, outcome) => {
    const { entry } = await serve(
      ({ headers }) => completion(headers.authorization === `Bearer ${key}` ? "Sent." : "Not."),
      { api_key_file: "key" },
    );
    const { ask, dataDir } = await routeOver({ understand: [entry] });
    writeFileSync(join(dataDir, "key"), bytes);
    expect(await ask()).toMatchObject(outcome);
  });

  test("a route's headers are sent, and a secret among them is not shown", async () => {
    const headers = { "Api-Key": key, "User-Agent": "team/1" };
    const { reply, server } = await askOnce(() => failure(401, `No such key: ${key}`), { headers });
    expect(server.requests[0].headers).toMatchObject({ "api-key": key, "user-agent": "team/1" });
    expect(reply.message).toContain("No such key: [removed]");
  });

  test("a redirect is not followed", async () => {
    const elsewhere = await serve(never);
    const { reply } = await askOnce(() => [307, "", { location: elsewhere.origin }]);
    expect(reply.code).toBe("ROUTE_REQUEST_REJECTED");
    expect(elsewhere.requests).toEqual([]);
  });

  test.each(
    [
      failure(401, `Incorrect API key provided: ${key}.`),
      failure(401, "Your api key: ****c3d4 is invalid"),
      failure(400, `Bad header (Bearer ${key.slice(0, 14)}…) near ${imageUrl}`),
      completion(`Your key is ${key}`),
    ].map((body) => [body]),
  )("an echoed key or image is removed: %#", async (body) => {
    vi.stubEnv("SEER_KEY", key);
    const told = JSON.stringify((await askOnce(() => body, { api_key_env: "SEER_KEY" })).reply);
    expect(told).toContain("[removed]");
    expect(told).not.toMatch(/4f9a|c3d4|base64/);
  });

  test.each([
    [{ api_key_env: key }, "api_key_env"],
    [{ api_key: key }, "api_key"],
    [{ base_url: `https://me:${key}@host.test/v1` }, "base_url"],
    [{ headers: { "X-Key": `${key}\r\nHost: other` } }, "headers"],
    [{ proxy: `me:${key}@host.test` }, "proxy"],
    [{ protocol: "soap" }, "protocol"],
    [{ model: undefined }, "model"],
  ])("a wrong entry is named without its value: %#", async (fields, name) => {
    const entry = { model: "seer", base_url: "https://host.test/v1", ...fields };
    const { message } = await routeOver({ understand: [entry] }).catch(toFailure);
    expect(message).toMatch(new RegExp(`routes.understand\\[0\\].*${name}`));
    expect(message).not.toContain(key);
  });
});
