import type { Browser, BrowserContext } from "playwright-core";
import { VisionError } from "../../../shared/errors.ts";

const defaultPorts: Record<string, string> = {
  "http:": "80",
  "https:": "443",
  "ws:": "80",
  "wss:": "443",
};

/** Whether the browser may contact this address. With no list, any web address will do. */
export function isAllowed(address: string | URL, allowedHosts: string[] | undefined): boolean {
  const url = new URL(address);
  const defaultPort = defaultPorts[url.protocol];
  if (!defaultPort) return false;
  const host = url.hostname.replace(/\.$/, "");
  return (
    allowedHosts?.some((pattern) => {
      const [, wildcard, name, port] = /^(\*\.)?(.*?)(?::(\d+))?$/.exec(pattern) ?? [];
      const listed = new URL(`http://${name}`).hostname;
      const isSamePort = !port || port === (url.port || defaultPort);
      return isSamePort && (wildcard ? host.endsWith(`.${listed}`) : host === listed);
    }) ?? true
  );
}

export function checkAddress(address: string, allowedHosts: string[] | undefined): void {
  const refused = (problem: string) => new VisionError("GUI_URL_REFUSED", `url: ${problem}`);
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    throw refused("expected an address that begins with http:// or https://.");
  }
  const { username, password, host } = new URL(address);
  if (username || password) throw refused("leave out the name and password; the user signs in.");
  if (!isAllowed(address, allowedHosts)) throw refused(`${host} is not in gui.allowed_hosts.`);
}

/** An address as results and records hold it: a sign-in often ends with a token in the address. */
export function withoutSecrets(address: string): string {
  return address
    .slice(0, 1000)
    .replace(/(?<=\/\/)[^/?#]*@/, "")
    .replace(/(?<=[?&#;])([^=&#?;]*)=[^&#]*/g, (pair, name: string) =>
      /token|code|key|secret|pass|session|sig|auth|ticket|saml|jwt|credential/i.test(name)
        ? `${name}=[removed]`
        : pair,
    );
}

/**
 * Stops each request to a host off the list before it leaves. Playwright's own routing sees no
 * redirects, so this listens on the browser itself, which covers every tab, frame and worker.
 */
export async function guardRequests(
  browser: Browser,
  context: BrowserContext,
  allowedHosts: string[],
  onBlocked: (host: string) => void,
): Promise<void> {
  const session = await browser.newBrowserCDPSession();
  /** A new tab that was stopped on its way would cover the page, and never tell Playwright of itself. */
  async function closeIfBlank(targetId: string): Promise<unknown> {
    const { targetInfo } = await session.send("Target.getTargetInfo", { targetId });
    return (
      targetInfo.openerId && !targetInfo.url && session.send("Target.closeTarget", { targetId })
    );
  }

  session.on("Fetch.requestPaused", ({ requestId, frameId, request: { url } }) => {
    const passes = URL.canParse(url) && isAllowed(url, allowedHosts);
    if (!passes) onBlocked(url.split("/")[2]?.split("@").at(-1) ?? "");
    // Unlike other failures, an abort leaves the tab on the page that it was showing.
    const decision = passes
      ? session.send("Fetch.continueRequest", { requestId })
      : session.send("Fetch.failRequest", { requestId, errorReason: "Aborted" });
    // The page may have dropped the request meanwhile.
    decision.then(() => passes || closeIfBlank(frameId)).catch(() => {});
  });
  await session.send("Fetch.enable", { patterns: [{ urlPattern: "http*" }] });
  await context.routeWebSocket(
    (url) => !isAllowed(url, allowedHosts),
    (socket) => {
      onBlocked(new URL(socket.url()).host);
      return socket.close();
    },
  );
}
