import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { builtCli, exampleImage } from "../e2e/rig.ts";
import { scratchContext } from "../scratch.ts";
import { scriptedEngine } from "../scripted-engine.ts";

test("every page of a paid result can be read although it could not be stored", async () => {
  const text = Array.from({ length: 900 }, (_, n) => `visible_fact: row ${n} is empty`).join("\n");
  const { call, dataDir } = scriptedEngine(() => text);
  mkdirSync(dataDir, { recursive: true });
  for (const name of ["runs", "pages"]) writeFileSync(join(dataDir, name), "in the folder's way");

  const pages = [await call({ inputs: [exampleImage], objective: "Rows?", rounds: "1" })];
  while (pages.at(-1).next_cursor)
    pages.push(await call({ action: "result", cursor: pages.at(-1).next_cursor }));
  expect(pages.length).toBeGreaterThan(3);
  expect(pages.map((page) => page.final_text ?? "").join("")).toBe(text);
  expect(pages[0].warnings).toContainEqual(expect.objectContaining({ code: "RESULT_NOT_STORED" }));
});

test.skipIf(process.platform === "win32")("health is not ready where a record does not fit", () => {
  const { dataDir } = scratchContext();
  const script = 'ulimit -f 8; trap "" XFSZ; exec "$0" "$1" health';
  const printed = execFileSync("sh", ["-c", script, process.execPath, builtCli], {
    env: { DS_VISION_DATA_DIR: dataDir },
  });
  expect(JSON.parse(String(printed))).toMatchObject({
    ready: false,
    checks: [{ name: "data_folder", ok: false, code: "OUTPUT_NOT_WRITTEN" }],
  });
  expect(readdirSync(dataDir).filter((name) => name.startsWith("probe"))).toEqual([]);
});

test("an answer that a newer look left unresolved is not served from the cache", async () => {
  const codes = [402, 402, 402, 403];
  const { call } = scriptedEngine((_question, index) => {
    const code = codes[index];
    return code ? `answer: ${code}\nvisible_fact: the code is ${code}` : "C1: unknown";
  });
  const question = { inputs: [exampleImage], objective: "Which code?" };
  expect((await call(question)).answer_status).toBe("confirmed");
  expect((await call({ ...question, session: "new" })).answer_status).toBe("unresolved");
  const next = await call(question);
  expect(next.sends).toBeGreaterThan(0);
  expect(next.answer_status).not.toBe("confirmed");
});
