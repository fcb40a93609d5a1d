import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lastBrowser } from "../../../bridge/install/browser/find.ts";
import { userData } from "../../../bridge/install/own-files.ts";
import { account, filesIn, holdProfile, write } from "./account.ts";

const picture = '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"/>';

/** What a launch and a sign-in leave in the data folder. */
async function signIn(dataDir) {
  await lastBrowser.put(dataDir, "last", { path: "/bin/chromium" });
  write(join(dataDir, "browser-profile/Default/Cookies"), "");
  write(join(dataDir, "extension/build-id"), "0123456789ab");
  write(join(dataDir, "bin/host.sh"), "export DS_VISION_DATA_DIR=");
}

test("uninstall undoes the set-up, and keeps the sign-in, settings and records", async () => {
  const user = account();
  const settings = '{\n  "servers": {\n    "other": {} // mine\n  }\n}\n';
  user.write(".config/Code/User/mcp.json", settings);
  user.write(".cursor/mcp.json", "{ broken, and never ours");
  user.install("claude");
  await user.run("setup");
  await signIn(user.dataDir);
  user.write(".ds-vision/config.json", "{}");

  const installed = filesIn(user.home);
  const plan = await user.run("uninstall", "--dry-run");
  expect(filesIn(user.home)).toEqual(installed);

  expect(await user.run("uninstall")).toMatchObject({ exitCode: 0, steps: plan.steps });
  expect(user.calls().at(-1)).toEqual(["claude", "mcp", "remove", "--scope", "user", "ds-vision"]);
  expect(user.read(".claude.json")).not.toContain("ds-vision");
  expect(user.read(".config/Code/User/mcp.json")).toBe(settings);
  expect(filesIn(user.home)).toEqual([
    ".claude.json",
    ".config/Code/User/mcp.json",
    ".cursor/mcp.json",
    ".ds-vision/browser-profile/Default/Cookies",
    ".ds-vision/browser/last.json",
    ".ds-vision/config.json",
  ]);

  expect(await user.run("uninstall")).toMatchObject({ exitCode: 0, steps: [] });
  await user.run("uninstall", "--purge");
  expect(existsSync(user.dataDir)).toBe(false);
});

test("a purge of a folder that holds other things deletes only ours", async () => {
  const user = account();
  user.env.DS_VISION_DATA_DIR = user.home;
  const theirs = {
    "app/0123456789ab/package.json": '{ "name": "shop" }',
    "app/page.tsx": "",
    "bin/host.sh": "#!/bin/sh",
    "cache/index.json": "{}",
    "config.json": '{ "port": 80 }',
    "files/report.pdf": "",
    "notes.svg": picture,
    "runs/1.json": '{ "loss": 0.1 }',
  };
  await user.run("setup", "cursor");
  await signIn(user.home);
  const inputs = [user.write("notes.svg", picture)];
  const request = { operation: "crop", inputs, options: { region: "0,0,1,1" } };
  const crop = await user.run("measure", JSON.stringify(request));
  expect(crop.path).toContain(join(user.home, "files"));
  for (const [path, text] of Object.entries(theirs)) user.write(path, text);

  const { next } = await user.run("uninstall", "--purge");
  expect(filesIn(user.home)).toEqual([".cursor/mcp.json", ...Object.keys(theirs)]);
  expect(next).toContain("config.json");
});

test("a profile or an extension that we never made outlasts a purge", async () => {
  const user = account();
  const theirs = ["browser-profile/Default/Cookies", "extension/manifest.json"];
  for (const path of theirs) write(join(user.dataDir, path), "");
  await user.run("uninstall", "--purge");
  expect(filesIn(user.dataDir)).toEqual(theirs);
});

test("a purge is refused whole while the browser is open", async () => {
  const user = account();
  await signIn(user.dataDir);
  await holdProfile(user.dataDir);
  const before = filesIn(user.home);
  expect(await user.run("uninstall", "--purge")).toMatchObject({
    exitCode: 1,
    error: { code: "SETUP_FAILED", manual_action: expect.stringContaining("Close") },
  });
  expect(filesIn(user.home)).toEqual(before);
});

test("the program stays as long as an agent's entry could not be removed", async () => {
  const user = account();
  const { server } = await user.run("setup", "cursor");
  user.write(".cursor/mcp.json", `${user.read(".cursor/mcp.json")}}`);
  expect(await user.run("uninstall")).toMatchObject({ exitCode: 1, status: "failed" });
  expect(existsSync(server.args[0])).toBe(true);
});

test("a purge knows every collection of records", () => {
  const bridge = join(import.meta.dirname, "../../../bridge");
  const source = filesIn(bridge).map((path) => readFileSync(join(bridge, path), "utf8"));
  const names = [...source.join("").matchAll(/\bcollection\(\s*"([\w-]+)"/g)].map(
    ([, name]) => name,
  );
  expect(names).toContain("runs");
  expect(Object.keys(userData)).toEqual(expect.arrayContaining(names));
});
