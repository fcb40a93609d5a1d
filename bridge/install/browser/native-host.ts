import { execFile } from "node:child_process";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, posix, win32 } from "node:path";
import { promisify } from "node:util";
import { extensionId, hostName } from "../../../shared/native.ts";
import { knownBrowsers, type KnownBrowser } from "./known.ts";
import { profileName } from "../../socket/profile.ts";
import type { App } from "../app.ts";
import { lastingPath, runAsNode } from "../node-path.ts";

export interface Machine {
  platform: NodeJS.Platform;
  home: string;
  node: string;
}

export interface Registration {
  wrapper: { path: string; text: string };
  /** The first is in the profile; a second is for a browser that does not look there. */
  manifest: { paths: string[]; text: string };
  /** On Windows, the key whose default value names the first manifest. */
  registryKey?: string;
}

const thisMachine = (): Machine => ({
  platform: process.platform,
  home: homedir(),
  node: lastingPath(process.execPath),
});
const reg = (...args: string[]) => promisify(execFile)("reg", args);

/** What makes a browser find and start the host. A desktop's PATH is bare, so every path is whole. */
export function planRegistration(
  browser: KnownBrowser,
  appFolder: string,
  dataDir: string,
  { platform, home, node }: Machine,
): Registration {
  const isWindows = platform === "win32";
  const path = isWindows ? win32 : posix;
  const host = path.join(appFolder, "dist", "bridge", "host.js");
  const wrapper = isWindows
    ? { path: path.join(dataDir, "bin", "host.bat"), text: batchWrapper(node, host, dataDir) }
    : { path: path.join(dataDir, "bin", "host.sh"), text: shellWrapper(node, host, dataDir) };

  const folders = [path.join(dataDir, profileName, "NativeMessagingHosts")];
  if (browser.manifestFolder && !isWindows) {
    folders.push(
      path.join(home, browser.manifestFolder[platform === "darwin" ? "darwin" : "linux"]),
    );
  }
  const manifest = {
    name: hostName,
    description: "DS-VISION bridge",
    path: wrapper.path,
    type: "stdio",
    allowed_origins: [`chrome-extension://${extensionId}/`],
  };
  return {
    wrapper,
    manifest: {
      paths: folders.map((folder) => path.join(folder, `${hostName}.json`)),
      text: JSON.stringify(manifest, null, 2),
    },
    registryKey: isWindows
      ? `HKCU\\Software\\${browser.registryKey}\\NativeMessagingHosts\\${hostName}`
      : undefined,
  };
}

const variablesOf = (dataDir: string) =>
  Object.entries({ DS_VISION_DATA_DIR: dataDir, ...runAsNode });

function shellWrapper(node: string, host: string, dataDir: string): string {
  const quote = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;
  const exported = variablesOf(dataDir).map(([name, value]) => `export ${name}=${quote(value)}`);
  return ["#!/bin/sh", ...exported, `exec ${quote(node)} ${quote(host)}`, ""].join("\n");
}

/** The code page lets cmd read paths outside ASCII; nothing may be echoed to the port. */
function batchWrapper(node: string, host: string, dataDir: string): string {
  const quote = (text: string) => `"${text.replaceAll("%", "%%")}"`;
  const set = variablesOf(dataDir).map(([name, value]) => `set ${quote(`${name}=${value}`)}`);
  const start = `${quote(node)} ${quote(host)}`;
  return ["@echo off", "chcp 65001 >nul <nul", ...set, start, ""].join("\r\n");
}

export async function registerHost(
  browser: KnownBrowser,
  app: App,
  dataDir: string,
): Promise<void> {
  const { wrapper, manifest, registryKey } = planRegistration(
    browser,
    app.folder,
    dataDir,
    thisMachine(),
  );
  await writeFile(wrapper.path, wrapper.text, { mode: 0o700 });
  for (const path of manifest.paths) {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeFile(path, manifest.text);
  }
  if (registryKey)
    await reg("add", registryKey, "/ve", "/t", "REG_SZ", "/d", manifest.paths[0] ?? "", "/f");
}

/** Removes every registration that points into this data folder. */
export async function unregisterHost(dataDir: string): Promise<void> {
  for (const browser of knownBrowsers) {
    const { manifest, registryKey } = planRegistration(browser, "", dataDir, thisMachine());
    for (const path of manifest.paths) {
      if ((await readFile(path, "utf8").catch(() => "")) === manifest.text) await rm(path);
    }
    if (!registryKey) continue;
    // The search fails unless the key exists and names this data folder's manifest.
    const search = reg("query", registryKey, "/d", "/e", "/f", manifest.paths[0] ?? "");
    await search.then(
      () => reg("delete", registryKey, "/f"),
      () => undefined,
    );
  }
}
