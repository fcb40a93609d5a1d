import type { Browser, BrowserContext, Page } from "playwright-core";
import type { Warning } from "../../../shared/warning.ts";
import type { Size } from "../../evidence/coordinates.ts";
import { isListed } from "../page/hosts.ts";
import { launch, sandboxWarnings } from "../page/launch.ts";
import { inTime, watchLoading } from "../page/loading.ts";
import { guardedContext, networkFlags } from "../page/network.ts";
import { watchPage } from "../page/page-watch.ts";
import { watchProblems } from "../page/problems.ts";
import { withoutSecrets } from "../page/secrets.ts";
import { registerSelector } from "./elements.ts";
import { outlastAnimations } from "./in-page/animations.ts";
import { watchControls } from "./in-page/watch.ts";

/** How the next JavaScript dialog is answered. */
type DialogAnswer = "accept" | "dismiss" | "leave to the user";
type Notice = (code: string, message: string) => void;

export type AgentWindow = Awaited<ReturnType<typeof openWindow>>;

/** After three seconds, text that waits for its font is drawn in another. */
const patience = { quietMs: 150, requestMs: 3000, totalMs: 3000 };

/** A browser of the agent's own. Its context is off the record, so cookies never reach the disk. */
export async function openWindow(allowedHosts: string[] | undefined) {
  const notices = new Map<string, Warning>();
  const notice: Notice = (code, message) => {
    if (notices.size < 20) notices.set(message, { code, message });
  };
  for (const { code, message } of sandboxWarnings()) notice(code, message);
  await registerSelector();
  const args = ["--window-size=1280,900", ...(allowedHosts ? networkFlags(allowedHosts) : [])];
  const browser = await launch({ headless: false, args }, "GUI_ACTION_FAILED");
  try {
    const context = await newContext(browser, allowedHosts, notice);
    context.setDefaultTimeout(10_000);
    await context.addInitScript(watchPage);
    await context.addInitScript(watchControls);

    const dialogs: { answer: DialogAnswer } = { answer: "dismiss" };
    context.on("dialog", (dialog) => {
      if (dialogs.answer === "leave to the user") return;
      const accepts = dialogs.answer === "accept" || dialog.type() === "beforeunload";
      const outcome = accepts ? "accepted" : "dismissed";
      notice(
        "DIALOG",
        `A ${dialog.type()} dialog was ${outcome}: ${withoutSecrets(dialog.message())}`,
      );
      (accepts ? dialog.accept() : dialog.dismiss()).catch(() => {});
    });
    let viewport: Size | undefined;
    context.on("page", (page) => {
      if (context.pages().length > 1) notice("NEW_TAB", "A new tab opened and is now the page.");
      if (viewport) page.setViewportSize(viewport).catch(() => {});
      page.on("download", () => notice("DOWNLOAD_BLOCKED", "A download was refused."));
      page.on("filechooser", () => notice("UPLOAD_BLOCKED", "A file chooser was refused."));
      page.on("close", () => context.pages().length === 0 && void browser.close());
    });

    const loading = watchLoading(context);
    const takeProblems = watchProblems(context, (url) =>
      isListed(url, allowedHosts) ? undefined : null,
    );
    const first = await context.newPage();
    const page = (): Page => context.pages().at(-1) ?? first;

    return {
      browser,
      closed: new Promise<undefined>((end) => browser.once("disconnected", () => end(undefined))),
      dialogs,
      /** The newest tab. */
      page,
      httpStatus: () => loading.statusOf(page()),
      /** For this tab and those that open later. */
      resize: (size: Size) => page().setViewportSize((viewport = size)),
      takeProblems,
      /** What happened since the last call, beyond what the caller asked for. */
      takeNotices(): Warning[] {
        const taken = [...notices.values()];
        notices.clear();
        return taken;
      },
      /** Does something, and gives the page a moment to load what that set off. */
      async perform<Value>(action: () => Promise<Value>, signal: AbortSignal): Promise<Value> {
        loading.forget();
        const outcome = await action();
        await loading.settle(patience, signal);
        // The page may be gone or stuck, which the look that follows will find.
        await inTime(page().evaluate(outlastAnimations, 1000), 2000).catch(() => {});
        return outcome;
      },
    };
  } catch (error) {
    await browser.close();
    throw error;
  }
}

function newContext(
  browser: Browser,
  hosts: string[] | undefined,
  notice: Notice,
): Promise<BrowserContext> {
  const options = { viewport: null, acceptDownloads: false };
  if (!hosts) return browser.newContext(options);
  const blocked = (host: string) =>
    notice("HOST_BLOCKED", `${host} is not in gui.allowed_hosts, so a request to it was stopped.`);
  return guardedContext(
    browser,
    {
      direct: hosts,
      dial: () => Promise.reject(new Error("not listed")),
      mayOpen: (url) => isListed(url, hosts),
      onFailure: (host, port) => blocked([80, 443].includes(port) ? host : `${host}:${port}`),
      onStopped: ({ host }) => blocked(host),
    },
    options,
  );
}
