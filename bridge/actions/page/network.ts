// What a page can reach is decided under it, where no kind of request is special: the browser
// connects by itself only to the `direct` hosts, and must ask our proxy for any other.
import type { Browser, BrowserContext, BrowserContextOptions } from "playwright-core";
import { parsePattern } from "./hosts.ts";
import { startProxy, type Dial } from "./proxy.ts";

export interface Network {
  /** Written like `gui.allowed_hosts`. */
  direct: string[];
  /** For every other host. */
  dial: Dial;
  /** Whether a tab or a frame may go there. */
  mayOpen(url: URL): boolean;
  onFailure(host: string, port: number, reason: string): void;
  onStopped(url: URL): void;
}

/** Closes the ways around a context's proxy: name lookups, UDP, and the browser's own requests. */
export function networkFlags(direct: string[]): string[] {
  const names = direct
    .map(parsePattern)
    .map(({ wildcard, name }) => wildcard + name.replace(/\.0\.0\.0\/8$/, ".*"))
    .map((name) => `EXCLUDE ${name.replace(/^\[|\]$/g, "")}`);
  return [
    `--host-resolver-rules=${["MAP * ~NOTFOUND", "EXCLUDE 127.0.0.1", ...names].join(", ")}`,
    "--proxy-server=socks5://nowhere.invalid",
    "--proxy-bypass-list=<-loopback>",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    // The same, as the headless shell names it.
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
  ];
}

/** The browser was started with `networkFlags`, and has no other context while this one is open. */
export async function guardedContext(
  browser: Browser,
  network: Network,
  options: BrowserContextOptions,
): Promise<BrowserContext> {
  const proxy = await startProxy(network.dial, (...failure) => network.onFailure(...failure));
  const direct = network.direct
    .map(parsePattern)
    .map(({ wildcard, name, port }) => wildcard + name + (port ? `:${port}` : ""));
  try {
    // Without the first rule, Chromium goes around any proxy to loopback and link-local addresses.
    const bypass = ["<-loopback>", ...direct].join();
    const context = await browser.newContext({
      ...options,
      proxy: { server: proxy.server, bypass },
    });
    context.on("close", () => proxy.close());
    await stopNavigations(browser, context, network);
    return context;
  } catch (error) {
    proxy.close();
    throw error;
  }
}

/**
 * A refused connection would replace the page with an error, where an abort leaves it showing.
 * Playwright's own routing sees no redirects, so this listens on the browser itself.
 */
async function stopNavigations(browser: Browser, context: BrowserContext, network: Network) {
  const session = await browser.newBrowserCDPSession();
  context.on("close", () => void session.detach().catch(() => {}));

  async function stop(requestId: string, targetId: string, url: URL): Promise<void> {
    network.onStopped(url);
    await session.send("Fetch.failRequest", { requestId, errorReason: "Aborted" });
    // A new tab that was stopped on its way would cover the page, and never tell Playwright of itself.
    const { targetInfo } = await session.send("Target.getTargetInfo", { targetId });
    if (targetInfo.openerId && !targetInfo.url) {
      await session.send("Target.closeTarget", { targetId });
    }
  }

  session.on("Fetch.requestPaused", ({ requestId, frameId, request }) => {
    const url = new URL(request.url);
    const decision = network.mayOpen(url)
      ? session.send("Fetch.continueRequest", { requestId })
      : stop(requestId, frameId, url);
    // The page may have dropped the request meanwhile.
    decision.catch(() => {});
  });
  await session.send("Fetch.enable", {
    patterns: [{ urlPattern: "http*", resourceType: "Document" }],
  });
}
