import { expect, test } from "vitest";
import { readAccount } from "../../bridge/store/account.ts";
import { useRig } from "./use-rig.ts";

const rig = useRig();
const inAnHour = () => Math.round(Date.now() / 1000) + 3600;
const iso = (seconds) => new Date(seconds * 1000).toISOString();
const sent = () => rig.site.received.completions;
const never = new Promise(() => {});

test("five clients each get their own answer, one generation at a time", async () => {
  await rig.site.set({ answer: ({ prompt }) => ({ text: /client \d/.exec(prompt)[0], ms: 100 }) });
  const clients = await Promise.all([0, 1, 2, 3, 4].map(() => rig.newClient()));
  const results = await Promise.all(
    clients.map(({ call }, n) => call(rig.question({ objective: `I am client ${n}` }))),
  );
  expect(results.map(({ final_text }) => final_text)).toEqual(clients.map((_, n) => `client ${n}`));
  expect(rig.site.received.maxConcurrent).toBe(1);
  expect(sent()).toHaveLength(5);
  await Promise.all(clients.map(({ client }) => client.close()));
});

test("a slow job gives a handle and progress, and any process reads its result", async () => {
  let release;
  await rig.site.set({
    answer: () => ({ text: "slow answer", hold: new Promise((resolve) => (release = resolve)) }),
  });
  const phases = [];
  const handle = await rig.ask({ wait_s: 0 });
  expect(handle).toMatchObject({
    status: "running",
    phase: expect.any(String),
    next: expect.any(String),
  });
  const waiting = rig.call(
    { action: "result", job_id: handle.job_id },
    { onprogress: ({ message }) => phases.push(message) },
  );
  await expect.poll(() => phases.join(), { timeout: 20_000 }).toContain("waiting for the answer");
  await expect.poll(() => release).toBeDefined();
  release();
  expect((await waiting).final_text).toBe("slow answer");
  const elsewhere = await rig.cli("result", JSON.stringify({ job_id: handle.job_id }));
  expect(elsewhere.json.final_text).toBe("slow answer");
});

test.each(["the call", "the handle", "the process"])(
  "cancelling %s stops the generation",
  async (what) => {
    await rig.site.set({
      answer: ({ index }) => (index === 0 ? { text: "half done", hold: never } : "next"),
    });
    const { call, client } = await rig.newClient();
    const controller = new AbortController();
    const asked = call(rig.question({ wait_s: what === "the call" ? 50 : 0 }), {
      signal: controller.signal,
    }).catch(() => {});
    await expect.poll(() => sent().length, { timeout: 20_000 }).toBe(1);
    if (what === "the call") controller.abort();
    if (what === "the handle")
      await call({ action: "result", operation: "cancel", job_id: (await asked).job_id });
    if (what === "the process") await client.close();

    expect(await rig.ask()).toMatchObject({ final_text: "next", sends: 1 });
    expect(rig.site.received).toMatchObject({ stops: 1, maxConcurrent: 1 });
    await client.close();
  },
);

test("sends keep the pace, and stop at the day's budget", async () => {
  rig.configure({ pace: { burst: 1, per_minute: 60, per_day: 100_000 } });
  await rig.ask();
  const { sends_today } = await rig.ask({ detail: "full" });
  expect(sent()[1].startedAt - sent()[0].startedAt).toBeGreaterThan(700);

  rig.configure({ pace: { per_day: sends_today } });
  const { error } = await rig.ask();
  expect(error.code).toBe("DAILY_BUDGET_REACHED");
  expect(Date.parse(error.retry_at)).toBeGreaterThan(Date.now());
  expect(sent()).toHaveLength(2);
});

test("a mute fails queued and new jobs with no send, until Resume", async () => {
  const muteUntil = inAnHour();
  await rig.site.set({
    answer: ({ index }) => (index === 0 ? { error: "muted", muteUntil } : "back"),
  });
  const results = await Promise.all([1, 2, 3].map((n) => rig.ask({ objective: `Question ${n}` })));
  for (const { error } of [...results, await rig.ask()]) {
    expect(error).toMatchObject({ code: "ACCOUNT_MUTED", retry_at: iso(muteUntil) });
  }
  expect(sent()).toHaveLength(1);
  expect((await rig.call({ action: "health" })).checks.at(-1)).toMatchObject({
    ok: false,
    code: "ACCOUNT_MUTED",
  });

  expect((await rig.cli("resume")).code).toBe(0);
  expect((await rig.ask()).final_text).toBe("back");
});

test("a mute outlives a restart onto a page with no banner", async () => {
  // With the endpoints moved, no status reply is seen that could say the mute is over.
  await rig.site.set({ muteBanner: true, transport: "unseen" });
  expect((await rig.ask()).error.code).toBe("ACCOUNT_MUTED");
  await rig.closeBrowser();
  await rig.site.set({ muteBanner: false });
  await rig.openBrowser();
  expect((await rig.ask()).error.code).toBe("ACCOUNT_MUTED");
  expect(sent()).toHaveLength(0);
  await rig.cli("resume");
});

test("the page's own status begins and ends a quota stop", async () => {
  const exhaustedUntil = inAnHour();
  const isReady = async () => (await rig.call({ action: "health" })).ready;
  await rig.site.set({ status: { exhaustedUntil } });
  await expect.poll(isReady).toBe(false);
  expect((await rig.ask()).error).toMatchObject({
    code: "QUOTA_EXHAUSTED",
    retry_at: iso(exhaustedUntil),
    sends: 0,
  });

  await rig.site.set({ status: {} });
  await expect.poll(isReady).toBe(true);
  expect((await rig.ask()).status).toBe("completed");
});

test.each([
  ["QUOTA_EXHAUSTED", { answer: () => ({ hint: "usage_quota_exceeded" }) }],
  ["ACCOUNT_MUTED", { upload: "muted" }],
])("%s in mid-turn stops the next job before it touches the site", async (code, scenario) => {
  await rig.site.set(scenario);
  expect((await rig.ask()).error).toMatchObject({ code, retry_at: expect.any(String) });
  const uploads = rig.site.received.uploads.length;
  expect((await rig.ask()).error).toMatchObject({ code, sends: 0 });
  expect(rig.site.received.uploads).toHaveLength(uploads);
  await rig.cli("resume");
});

test("a failed upload keeps the pace as a send does", async () => {
  rig.configure({ pace: { burst: 1, per_minute: 60, per_day: 100_000 } });
  await rig.site.set({ upload: "failed" });
  for (const _ of [1, 2, 3]) expect((await rig.ask()).error.code).toBe("UPLOAD_FAILED");
  const [first, , third] = rig.site.received.uploads;
  expect(third.readyAt - first.readyAt).toBeGreaterThan(1800);
});

test("a rate limit that lasts fails the jobs behind it, and uses up the burst", async () => {
  rig.configure({ pace: { burst: 50, per_minute: 60, per_day: 100_000 } });
  await rig.site.set({
    answer: ({ index }) => (index < 4 ? { hint: "rate_limit_reached" } : "ok"),
  });
  const results = await Promise.all([1, 2, 3].map((n) => rig.ask({ objective: `Question ${n}` })));
  expect(results.map(({ error }) => error.code)).toEqual(Array(3).fill("RATE_LIMITED"));
  await rig.ask();
  expect(sent()).toHaveLength(5);
  expect(sent()[4].startedAt - sent()[3].startedAt).toBeGreaterThan(800);
});

test("a job that meets a firewall sends none of its later messages", async () => {
  await rig.site.set({ answer: ({ index }) => (index === 1 ? { firewall: 429 } : "unknown: it") });
  const inputs = Array(31).fill(rig.question().inputs[0]);
  expect(await rig.ask({ inputs, rounds: 2 })).toMatchObject({ status: "completed", sends: 2 });
});

test("a mute in the reply to the user's own message stops the account", async () => {
  await rig.site.set({ answer: () => ({ error: "muted", muteUntil: inAnHour() }) });
  await rig.site.act({ type: "type", text: "Hello" });
  await rig.site.act({ type: "send" });
  const stop = () => readAccount(rig.dataDir).then((account) => account.stop?.code);
  await expect.poll(stop).toBe("ACCOUNT_MUTED");
  await rig.cli("resume");
});

test("nothing is sent while the user's own answer is coming in", async () => {
  await rig.site.set({ answer: ({ index }) => ({ text: "words", ms: index === 0 ? 3000 : 0 }) });
  await rig.site.act({ type: "type", text: "My own question" });
  await rig.site.act({ type: "send" });
  await expect.poll(() => sent().length).toBe(1);
  expect(await rig.ask()).toMatchObject({ final_text: "words", sends: 1 });
  expect(sent()[1].startedAt).toBeGreaterThan(sent()[0].endedAt);
});
