import { mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { findOwn, userData } from "../../bridge/install/own-files.ts";
import { readAccount, writeAccount } from "../../bridge/store/account.ts";
import { scriptedEngine } from "../scripted-engine.ts";

const digest = "ab".repeat(32);
const theirs = {
  "runs/exp1.json": `{"loss":0.1,"input":"${digest}"}`,
  "runs/exp2.json": '{"schema_version":1,"run_id":"exp2"}',
  "runs/exp2.json.1": "{",
  "cache/state.json": "{}",
  [`cache/${digest}.json`]: `{"etag":"${digest}"}`,
  "sessions/last.json": "not JSON",
  "notes/todo.json": `{"sha256":"${digest}"}`,
  "files/report/a.png": "",
  "account/state.json": '{"plan":"free"}',
  "damaged/runs-exp0.json": digest,
  pages: "a file, where we would have a folder",
};

test("nothing reads, moves or deletes the files of others in the data folder", async () => {
  const { call, dataDir } = scriptedEngine(() => "");
  for (const [name, text] of Object.entries(theirs)) {
    const path = join(dataDir, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    utimesSync(path, 0, 0);
  }
  for (const request of [
    { action: "memory", operation: "search", options: { query: "loss" } },
    { action: "memory", operation: "forget", inputs: [digest] },
    { action: "sessions" },
    { action: "sessions", operation: "purge" },
  ]) {
    const { error, warnings = [] } = await call(request);
    expect([error, ...warnings]).toEqual([undefined]);
  }
  expect((await call({ action: "result", job_id: "exp1" })).error.code).toBe("JOB_NOT_FOUND");
  await expect(writeAccount(dataDir, await readAccount(dataDir))).rejects.toThrow(
    /another program/,
  );
  for (const { remove } of await findOwn(dataDir, userData)) await remove();

  const now = Object.keys(theirs).map((name) => [name, readFileSync(join(dataDir, name), "utf8")]);
  expect(Object.fromEntries(now)).toEqual(theirs);
});
