import { lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { dshFormat } from "../../../bridge/install/agents/dsh-format.ts";
import { jsonFormat } from "../../../bridge/install/agents/json-format.ts";
import { describeServer } from "../../../bridge/install/agents/server.ts";
import { planEntry, planRemoval } from "../../../bridge/install/agents/settings-file.ts";
import { builtCli } from "../../e2e/rig.ts";
import { scratchFolder } from "../../scratch.ts";
import { write } from "./account.ts";

const format = jsonFormat("mcpServers", (entry) => entry);
const server = describeServer("/data", {}, "/bin/node");
const add = async (path) => (await planEntry(path, format, server)).apply?.();
const scratchFile = (content, mode?) => write(join(scratchFolder(), "mcp.json"), content, mode);

test("a byte order mark and the file's mode are kept", async () => {
  const text = '\uFEFF{\n  "mcpServers": {\n    "别的": {}\n  }\n}\n';
  const path = scratchFile(text, 0o640);
  await add(path);
  await (await planRemoval(path, format, "/data"))!.apply!();
  expect(readFileSync(path, "utf8")).toBe(text);
  expect(statSync(path).mode & 0o777).toBe(0o640);
});

test.each([
  ["exists", () => scratchFile("{}")],
  ["is yet to be made", () => join(scratchFolder(), "later.json")],
])("a link to a file that %s stays a link", async (_, makeTarget) => {
  const [target, link] = [makeTarget(), join(scratchFolder(), "link.json")];
  symlinkSync(target, link);
  await add(link);
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(JSON.parse(readFileSync(target, "utf8")).mcpServers["ds-vision"]).toEqual(server);
});

test("a new file is private, because such files come to hold keys", async () => {
  const path = join(scratchFolder(), "new", "mcp.json");
  await add(path);
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

test.each([
  ["UTF-16", Buffer.from("\uFEFF{}", "utf16le")],
  ["GBK", Buffer.from([...Buffer.from('{"a":"'), 0xd6, 0xd0, ...Buffer.from('"}')])],
  ["cut short", Buffer.from('{ "mcpServers": {')],
])("a file that is %s is named and left alone", async (_, bytes) => {
  const path = scratchFile(bytes);
  await expect(add(path)).rejects.toThrow(`${path} was left alone`);
  expect(readFileSync(path)).toEqual(bytes);
});

test("the entry of another data folder is not ours to remove", async () => {
  const path = scratchFile("{}");
  await add(path);
  expect(await planRemoval(path, format, "/other/data")).toBeUndefined();
  expect(await planRemoval(path, format, "/dat")).toBeUndefined();
});

const named = (entry) => JSON.stringify({ mcpServers: { "ds-vision": entry } });

test.each([
  { url: "http://localhost:3000/mcp" },
  { command: "python", args: ["-m", "other_vision", "mcp"] },
  { command: "uvx", args: ["ds-vision", "mcp"] },
  { command: "npx", args: ["@other/ds-vision", "mcp"] },
  { command: ["node", "/src/other/dist/bridge/cli.js", "mcp"] },
  { transport: { command: "other", args: ["mcp"] } },
])("another server that has our name is left alone: %j", async (entry) => {
  const path = scratchFile(named(entry));
  await expect(add(path)).rejects.toThrow("starts another server");
  expect(readFileSync(path, "utf8")).toBe(named(entry));
});

test.each([
  { command: "C:\\node.exe", args: ["D:\\old\\bin\\ds-vision.mjs", "mcp"], env: { A_URL: "x" } },
  { command: "/usr/local/bin/ds-vision", args: ["mcp"] },
  { command: "cmd", args: ["/c", "npx", "-y", "ds-vision@latest", "mcp"] },
  { command: "node", args: [builtCli, "mcp"] },
  { timeout: 90 },
])("our own entry is updated, however it was written: %j", async (entry) => {
  const path = scratchFile(named(entry));
  await add(path);
  expect(JSON.parse(readFileSync(path, "utf8")).mcpServers["ds-vision"]).toMatchObject(server);
});

test("another dsh plugin's row of our name is left alone", () => {
  const text = "- insert:\n    - id: ds-vision\n      name: other-plugin\n";
  expect(() => dshFormat.set(text, server)).toThrow("another plugin");
});

test("numbers in dsh's file stay as they were written", () => {
  const text = "- id: chat\n  channel: 1234567890123456789\n  pin: 0042\n  rate: 1.50\n";
  expect(dshFormat.remove(dshFormat.set(text, server))).toBe(text);
});
