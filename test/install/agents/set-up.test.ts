import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test } from "vitest";
import { account, filesIn } from "./account.ts";

const changes = ({ steps }) => steps.map(({ name, change }) => `${name} ${change}`);

test("installed agents get a server that starts with no environment, and twice is fine", async () => {
  const user = account();
  user.env.DS_VISION_DATA_DIR = "my data";
  user.write(".cursor/mcp.json", '{ "mcpServers": { "other": { "command": "x" } } }');
  user.install("dsh");

  expect(changes(await user.run("setup"))).toEqual(["dsh add", "cursor add", "skill add"]);
  expect(changes(await user.run("setup"))).toEqual([
    "dsh current",
    "cursor current",
    "skill current",
  ]);

  const dataDir = join(user.home, "my data");
  const { other, "ds-vision": entry } = JSON.parse(user.read(".cursor/mcp.json")).mcpServers;
  expect(other).toEqual({ command: "x" });
  expect(entry).toMatchObject({
    command: process.execPath,
    args: [join(dataDir, "bin/ds-vision.mjs"), "mcp"],
  });
  expect(user.read(".agents/skills/ds-vision/SKILL.md")).toContain(entry.args[0]);

  const client = new Client({ name: "test", version: "0" });
  const env = { PATH: "", HOME: "/nowhere", ...entry.env };
  await client.connect(new StdioClientTransport({ ...entry, env, cwd: "/" }));
  onTestFinished(() => client.close());
  const health = await client.callTool({ name: "ds_vision", arguments: { action: "health" } });
  expect(health.structuredContent).toMatchObject({ data_directory: dataDir });
});

test("a dry run writes nothing and runs no agent's add", async () => {
  const user = account();
  user.install("claude");
  const result = await user.run("setup", "--dry-run");
  expect(result.status).toBe("planned");
  expect(changes(result)).toEqual(["claude-code add", "skill add"]);
  expect([readdirSync(user.home), user.calls()]).toEqual([[], []]);
});

test("an agent's own command adds the entry, and what it garbles is set right", async () => {
  const user = account({ DISPLAY: "a=b $(c) & d" });
  const garbled = JSON.stringify({ mcpServers: { "ds-vision": { env: { DISPLAY: "a" } } } });
  const settings = JSON.stringify(user.write(".claude.json", "{}"));
  user.install("claude", `require("fs").writeFileSync(${settings}, '${garbled}')`);

  await user.run("setup", "claude-code");
  expect(user.calls()).toEqual([
    ["claude", "mcp", "add", "ds-vision"].concat(
      [
        "--env",
        `DS_VISION_DATA_DIR=${user.dataDir}`,
        "--env",
        "ELECTRON_RUN_AS_NODE=1",
        "--env",
        "DISPLAY=a=b $(c) & d",
      ],
      ["--scope", "user", "--", process.execPath, join(user.dataDir, "bin/ds-vision.mjs"), "mcp"],
    ),
  ]);
  const { env } = JSON.parse(user.read(".claude.json")).mcpServers["ds-vision"];
  expect(env.DISPLAY).toBe("a=b $(c) & d");
});

test("Gemini CLI's command is not run, because it writes keys into the file", async () => {
  const user = account();
  user.install("gemini");
  expect(changes(await user.run("setup"))).toContain("gemini add");
  await user.run("uninstall");
  expect(user.calls()).toEqual([]);
});

test("a broken file or a failing command fails that agent alone", async () => {
  const user = account();
  user.install("claude", 'console.error("disk is full"); process.exit(1)');
  user.write(".config/opencode/opencode.json", "{ broken");
  user.write(".cursor/mcp.json", "");

  const result = await user.run("setup");
  expect(result).toMatchObject({
    exitCode: 1,
    error: { code: "SETUP_FAILED" },
    steps: [
      { name: "claude-code", change: "failed", problem: expect.stringContaining("disk is full") },
      { name: "opencode", change: "failed", problem: expect.stringContaining("not JSON") },
      { name: "cursor", change: "add" },
      { name: "skill", change: "add" },
    ],
  });
  expect(user.read(".config/opencode/opencode.json")).toBe("{ broken");
  expect(user.calls().map(([name]) => name)).toEqual(["claude"]);
});

test("Codex's command is not let drop the user's settings, and no key is printed", async () => {
  const user = account();
  user.write(".codex/config.toml", "[mcp_servers.ds-vision]");
  const entry = {
    tool_timeout_sec: 9,
    transport: { command: "ds-vision", args: ["mcp"], env: { MY_KEY: "s3cret" } },
  };
  user.install("codex", `console.log('${JSON.stringify(entry)}')`);

  const result = await user.run("setup", "codex", "--dry-run");
  expect(result.steps[0].problem).toContain("would drop tool_timeout_sec, MY_KEY");
  expect(result.steps[0].problem).toContain(`command = "${process.execPath}"`);
  expect(JSON.stringify(result)).not.toContain("s3cret");
});

test("a skill of the same name that the user wrote outlasts setup and uninstall", async () => {
  const user = account();
  user.write(".agents/skills/ds-vision/SKILL.md", "mine");
  expect(changes(await user.run("setup", "vscode"))).toEqual(["vscode add", "skill keep"]);
  await user.run("uninstall");
  expect(filesIn(join(user.home, ".agents"))).toEqual(["skills/ds-vision/SKILL.md"]);
  expect(user.read(".agents/skills/ds-vision/SKILL.md")).toBe("mine");
});

test("with no agent, the error gives an installed server to add by hand", async () => {
  const { exitCode, error } = await account().run("setup");
  expect([exitCode, error.code]).toEqual([1, "SETUP_FAILED"]);
  expect(existsSync(error.server.args[0])).toBe(true);
});

test("an unknown agent is answered with the known ones", async () => {
  const { error } = await account().run("setup", "claude");
  expect(error).toMatchObject({
    code: "INVALID_REQUEST",
    message: expect.stringContaining("claude-code, codex"),
  });
});

test("another server of our name in Codex is not replaced", async () => {
  const user = account();
  user.write(".codex/config.toml", "[mcp_servers.ds-vision]");
  user.install("codex", `console.log('{"transport":{"command":"other","args":["mcp"]}}')`);
  const { steps } = await user.run("setup", "codex", "--dry-run");
  expect(steps[0].problem).toContain("starts another server");
});
