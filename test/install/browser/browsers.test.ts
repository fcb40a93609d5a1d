import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { candidatePaths, findBrowser } from "../../../bridge/install/browser/find.ts";
import { knownBrowsers } from "../../../bridge/install/browser/known.ts";
import { isProfileOpen } from "../../../bridge/socket/profile.ts";
import { scratchFolder } from "../../scratch.ts";
import { holdProfile, write } from "../agents/account.ts";

const browser = (name) => knownBrowsers.find((known) => known.name === name)!;
const program = (folder, name, text = "") => write(join(folder, name), `#!/bin/sh\n${text}`, 0o755);

test("on macOS, both Applications folders are searched", () => {
  expect(candidatePaths(browser("Edge"), "darwin", {}, "/Users/li")).toEqual([
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    "/Users/li/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
  ]);
});

test("on Windows, each program folder that is set is searched", () => {
  const env = { "PROGRAMFILES(X86)": "D:\\Programs (x86)", LOCALAPPDATA: "C:\\Users\\李\\Local" };
  expect(candidatePaths(browser("Chrome"), "win32", env, "C:\\Users\\李")).toEqual([
    "D:\\Programs (x86)\\Google\\Chrome\\Application\\chrome.exe",
    "C:\\Users\\李\\Local\\Google\\Chrome\\Application\\chrome.exe",
  ]);
});

test("every usual path, on every platform, is told as its own browser", () => {
  for (const known of knownBrowsers) {
    for (const platform of ["linux", "darwin", "win32"] as const) {
      for (const path of candidatePaths(known, platform, { PROGRAMFILES: "C:\\P" }, "/home/li")) {
        expect(knownBrowsers.find(({ pattern }) => pattern.test(path))?.name).toBe(known.name);
      }
    }
  }
});

describe.runIf(process.platform === "linux")("choosing a browser", () => {
  test("DS_VISION_BROWSER comes first, then the profile's browser, then the usual order", () => {
    const PATH = scratchFolder();
    const [chromium, edge] = ["chromium", "microsoft-edge", "brave"].map((name) =>
      program(PATH, name),
    );
    expect(findBrowser(edge, { PATH, DS_VISION_BROWSER: "brave" }).name).toBe("Brave");
    expect(findBrowser(edge, { PATH }).name).toBe("Edge");
    expect(findBrowser("/removed/since", { PATH }).path).toBe(chromium);
  });

  test("a wrong DS_VISION_BROWSER is an error, though another browser is there", () => {
    const PATH = scratchFolder();
    program(PATH, "chromium");
    expect(() => findBrowser(undefined, { PATH, DS_VISION_BROWSER: "/no/chrome" })).toThrow(
      "DS_VISION_BROWSER names /no/chrome",
    );
  });

  test("under WSL, the browser in Windows is refused, and the one that is needed is named", () => {
    const PATH = scratchFolder();
    program(PATH, "wslpath");
    const DS_VISION_BROWSER = program(PATH, "chrome.exe");
    expect(() => findBrowser(undefined, { PATH, DS_VISION_BROWSER })).toThrow("a Linux browser");
  });

  const link = (target) => (folder) =>
    symlinkSync(program(folder, target), join(folder, "chromium"));
  describe.each([
    ["a snap's link", link("usr/bin/snap")],
    ["a flatpak's export", link("flatpak/exports/bin/org.chromium.Chromium")],
    ["Ubuntu's script", (folder) => program(folder, "chromium", 'exec /snap/bin/chromium "$@"')],
    ["a flatpak script", (folder) => program(folder, "chromium", "exec flatpak run org.chromium")],
  ])("%s", (_, confine) => {
    test("is passed over, and refused by name with the reason", () => {
      const PATH = scratchFolder();
      confine(PATH);
      const brave = program(PATH, "brave-browser");
      expect(findBrowser(undefined, { PATH }).path).toBe(brave);
      expect(() => findBrowser(undefined, { PATH, DS_VISION_BROWSER: "chromium" })).toThrow(
        "snap or flatpak",
      );
    });
  });
});

test("a profile is open while its browser listens, and not after a crash has left the link", async () => {
  const dataDir = scratchFolder();
  const browser = await holdProfile(dataDir);
  expect(await isProfileOpen(dataDir)).toBe(true);
  browser.close();
  expect(await isProfileOpen(dataDir)).toBe(false);
});
