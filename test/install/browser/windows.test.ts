// Windows itself is not run: its programs' output and its errors are stood in for.
import * as fs from "node:fs";
import { expect, test, vi } from "vitest";
import { knownBrowsers } from "../../../bridge/install/browser/known.ts";
import { browserArguments } from "../../../bridge/install/browser/launch.ts";
import { holderAmong } from "../../../bridge/install/browser/process.ts";
import { isProfileOpen, windowsLock } from "../../../bridge/socket/profile.ts";
import { restrictToOwner } from "../../../bridge/store/owner-only.ts";
import { scratchFolder } from "../../scratch.ts";
import { write } from "../agents/account.ts";

vi.mock("node:fs", { spy: true });

test("a lockfile counts only while a browser holds it", async () => {
  const dataDir = scratchFolder();
  write(windowsLock(dataDir), "");
  expect(await isProfileOpen(dataDir, "win32")).toBe(false);
  vi.mocked(fs.openSync).mockImplementationOnce(() => {
    throw Object.assign(new Error("sharing violation"), { code: "EBUSY" });
  });
  expect(await isProfileOpen(dataDir, "win32")).toBe(true);
});

test("of the browsers that run, only the main process of our profile is ours to end", () => {
  const profile = "C:\\Users\\李 雷\\.ds-vision\\browser-profile";
  const others = [
    '11 "chrome.exe" --user-data-dir=C:\\Work',
    `12 "chrome.exe" --type=renderer --user-data-dir="${profile}" --lang=zh`,
    `13 "chrome.exe" --user-data-dir="${profile} 2" --no-first-run`,
    `14 "chrome.exe" "--user-data-dir=${profile}-old"`,
  ].join("\r\n");
  expect(holderAmong(others, profile)).toBeUndefined();
  for (const flag of [`"--user-data-dir=${profile}"`, `--user-data-dir="${profile}"`]) {
    expect(holderAmong(`${others}\r\n15 "chrome.exe" ${flag} --no-first-run\r\n`, profile)).toBe(
      15,
    );
  }
});

test("Edge is kept from signing the profile in, whatever else the user switches off", () => {
  const edge = knownBrowsers.find(({ name }) => name === "Edge")!;
  const flags = browserArguments(edge, "/d", { args: ["--disable-features=Translate"] });
  expect(flags).toEqual(
    expect.arrayContaining(["--disable-sync", "--edge-skip-compat-layer-relaunch"]),
  );
  expect(flags.at(-1)).toBe("--disable-features=msForceBrowserSignIn,Translate");
});

test.each([
  ["\\\\?\\D:\\data", "D:\\data"],
  ["C:\\Users\\li2\\data", "C:\\Users\\li2\\data"],
  ["c:\\users\\LI\\.ds-vision", undefined],
])("the folder %s is made private as %s", async (path, named) => {
  const run = vi.fn(async (_name, _args) => '"pc\\li","S-1-5-21-1-2-1001"\r\n');
  await restrictToOwner(path, { platform: "win32", home: "C:\\Users\\li", run });
  const grants = ["*S-1-5-21-1-2-1001:(OI)(CI)F", "*S-1-5-18:(OI)(CI)F"];
  expect(run.mock.lastCall).toEqual(
    named && ["icacls", [named, "/inheritance:r", "/grant:r", ...grants]],
  );
});
