import type { Browser } from "playwright-core";
import { isLoopback, portOf } from "../page/hosts.ts";
import { watchLoading } from "../page/loading.ts";
import { guardedContext, type Network } from "../page/network.ts";
import { watchPage } from "../page/page-watch.ts";
import { watchProblems } from "../page/problems.ts";
import { dialPublic } from "../page/proxy.ts";
import { serveFolder } from "./folder.ts";
import type { Options } from "./request.ts";
import type { Site } from "./site.ts";

export type Tab = Awaited<ReturnType<typeof openTab>>;

/** A blank tab that remembers nothing, and reaches only the site and the public internet. */
export async function openTab(browser: Browser, site: Site, options: Options) {
  /** Why we let a request fail, by its address or by its host and port. */
  const reasons = new Map<string, string>();
  const stopped: string[] = [];
  const network: Network = {
    ...site,
    dial: dialPublic,
    onFailure: (host, port, reason) => reasons.set(`${host}:${port}`, reason),
    onStopped(url) {
      stopped.push(url.host);
      reasons.set(url.href, "is refused: other hosts need gui.enabled and gui.allowed_hosts");
    },
  };
  const context = await guardedContext(browser, network, {
    viewport: { width: options.width, height: options.height },
    deviceScaleFactor: options.scale,
    colorScheme: options.color_scheme,
    acceptDownloads: false,
    // A development server signs its own certificate.
    ignoreHTTPSErrors: site.url.protocol === "https:" && isLoopback(site.url),
  });
  const close = () => context.close().catch(() => {});
  try {
    context.setDefaultTimeout(10_000);
    await context.addInitScript(watchPage);
    if (site.file) await serveFolder(context, site.file, (url, why) => reasons.set(url, why));
    const loading = watchLoading(context);
    const takeProblems = watchProblems(
      context,
      (url) => reasons.get(url.href) ?? reasons.get(`${url.hostname}:${portOf(url)}`),
    );
    return { page: await context.newPage(), loading, takeProblems, stopped, close };
  } catch (error) {
    await close();
    throw error;
  }
}
