import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { exampleImage } from "../e2e/rig.ts";
import { page } from "../rounds/pictures.ts";
import { configured, serve } from "./configured.ts";
import { completion, failure } from "./loopback.ts";

const key = "sk-4f9a1c7e2b8d6035a1b2c3d4";

test("rounds run at once and follow-up works, with no key, thinking or image in any record", async () => {
  const limited = await serve(() => failure(429, `Rate limit reached for ${key}`), {
    api_key_file: "key",
  });
  const bothAsked = [];
  const model = await serve(async () => {
    // Neither round is answered until the other has been asked.
    if (bothAsked.length === 0) await new Promise((release) => bothAsked.push(release));
    bothAsked[0]();
    return completion('<think>musing</think>visible_fact: the heading reads "Sale"', {
      reasoning_content: "musing",
    });
  });
  const { call, cwd, dataDir } = configured({
    routes: { understand: [limited.entry, model.entry] },
  });
  writeFileSync(join(dataDir, "key"), key);
  await page(cwd, "a.png");

  const result = await call({ inputs: "a.png", objective: "What does it say?", detail: "full" });
  expect(result).toMatchObject({
    route: model.name,
    consensus: { claims: [{ status: "confirmed" }] },
    usage: { input_tokens: 240, output_tokens: 60 },
  });
  expect(result.attempts.filter(({ error }) => error === "RATE_LIMITED")).toHaveLength(2);

  const followup = await call({
    action: "followup",
    session_id: result.session_id,
    question: "And?",
    detail: "full",
  });
  expect(followup.attempts).toMatchObject([{ route: model.name }]);
  expect(model.requests[2].json.messages[0]).toEqual(model.requests[0].json.messages[0]);

  const records = readdirSync(dataDir, { recursive: true }).filter((name) =>
    name.endsWith(".json"),
  );
  expect(records.length).toBeGreaterThan(4);
  const stored = records.map((name) => readFileSync(join(dataDir, name), "utf8"));
  expect(stored.join()).not.toMatch(new RegExp(`${key}|musing|base64`));
});

test("health checks an API route's key, and asks for no browser that no list names", async () => {
  const { entry } = await serve(() => completion("hi"), { api_key_file: "key" });
  const { call, dataDir } = configured({ routes: { understand: [entry] } });
  expect((await call({ action: "health" })).checks.at(-1).code).toBe("ROUTE_KEY_MISSING");
  writeFileSync(join(dataDir, "key"), key);
  expect(await call({ action: "health" })).toMatchObject({
    ready: true,
    checks: [{ name: "data_folder" }, { name: "routes" }],
  });
});

test("a gateway's server error inside a 200 moves on to the next route", async () => {
  const gateway = await serve(() => [200, { error: { message: "Internal", code: "502" } }]);
  const model = await serve(() => completion("visible_fact: it is a form"));
  const { call } = configured({ routes: { understand: [gateway.entry, model.entry] } });
  const result = await call({
    detail: "full",
    inputs: exampleImage,
    objective: "What is it?",
    rounds: 1,
  });
  expect(result.route).toBe(model.name);
});
