import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { installApp } from "../../../bridge/install/app.ts";
import { installExtension } from "../../../bridge/install/browser/extension.ts";
import { buildId, version } from "../../../shared/build.ts";
import { scratchFolder } from "../../scratch.ts";
import { filesIn, write } from "../agents/account.ts";

test("an upgrade moves the launcher on, and keeps one older build for running servers", async () => {
  const dataDir = join(scratchFolder(), "数据 #1 100%");
  ["aaaaaaaaaaaa", "bbbbbbbbbbbb"].forEach((build, age) => {
    write(join(dataDir, "app", build, "package.json"), '{ "name": "ds-vision" }');
    utimesSync(join(dataDir, "app", build), 9 - age, 9 - age);
  });
  write(join(dataDir, "bin/ds-vision.mjs"), 'import "../app/aaaaaaaaaaaa/dist/bridge/cli.js";');

  const { launcher, folder } = await installApp(dataDir);
  expect(readdirSync(join(dataDir, "app")).sort()).toEqual(["aaaaaaaaaaaa", buildId].sort());
  const node = (...args) =>
    execFileSync(process.execPath, args, { cwd: folder, env: {}, encoding: "utf8" }).trim();
  expect(node(launcher, "--version")).toBe(version);
  expect(node("-p", 'require("sharp").format.png.id')).toBe("png");
});

test("a new build replaces the extension and the cached worker, and keeps the sign-in", async () => {
  const [folder, dataDir] = [scratchFolder(), scratchFolder()];
  write(join(folder, "dist/extension/new.js"), "");
  write(join(dataDir, "extension/old.js"), "");
  write(join(dataDir, "extension/build-id"), "aaaaaaaaaaaa");
  write(join(dataDir, "browser-profile/Default/Cookies"), "");
  const cacheWorker = () => write(join(dataDir, "browser-profile/Default/Service Worker/a"), "");
  cacheWorker();

  await installExtension({ folder, launcher: "" }, dataDir);
  expect(filesIn(dataDir)).toEqual([
    "browser-profile/Default/Cookies",
    "extension/build-id",
    "extension/new.js",
  ]);

  const worker = cacheWorker();
  await installExtension({ folder, launcher: "" }, dataDir);
  expect(existsSync(worker)).toBe(true);
});
