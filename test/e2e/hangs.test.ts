import { afterEach, expect, test } from "vitest";
import { useRig } from "./use-rig.ts";
import { closeOtherTabs, siteTabs, userIn } from "./user.ts";

const rig = useRig();
afterEach(() => closeOtherTabs(rig));

const soon = (read) => expect.poll(read, { timeout: 30_000, interval: 25 });
const sent = () => rig.site.received.completions;
/** A job that hangs comes back as a handle. */
const ask = () => rig.ask({ wait_s: 45 });

test("a resumed stream that the page aborts at its last piece is read from the stream", async () => {
  const text = "one two three four five six seven eight";
  await rig.site.set({ rows: "none", answer: () => ({ text, drop: "resume", ms: 200 }) });
  for (const _ of [1, 2, 3]) expect(await ask()).toMatchObject({ final_text: text });
});

test("a page that goes idle with no stream and no answer ends the wait", async () => {
  await rig.site.set({ transport: "unseen", rows: "none" });
  expect((await ask()).error).toMatchObject({ code: "RESPONSE_FINAL_TEXT_TIMEOUT", sends: 1 });
});

test("a frozen work tab is replaced, and closed if it holds nothing of the user's", async () => {
  await rig.ask();
  const user = await userIn(rig);
  await soon(() => user.state()).toMatchObject({ phase: "idle" });
  await user.freeze();
  expect((await ask()).status).toBe("completed");
  await soon(async () => (await siteTabs(rig)).map(({ id }) => id === user.id)).toEqual([false]);

  const next = await userIn(rig);
  await next.type("mine");
  await next.freeze();
  expect((await ask()).status).toBe("completed");
  await next.wake();
  expect((await next.state()).draft).toBe("mine");
});

test("a tab that freezes in mid-upload sends nothing when it wakes", async () => {
  await rig.site.set({ upload: (index) => (index === 0 ? "stuck" : "ok") });
  const job = ask();
  await soon(() => rig.site.received.uploads.length).toBe(1);
  const user = await userIn(rig);
  await user.freeze();
  rig.site.received.uploads[0].outcome = "ok";
  await soon(() => rig.site.received.uploads.length).toBe(2);
  await user.wake().catch(() => {});
  expect(await job).toMatchObject({ status: "completed", sends: 1 });
  expect(sent()).toHaveLength(1);
});

test("a tab that freezes in mid-answer fails its job, and not the next", async () => {
  let release;
  const hold = new Promise((resolve) => (release = resolve));
  await rig.site.set({ answer: ({ index }) => (index === 0 ? { text: "late", hold } : "next") });
  const job = ask();
  await soon(sent).toHaveLength(1);
  const user = await userIn(rig);
  await user.freeze();
  expect((await job).error).toMatchObject({ message: expect.stringContaining("sleep"), sends: 1 });
  release();
  expect((await ask()).final_text).toBe("next");
  await user.wake().catch(() => {});
});

test("a job that is cancelled while Send spins is stopped when its answer begins", async () => {
  const late = { text: "never wanted", hold: new Promise(() => {}) };
  const inSeven = () => new Promise((resolve) => setTimeout(resolve, 7000, late));
  await rig.site.set({ answer: ({ index }) => (index === 0 ? inSeven() : "next") });
  const { job_id } = await rig.ask({ wait_s: 0 });
  await soon(sent).toHaveLength(1);
  await rig.call({ action: "result", operation: "cancel", job_id });
  expect(await ask()).toMatchObject({ final_text: "next", sends: 1 });
  expect(rig.site.received).toMatchObject({ stops: 1, maxConcurrent: 1 });
});

test.each([
  ["seen", { modelsMs: 2500 }],
  ["not seen", { modelsMs: 600, transport: "unseen" }],
])("mode radios that come late are waited for, when their request is %s", async (_, scenario) => {
  await rig.site.set({ generation: "G3", ...scenario });
  expect((await ask()).status).toBe("completed");
  expect(sent()).toMatchObject([{ modelType: "vision" }]);
});
