import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { knownBrowsers } from "../../../bridge/install/browser/known.ts";
import {
  planRegistration,
  registerHost,
  unregisterHost,
} from "../../../bridge/install/browser/native-host.ts";
import { extensionId, hostName } from "../../../shared/native.ts";
import { scratchFolder } from "../../scratch.ts";
import { write } from "../agents/account.ts";

const browser = (name) => knownBrowsers.find((known) => known.name === name)!;
afterEach(() => vi.unstubAllEnvs());

describe("on Windows", () => {
  const data = "C:\\Users\\李 雷 & 100%\\.ds-vision";
  const plan = (name) =>
    planRegistration(browser(name), `${data}\\app\\1`, data, {
      platform: "win32",
      home: "C:\\Users\\李 雷 & 100%",
      node: "C:\\Program Files (x86)\\nodejs\\node.exe",
    });

  test.each([
    ["Chrome", "Google\\Chrome"],
    ["Brave", "Google\\Chrome"],
    ["Edge", "Microsoft\\Edge"],
    ["Chromium", "Chromium"],
  ])("%s finds the host under the user's %s key", (name, key) => {
    const { registryKey, manifest } = plan(name);
    expect(registryKey).toBe(`HKCU\\Software\\${key}\\NativeMessagingHosts\\${hostName}`);
    expect(manifest.paths).toEqual([
      `${data}\\browser-profile\\NativeMessagingHosts\\${hostName}.json`,
    ]);
  });

  test("the manifest names the batch file, and admits only our extension", () => {
    expect(JSON.parse(plan("Chrome").manifest.text)).toMatchObject({
      name: hostName,
      type: "stdio",
      path: `${data}\\bin\\host.bat`,
      allowed_origins: [`chrome-extension://${extensionId}/`],
    });
  });

  test("the batch file is silent, reads UTF-8, quotes its paths and doubles percent signs", () => {
    expect(plan("Chrome").wrapper.text.split("\r\n")).toEqual([
      "@echo off",
      "chcp 65001 >nul <nul",
      'set "DS_VISION_DATA_DIR=C:\\Users\\李 雷 & 100%%\\.ds-vision"',
      'set "ELECTRON_RUN_AS_NODE=1"',
      '"C:\\Program Files (x86)\\nodejs\\node.exe" "C:\\Users\\李 雷 & 100%%\\.ds-vision\\app\\1\\dist\\bridge\\host.js"',
      "",
    ]);
  });
});

describe("on macOS", () => {
  const plan = (name) =>
    planRegistration(browser(name), "/d/app/1", "/d", {
      platform: "darwin",
      home: "/Users/li",
      node: "/usr/local/bin/node",
    });
  const inProfile = `/d/browser-profile/NativeMessagingHosts/${hostName}.json`;

  test.each(["Chrome", "Edge", "Chromium"])("%s needs nothing outside the profile", (name) => {
    expect(plan(name)).toMatchObject({
      manifest: { paths: [inProfile] },
      wrapper: { path: "/d/bin/host.sh" },
      registryKey: undefined,
    });
  });

  test("Brave looks in Chrome's folder", () => {
    expect(plan("Brave").manifest.paths).toEqual([
      inProfile,
      `/Users/li/Library/Application Support/Google/Chrome/NativeMessagingHosts/${hostName}.json`,
    ]);
  });
});

async function register(name, dataDir) {
  const folder = join(dataDir, "app");
  write(
    join(folder, "dist/bridge/host.js"),
    "process.stdout.write(process.env.DS_VISION_DATA_DIR + process.env.ELECTRON_RUN_AS_NODE)",
  );
  mkdirSync(join(dataDir, "bin"));
  await registerHost(browser(name), { folder, launcher: "" }, dataDir);
}

test.each(["数据 folder", `it's "$HOME" \`id\` $(id); &`, "back\\slash\nnewline"])(
  "the shell wrapper starts the host from %j with no environment",
  async (name) => {
    const dataDir = join(scratchFolder(), name);
    await register("Chromium", dataDir);
    const manifest = join(dataDir, "browser-profile/NativeMessagingHosts", `${hostName}.json`);
    const { path } = JSON.parse(readFileSync(manifest, "utf8"));
    expect(execFileSync(path, { env: {}, encoding: "utf8" })).toBe(`${dataDir}1`);
  },
);

test("a manifest outside the profile is removed only by the data folder that it serves", async () => {
  const home = scratchFolder();
  vi.stubEnv("HOME", home);
  const folder = browser("Brave").manifestFolder![process.platform];
  const manifest = join(home, folder, `${hostName}.json`);
  await register("Brave", join(home, "ours"));

  await unregisterHost(join(home, "another"));
  expect(existsSync(manifest)).toBe(true);
  await unregisterHost(join(home, "ours"));
  expect(existsSync(manifest)).toBe(false);
});

test("the wrapper names Node by a path that outlasts a Homebrew upgrade", async () => {
  const [dataDir, { execPath }] = [scratchFolder(), process];
  process.execPath = "/opt/homebrew/Cellar/node/24.1.0/bin/node";
  await register("Chromium", dataDir).finally(() => (process.execPath = execPath));
  expect(readFileSync(join(dataDir, "bin/host.sh"), "utf8")).toContain("/opt/homebrew/opt/node/");
});
