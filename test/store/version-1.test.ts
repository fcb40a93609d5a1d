// version-1.json is a data folder that the code of commit 57fc391 wrote, over a scripted model,
// with what that code's own `memory` and `sessions` then gave. Only the paths were changed.
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { readKept } from "../../bridge/image/io/kept.ts";
import { lastBrowser } from "../../bridge/install/browser/find.ts";
import { findOwn, userData } from "../../bridge/install/own-files.ts";
import { readAccount } from "../../bridge/store/account.ts";
import { readConfig } from "../../bridge/store/config.ts";
import { cache } from "../../bridge/store/runs.ts";
import { sessions } from "../../bridge/store/sessions.ts";
import { scriptedEngine } from "../scripted-engine.ts";

const fixture = JSON.parse(readFileSync(new URL("version-1.json", import.meta.url), "utf8"));
const shot = "payment-failed.png";

function upgraded() {
  const engine = scriptedEngine(() => 'visible_fact: the heading reads "Checkout"');
  const home = JSON.stringify(engine.cwd).slice(1, -1);
  copyFileSync(new URL(`../../examples/${shot}`, import.meta.url), join(engine.cwd, shot));
  const stored = (folder) =>
    Object.keys(fixture.files)
      .filter((name) => name.startsWith(`${folder}/`))
      .map((name) => JSON.parse(readFileSync(join(engine.dataDir, name), "utf8")));
  for (const [name, text] of Object.entries(fixture.files)) {
    const path = join(engine.dataDir, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text.replaceAll("<home>", home), name.endsWith(".png") ? "base64" : "utf8");
  }
  return { ...engine, stored, call: (request) => engine.call({ detail: "full", ...request }) };
}

test("the settings, the account, the browser and the cache are read as they were written", async () => {
  const { dataDir } = upgraded();
  expect(await readConfig(dataDir)).toMatchObject(parse(fixture.files["config.json"]));
  expect(await readAccount(dataDir)).toMatchObject({ day: "2027-1-4", sends: 7 });
  expect(await lastBrowser.get(dataDir, "last")).toEqual({ path: "/usr/bin/chromium" });
  expect(await cache.list(dataDir)).toHaveLength(4);
});

test("every result, failure and page is given whole", async () => {
  const { call, stored } = upgraded();
  const runs = stored("runs");
  expect(runs).toHaveLength(6);
  for (const { run_id, result, error } of runs) {
    expect(await call({ action: "result", job_id: run_id })).toMatchObject(result ?? { error });
  }
  const page = await call({ action: "result", cursor: fixture.cursor, detail: "concise" });
  expect(page.grid.at(-1)).toEqual(stored("pages")[0].result.grid.at(-1));
});

test("memory recalls what version 1 did, beside what is asked now", async () => {
  const { call } = upgraded();
  const { run_id } = await call({ inputs: [shot], objective: "What is the heading?" });
  const { records, warnings } = await call({ action: "memory", inputs: [shot] });
  expect(warnings).toEqual([]);
  expect(records.filter(({ id }) => id !== run_id)).toEqual(fixture.recalled);
  expect(records.find(({ id }) => id === run_id).claims).toHaveLength(1);
  expect(
    (await call({ action: "memory", operation: "search", options: { query: "按钮" } })).total,
  ).toBe(1);
});

test("each session is listed, has its images, and can be continued", async () => {
  const { call, dataDir, cwd } = upgraded();
  const listed = (await call({ action: "sessions" })).sessions;
  expect(listed).toMatchObject(fixture.sessions.map(({ state: _byAge, ...session }) => session));
  const all = await sessions.list(dataDir);
  const { origin } = all.find(({ conversation }) => conversation.kind === "api");
  expect(await readKept(origin.media[0], cwd)).toMatchObject({ width: 110, height: 44 });
  const { session_id } = all.find((session) => session.followups === 1);
  expect(
    await call({ action: "followup", session_id, question: "And the heading?" }),
  ).toMatchObject({ session_id });
  expect(existsSync(join(dataDir, "damaged"))).toBe(false);
});

test("forget reaches it and names the crop that it cannot place, and a purge knows all of it", async () => {
  const { call, dataDir } = upgraded();
  expect(await call({ action: "memory", operation: "forget", inputs: [shot] })).toMatchObject({
    removed: { runs: 5, sessions: 5, notes: 1, cache_entries: 3 },
    left: [{ path: join(dataDir, "files") }],
  });
  const crop = Object.keys(fixture.files).find((name) => name.includes("/crop-"));
  const inputs = [join(dataDir, crop)];
  expect(await call({ action: "memory", operation: "forget", inputs })).toMatchObject({ left: [] });
  for (const { remove } of await findOwn(dataDir, userData)) await remove();
  expect(readdirSync(dataDir)).toEqual([]);
});
