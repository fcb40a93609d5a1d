import { chromium, type Browser } from "playwright-core";
import { messageOf, VisionError, type ErrorCode } from "../../../shared/errors.ts";
import type { Warning } from "../../../shared/warning.ts";
import { findBrowser } from "../../install/browser/find.ts";
import { sweepAfter } from "./sweeper.ts";

const isRoot = () => process.getuid?.() === 0;

export function sandboxWarnings(): Warning[] {
  const message = "Chromium cannot use its sandbox as root, so it has none.";
  return isRoot() ? [{ code: "NO_SANDBOX", message }] : [];
}

/** The installed browser with a throwaway profile. Both end with this process, however it ends. */
export async function launch(
  { headless, args }: { headless: boolean; args: string[] },
  code: ErrorCode,
): Promise<Browser> {
  const { name, path } = findBrowser();
  try {
    const browser = await chromium.launch({
      executablePath: path,
      headless,
      chromiumSandbox: !isRoot(),
      args: [
        // Only then does the browser tell its command line, which names the profile.
        "--enable-automation",
        // It would describe each form that it sees to its maker. It never connects to port 1.
        "--autofill-server-url=http://127.0.0.1:1/",
        ...args,
      ],
      timeout: 60_000,
      // The process decides when it exits.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
    await sweepAfter(browser);
    return browser;
  } catch (error) {
    const output = messageOf(error);
    const [, cause, manual_action] = launchFailures.find(([sign]) => sign.test(output)) ?? [];
    throw new VisionError(code, `${name} did not start: ${cause ?? output.split("\n")[0]}`, {
      manual_action:
        manual_action ?? "Set DS_VISION_BROWSER to a Chrome, Edge or Chromium that runs.",
    });
  }
}

const launchFailures: [sign: RegExp, cause: string, next: string][] = [
  [
    /X ?server|\$DISPLAY/i,
    "there is no display.",
    "Add DISPLAY and XAUTHORITY (or WAYLAND_DISPLAY and XDG_RUNTIME_DIR) to this server's env in the MCP host's settings.",
  ],
  [
    /sandboxing failed|No usable sandbox|SUID sandbox|new namespace/i,
    "its sandbox does not work on this system, and it is never run without one.",
    "Install Chrome or Chromium from a system package, or allow unprivileged user namespaces.",
  ],
];
