import { mkdirSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { VisionError } from "../../shared/errors.ts";
import { exampleImage } from "../e2e/rig.ts";
import { scriptedEngine } from "../scripted-engine.ts";

const question = { inputs: [exampleImage], objective: "What is shown?", rounds: "1" };
const fact = 'answer: a form\nvisible_fact: the title is "Checkout"';

function heldEngine() {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const signals = [];
  const engine = scriptedEngine((_question, _index, signal) => {
    signals.push(signal);
    return Promise.race([
      released,
      new Promise((_, reject) => signal.addEventListener("abort", reject)),
    ]);
  });
  return { ...engine, signals, release: () => release(fact) };
}

test("a request is understood as hosts really send it", async () => {
  const { call } = scriptedEngine(() => fact);
  const sloppy = {
    action: null,
    inputs: exampleImage,
    objective: "What?",
    rounds: 1,
    stage: "",
    session: null,
    options: '{"annotate":"false"}',
    wait_s: "30",
    wait_for_previous: true,
  };
  expect(await call(sloppy)).toMatchObject({ status: "completed", sends: 1 });
  expect(await call({ ...question, inputs: JSON.stringify([exampleImage]) })).toMatchObject({
    status: "completed",
  });
});

test.each([
  [{ action: "see" }, "action"],
  [{ inputs: [exampleImage] }, "objective"],
  [{ ...question, rounds: 7 }, "rounds"],
  [{ ...question, wait_s: -1 }, "wait_s"],
  [{ ...question, options: { zoom: 2 } }, "option zoom. analyze takes"],
  [{ ...question, options: '{"zoom":2}' }, "option zoom. analyze takes"],
  [{ ...question, options: { scenario: "ocr" } }, "option scenario. Put it beside"],
  [{ ...question, annotate: true }, "annotate: put it inside"],
  [{ action: "sessions", operation: "purge", options: { days: 7 } }, "option days"],
  [{ action: "result" }, "job_id"],
  [{ action: "result", cursor: "../x" }, "cursor"],
])("the bad request %j names %s", async (request, field) => {
  const { error } = await scriptedEngine(() => fact).call(request);
  expect(error).toMatchObject({ code: "INVALID_REQUEST", message: expect.stringContaining(field) });
});

test("identical calls in flight share one job, which stops with its last caller", async () => {
  const { call, signals } = heldEngine();
  const first = await call({ ...question, wait_s: 0 });
  const second = await call({ ...question, wait_s: 0 });
  expect(second.job_id).toBe(first.job_id);
  await vi.waitFor(() => expect(signals).toHaveLength(1), 20_000);

  const cancel = { action: "result", operation: "cancel", job_id: first.job_id };
  await call(cancel);
  expect(signals[0].aborted).toBe(false);
  await call(cancel);
  expect((await call({ action: "result", job_id: first.job_id })).error.code).toBe("JOB_CANCELLED");
});

test("a cancel that comes after the handle was returned leaves the job running", async () => {
  const { call, release } = heldEngine();
  const controller = new AbortController();
  const { job_id } = await call({ ...question, wait_s: 0 }, { signal: controller.signal });
  controller.abort();
  release();
  expect((await call({ action: "result", job_id })).answer).toBe("a form");
  expect((await call({ action: "result", job_id: "run_0" })).error.code).toBe("JOB_NOT_FOUND");
});

test("a result is cached for an hour, and a failure not at all", async () => {
  const { call, asked } = scriptedEngine((_question, index) => {
    if (index === 0) throw new VisionError("SITE_BUSY", "busy");
    return fact;
  });
  expect((await call(question)).error.code).toBe("SITE_BUSY");
  expect(await call(question)).toMatchObject({ sends: 1 });
  expect(await call({ ...question, detail: "full" })).toMatchObject({
    cached: true,
    sends: 0,
    rounds: [{ final_text: fact }],
  });
  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 61 * 60_000);
  expect((await call(question)).sends).toBe(1);
  clock.mockRestore();
  expect(asked).toHaveLength(3);
});

test("a long result is read whole through its cursors, cached or not", async () => {
  const text = Array.from(
    { length: 300 },
    (_, n) => `visible_fact: row ${n} reads "第${n}行"`,
  ).join("\n");
  const { call } = scriptedEngine(() => text);
  for (const cached of [false, true]) {
    const pages = [await call(question)];
    while (pages.at(-1).next_cursor)
      pages.push(await call({ action: "result", cursor: pages.at(-1).next_cursor }));
    expect(pages[0]).toMatchObject({ status: "completed", sends: cached ? 0 : 1 });
    expect(
      Math.max(...pages.map((page) => Buffer.byteLength(JSON.stringify(page)))),
    ).toBeLessThanOrEqual(8000);
    expect(pages.map((page) => page.final_text ?? "").join("")).toBe(text);
    expect(pages.length).toBeGreaterThan(1);
  }
});

test("a damaged record is set aside and reported, and an old one expires", async () => {
  const { call, dataDir } = scriptedEngine(() => fact);
  const runs = join(dataDir, "runs");
  mkdirSync(runs, { recursive: true });
  writeFileSync(join(runs, "run_00000000000000cc.json"), '{"schema_version":1,"run');
  writeFileSync(join(runs, "run_00000000000000aa.json"), "{}");
  writeFileSync(join(runs, "not ours.json"), "{}");
  for (const old of ["run_00000000000000aa.json", "not ours.json"])
    utimesSync(join(runs, old), 0, Date.now() / 1000 - 31 * 86_400);

  expect((await call({ action: "result", job_id: "run_00000000000000cc" })).error.code).toBe(
    "JOB_NOT_FOUND",
  );
  expect(readdirSync(runs)).toEqual(["not ours.json"]);
  expect((await call({ action: "health" })).damaged_records).toEqual([
    expect.stringContaining("run_00000000000000cc"),
  ]);
});

test("each action's help has an example that the action accepts", async () => {
  const { call } = scriptedEngine(() => fact);
  for (const { name } of (await call({ action: "help" })).actions) {
    const help = await call({ action: "help", operation: name });
    expect(help.next_cursor).toBeUndefined();
    expect((await call(help.example)).error?.code).not.toBe("INVALID_REQUEST");
  }
});
