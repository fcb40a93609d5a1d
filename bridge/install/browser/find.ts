import { readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { posix, win32 } from "node:path";
import which from "which";
import * as z from "zod";
import { VisionError } from "../../../shared/errors.ts";
import { collection } from "../../store/collection.ts";
import { knownBrowsers, type KnownBrowser } from "./known.ts";

export interface Browser extends KnownBrowser {
  path: string;
}

/** Where a browser may be on a platform: bare names are looked up on PATH. */
export function candidatePaths(
  browser: KnownBrowser,
  platform: NodeJS.Platform,
  env: NodeJS.ProcessEnv,
  home: string,
): string[] {
  if (platform === "win32") {
    return [env.PROGRAMFILES, env["PROGRAMFILES(X86)"], env.LOCALAPPDATA]
      .filter((folder) => folder !== undefined)
      .map((folder) => win32.join(folder, browser.win32));
  }
  if (platform !== "darwin") return browser.linux;
  const program = `Applications/${browser.darwin}.app/Contents/MacOS/${browser.darwin}`;
  return ["/", home].map((root) => posix.join(root, program));
}

/** The browser that DS_VISION_BROWSER names, or else `preferred`, or else the first one installed. */
export function findBrowser(preferred?: string, env = process.env): Browser {
  const named = env.DS_VISION_BROWSER;
  const usual = knownBrowsers.flatMap((known) =>
    candidatePaths(known, process.platform, env, homedir()),
  );
  const installed = (named ? [named] : [...(preferred ? [preferred] : []), ...usual])
    .map((path) => which.sync(path, { nothrow: true, path: env.PATH }))
    .filter((path) => path !== null);

  // A Windows browser cannot start a host inside WSL.
  const isWsl = which.sync("wslpath", { nothrow: true, path: env.PATH }) !== null;
  const path = installed.find((one) => !(isWsl && /\.exe$/i.test(one)) && !isConfined(one));
  const kind =
    path && (knownBrowsers.find(({ pattern }) => pattern.test(path)) ?? knownBrowsers[0]);
  if (kind) return { ...kind, path };
  if (isWsl) {
    const problem =
      "Under WSL, DS-VISION needs a Linux browser, installed in WSL and not as a snap. The one in Windows cannot be used.";
    throw new VisionError("BROWSER_NOT_FOUND", problem, {
      manual_action:
        "Install Chrome's or Edge's .deb or .rpm in WSL 2 (WSLg shows its window), and point any DS_VISION_BROWSER at it. Or run `ds-vision setup route`, which needs no browser.",
    });
  }
  const problem = installed[0]
    ? `${installed[0]} is a snap or flatpak, and those cannot start a native host.`
    : named
      ? `DS_VISION_BROWSER names ${named}, which is not a program.`
      : "No Chrome, Edge, Brave or Chromium was found.";
  throw new VisionError("BROWSER_NOT_FOUND", problem);
}

/** The browser that the dedicated profile belongs to. A record exists from the first launch on. */
export const lastBrowser = collection("browser", { path: z.string() });

export async function findProfileBrowser(dataDir: string): Promise<Browser> {
  return findBrowser((await lastBrowser.get(dataDir, "last"))?.path);
}

/** Ubuntu's `chromium-browser` is a short script that starts the snap. */
function isConfined(path: string): boolean {
  const real = realpathSync(path);
  if (/\/(snap|flatpak)(\/|$)/.test(real)) return true;
  return (
    statSync(real).size < 20_000 &&
    /exec \S*(\/snap\/bin\/|flatpak run)/.test(readFileSync(real, "utf8"))
  );
}
