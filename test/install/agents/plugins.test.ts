import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { knownAgents } from "../../../bridge/install/agents/known.ts";
import { describeServer } from "../../../bridge/install/agents/server.ts";
import { scratchFolder } from "../../scratch.ts";
import { filesIn, write } from "./account.ts";

function agentIn(name) {
  const home = scratchFolder();
  const agents = knownAgents({ platform: "linux", home, env: {}, exists: existsSync });
  const { registrar, file, folder } = agents[name];
  const dataDir = join(home, "data");
  const add = () => registrar.add({ file }, describeServer(dataDir, {}, process.execPath));
  return { folder, add, remove: (from = dataDir) => registrar.remove({ file }, from) };
}

test.each([
  ["dsh", 4],
  ["opencode", 2],
])("%s's plugin comes and goes with its entry", async (name, count) => {
  const { folder, add, remove } = agentIn(name);
  await (await add()).apply();
  expect(filesIn(folder)).toHaveLength(count);
  expect((await add()).change).toBe("current");
  expect(await remove(join(folder, "another installation"))).toBeUndefined();
  await (await remove()).apply();
  expect(filesIn(folder)).toHaveLength(1);
});

test("somebody else's plugin of our name is left alone", async () => {
  const { folder, add, remove } = agentIn("opencode");
  write(join(folder, "plugins/ds-vision.js"), "// mine");
  await expect(add()).rejects.toThrow("not ours");
  expect(await remove()).toBeUndefined();
});

test("with the build deleted, dsh still gets a plugin, which says what to do", async () => {
  const { folder, add } = agentIn("dsh");
  await (await add()).apply();
  const printed = vi.spyOn(console, "error").mockImplementationOnce(() => {});
  createRequire(join(folder, "profiles/web/"))("ds-vision").apply();
  expect(printed.mock.calls[0][0]).toContain("ds-vision setup dsh");
});
