import { spawnSync } from "node:child_process";
import { expect, test, vi } from "vitest";
import { report } from "../../bridge/cli/output.ts";
import { builtCli, exampleImage } from "../e2e/rig.ts";
import { scratchContext } from "../scratch.ts";

function run(...args) {
  const { cwd, dataDir } = scratchContext();
  const env = { DS_VISION_DATA_DIR: dataDir };
  return JSON.parse(String(spawnSync(process.execPath, [builtCli, ...args], { cwd, env }).stdout));
}

test("a flag is added to options that were given as JSON text", () => {
  const request = { operation: "color", inputs: exampleImage, options: '{"points":["0,0"]}' };
  const result = run("measure", JSON.stringify(request), "--grid", "2x1");
  expect(Object.keys(result.samples)).toHaveLength(1);
  expect(result.grid).toBeDefined();
});

test.each([
  [["sessions", "purge", "session_a", "session_b"], "session_b"],
  [["sessions", '{"operation":"purge"}', "session_a"], "session_a"],
  [["health", "now"], "now"],
])("%j is refused for the argument that would be ignored", (args, unused) => {
  expect(run(...args).error).toMatchObject({
    code: "INVALID_REQUEST",
    message: expect.stringContaining(unused),
  });
});

test("a word after the operation is the id that the action takes", () => {
  expect(run("sessions", "describe", "session_0").session).toBeNull();
  expect(run("result", "run_0").error.code).toBe("JOB_NOT_FOUND");
});

test.each([true, false])("no control character is printed (JSON: %s)", (json) => {
  const answer = "a\u009b2Jb\u202ec\u2066d\u007f\u001b]0;title\u0007";
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  const { isTTY } = process.stdout;
  process.stdout.isTTY = true;
  report({ answer }, answer, json);
  process.stdout.isTTY = isTTY;
  const [printed] = log.mock.lastCall;
  log.mockRestore();
  expect(printed).toMatch(/^[ -~]+$/);
  if (json) expect(JSON.parse(printed)).toEqual({ answer });
});
