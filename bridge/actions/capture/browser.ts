import PQueue from "p-queue";
import type { Browser } from "playwright-core";
import { findBrowser } from "../../install/browser/find.ts";
import type { Context } from "../../jobs/job.ts";
import { launch } from "../page/launch.ts";
import { networkFlags } from "../page/network.ts";

/** Starting a browser takes most of a capture's time, and an agent captures after each edit. */
const keptMs = 120_000;

const turns = new PQueue({ concurrency: 1 });
let kept: { browser: Browser; key: string; timer?: NodeJS.Timeout } | undefined;

/** Lends a headless browser to one capture at a time. Each makes a context of its own. */
export function withBrowser<Value>(
  direct: string[],
  { signal, whole }: Context,
  use: (browser: Browser) => Promise<Value>,
): Promise<Value> {
  return turns.add(async () => {
    signal.throwIfAborted();
    const args = networkFlags(direct);
    const key = JSON.stringify([findBrowser().path, args]);
    if (kept?.key !== key || !kept.browser.isConnected()) await closeBrowser();
    kept ??= { key, browser: await launch({ headless: true, args }, "CAPTURE_FAILED") };
    const lent = kept;
    clearTimeout(lent.timer);
    try {
      return await use(lent.browser);
    } finally {
      // A caller that takes the whole result is a command, which ends with it.
      if (whole) await closeBrowser();
      else lent.timer = setTimeout(() => void turns.add(closeBrowser), keptMs).unref();
    }
  });
}

export async function closeBrowser(): Promise<void> {
  const closing = kept;
  kept = undefined;
  clearTimeout(closing?.timer);
  await closing?.browser.close();
}
