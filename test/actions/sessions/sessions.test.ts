import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { sessions } from "../../../bridge/store/sessions.ts";
import { scriptedEngine } from "../../scripted-engine.ts";
import { button, page, written } from "../../rounds/pictures.ts";

async function withSessions(request = {}) {
  const engine = scriptedEngine(() => `image_candidate: the button ${written(button)}`);
  const inputs = await page(engine.cwd);
  const analyze = () =>
    engine.call({ inputs, objective: "Where is it?", rounds: 2, detail: "full", ...request });
  const { session_id, round_session_ids, task_id } = await analyze();
  const manage = (fields) => engine.call({ action: "sessions", detail: "full", ...fields });
  return { ...engine, analyze, manage, session_id, round_session_ids, task_id };
}

test("each chat is a session, and the newest is listed first", async () => {
  const { manage, round_session_ids, task_id } = await withSessions();
  const listed = (await manage()).sessions;
  expect(listed.map(({ session_id }) => session_id)).toEqual(round_session_ids.toReversed());
  expect(listed[0]).toMatchObject({
    conversation_url: expect.stringMatching(/^https:\/\/chat\.deepseek\.com\/a\/chat\/s\/[\w-]+$/),
    state: "active",
    task_id,
    media_count: 1,
    prompt_fingerprint: listed[1].prompt_fingerprint,
    media_fingerprint: listed[1].media_fingerprint,
  });
});

test("a session is stale when long idle, missing with no address, and closed on request", async () => {
  const { manage, dataDir, session_id } = await withSessions({ rounds: 1 });
  const stateAfter = async (operation) => (await manage({ operation, session_id })).session.state;
  const session = await sessions.get(dataDir, session_id);
  session.last_used_at = new Date(Date.now() - 4 * 24 * 3600e3).toISOString();
  await sessions.put(dataDir, session_id, session);
  expect(await stateAfter("describe")).toBe("stale");
  session.conversation.chat.id = null;
  await sessions.put(dataDir, session_id, session);
  expect(await stateAfter("describe")).toBe("missing");
  expect([await stateAfter("close"), await stateAfter("describe")]).toEqual(["closed", "closed"]);
});

test("purge removes all that was asked and answered, says so, and leaves the settings", async () => {
  const { manage, analyze, dataDir } = await withSessions({ options: { annotate: true } });
  writeFileSync(join(dataDir, "config.json"), "{}");
  const { removed } = await manage({ operation: "purge" });
  expect(removed).toMatchObject({ sessions: 2, runs: 1, cache_entries: 1, run_folders: 1 });
  const left = readdirSync(dataDir, { recursive: true }).filter((name) =>
    /\.(json|png)$/.test(name),
  );
  expect(left).toEqual(["config.json"]);
  expect((await analyze()).cached).toBe(false);
});

test("purge leaves files that are not ours in a data folder that is shared", async () => {
  const { manage, dataDir } = await withSessions();
  writeFileSync(join(dataDir, "runs", "marathon.json"), "{}");
  await manage({ operation: "purge" });
  expect(readdirSync(join(dataDir, "runs"))).toEqual(["marathon.json"]);
});

test("purge with any field that could narrow it removes nothing", async () => {
  const { manage, session_id } = await withSessions();
  for (const fields of [
    { session_id },
    { session_id: "" },
    { session: session_id },
    { inputs: ["page.png"] },
    { older_than_days: 7 },
    { options: { dry_run: true } },
  ]) {
    expect((await manage({ operation: "purge", ...fields })).error.code).toBe("INVALID_REQUEST");
  }
  expect((await manage()).sessions).toHaveLength(2);
});

test("a purge names the job that will be recorded after it", async () => {
  let answer;
  const answered = new Promise((resolve) => (answer = resolve));
  const { call, cwd } = scriptedEngine(() => answered);
  const { job_id } = await call({ inputs: await page(cwd), objective: "What is it?", wait_s: 0 });
  expect((await call({ action: "sessions", operation: "purge" })).warnings).toMatchObject([
    { code: "JOBS_STILL_RUNNING", message: expect.stringContaining(job_id) },
  ]);
  answer("visible_fact: a button");
  await call({ action: "result", job_id });
});

test("a damaged session is set aside and the others are listed", async () => {
  const { manage, dataDir, session_id } = await withSessions();
  writeFileSync(join(dataDir, "sessions", `${session_id}.json`), '{"schema_version":1,"sess');
  expect(await manage()).toMatchObject({
    sessions: [{}],
    warnings: [{ code: "RECORDS_NOT_READ" }],
  });
  expect(readdirSync(join(dataDir, "damaged"))).toHaveLength(1);
});

function startWriter(...args) {
  const script = join(import.meta.dirname, "session-writer.ts");
  const child = spawn(process.execPath, ["--import", "tsx", script, ...args]);
  onTestFinished(() => void child.kill());
  return child;
}

test("two processes that write sessions at once lose none", async () => {
  const { manage, dataDir, session_id } = await withSessions({ rounds: 1 });
  const writers = [1, 2].map(() => startWriter(dataDir, session_id, "100"));
  await Promise.all(writers.map((child) => once(child, "exit")));
  expect((await manage()).sessions).toHaveLength(201);
});

test("a kill in mid-write loses no session", async () => {
  const { manage, dataDir, session_id } = await withSessions({ rounds: 1 });
  const writer = startWriter(dataDir, session_id, "0");
  await once(writer.stdout, "data");
  // The folder changes as the bytes of the next write arrive.
  const watcher = watch(join(dataDir, "sessions"), () => writer.kill("SIGKILL"));
  await once(writer, "exit");
  watcher.close();
  expect((await manage()).sessions).toHaveLength(2);
  expect(existsSync(join(dataDir, "damaged"))).toBe(false);
});
