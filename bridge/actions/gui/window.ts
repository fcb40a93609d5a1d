import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Browser, type Page, type Request } from "playwright-core";
import { messageOf, VisionError } from "../../../shared/errors.ts";
import type { Warning } from "../../../shared/warning.ts";
import { findBrowser } from "../../install/browser/find.ts";
import { guardRequests } from "./hosts.ts";
import { watchPage } from "../page/page-watch.ts";

/** How the next JavaScript dialog is answered. */
type DialogAnswer = "accept" | "dismiss" | "leave to the user";

export type AgentWindow = Awaited<ReturnType<typeof openWindow>>;

/**
 * A browser of the agent's own. Its context is off the record, so cookies never reach the disk,
 * and Playwright ends it and deletes its profile when this process exits.
 */
export async function openWindow(allowedHosts: string[] | undefined) {
  const notices = new Map<string, Warning>();
  const notice = (code: string, message: string) => {
    if (notices.size < 20) notices.set(message, { code, message });
  };
  const browser = await launch(notice);
  try {
    const context = await browser.newContext({ viewport: null, acceptDownloads: false });
    context.setDefaultTimeout(10_000);
    await context.addInitScript(watchPage);
    if (allowedHosts) {
      await guardRequests(browser, context, allowedHosts, (host) =>
        notice(
          "HOST_BLOCKED",
          `${host} is not in gui.allowed_hosts, so a request to it was stopped.`,
        ),
      );
    }

    const dialogs: { answer: DialogAnswer } = { answer: "dismiss" };
    context.on("dialog", (dialog) => {
      if (dialogs.answer === "leave to the user") return;
      const accepts = dialogs.answer === "accept" || dialog.type() === "beforeunload";
      const outcome = accepts ? "accepted" : "dismissed";
      notice(
        "DIALOG",
        `A ${dialog.type()} dialog was ${outcome}: ${dialog.message().slice(0, 300)}`,
      );
      (accepts ? dialog.accept() : dialog.dismiss()).catch(() => {});
    });
    context.on("page", (page) => {
      if (context.pages().length > 1) notice("NEW_TAB", "A new tab opened and is now the page.");
      page.on("download", () => notice("DOWNLOAD_BLOCKED", "A download was refused."));
      page.on("filechooser", () => notice("UPLOAD_BLOCKED", "A file chooser was refused."));
      page.on("close", () => context.pages().length === 0 && void browser.close());
    });

    const loading = new Set<Request>();
    context.on("request", (request) => {
      if (!["eventsource", "media"].includes(request.resourceType())) loading.add(request);
    });
    context.on("requestfinished", (request) => loading.delete(request));
    context.on("requestfailed", (request) => loading.delete(request));
    const first = await context.newPage();
    const page = (): Page => context.pages().at(-1) ?? first;

    return {
      browser,
      closed: new Promise<undefined>((end) => browser.once("disconnected", () => end(undefined))),
      dialogs,
      /** The newest tab. */
      page,
      /** What happened since the last call, beyond what the caller asked for. */
      takeNotices(): Warning[] {
        const taken = [...notices.values()];
        notices.clear();
        return taken;
      },
      /** Does something, and gives the page a moment to load what that set off. */
      async perform(action: () => Promise<unknown>, signal: AbortSignal): Promise<void> {
        loading.clear();
        await action();
        for (let waited = 0, quiet = 0; quiet < 2 && waited < 10_000; waited += 75) {
          await sleep(75, undefined, { signal });
          // A long poll never ends, so only a new document is worth the full wait.
          const matters = (request: Request) => waited < 2000 || request.isNavigationRequest();
          quiet = [...loading].some(matters) ? 0 : quiet + 1;
        }
      },
    };
  } catch (error) {
    await browser.close();
    throw error;
  }
}

async function launch(notice: (code: string, message: string) => void): Promise<Browser> {
  const { name, path } = findBrowser();
  const isRoot = process.getuid?.() === 0;
  if (isRoot) notice("NO_SANDBOX", "Chromium cannot use its sandbox as root, so it has none.");
  try {
    return await chromium.launch({
      executablePath: path,
      headless: false,
      chromiumSandbox: !isRoot,
      args: ["--window-size=1280,900"],
      timeout: 60_000,
      // The process decides when it exits.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  } catch (error) {
    const output = messageOf(error);
    const [, cause, manual_action] = launchFailures.find(([sign]) => sign.test(output)) ?? [];
    const message = `${name} did not start: ${cause ?? output.split("\n")[0]}`;
    throw new VisionError("GUI_ACTION_FAILED", message, {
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
