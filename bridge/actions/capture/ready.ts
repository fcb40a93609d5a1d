import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { messageOf } from "../../../shared/errors.ts";
import { inTime } from "../page/loading.ts";
import { comeToRest, scrollThrough } from "./in-page.ts";
import { longestSide } from "./picture.ts";
import type { Options } from "./request.ts";
import type { Tab } from "./tab.ts";

const patience = { quietMs: 40, requestMs: 5000, totalMs: 10_000 };
const waitForMs = 15_000;

/** Waits until the page looks as it will. Returns the addresses that it gave up on. */
export async function becomeReady({ page, loading }: Tab, options: Options, signal: AbortSignal) {
  const { wait_for, full_page, selector, scale } = options;
  // A step fails when the page moves on, and hangs behind a request that the last wait will name.
  const attempt = (step: Promise<unknown>, ms: number) => inTime(step, ms).catch(() => {});

  await attempt(page.waitForLoadState("load"), patience.requestMs);
  if (wait_for !== undefined) await waitFor(page, wait_for, signal);
  const late = await loading.settle(patience, signal);
  if (full_page || selector)
    await attempt(page.evaluate(scrollThrough, longestSide / scale), 10_000);
  await attempt(page.evaluate(comeToRest), late.length > 0 ? 500 : patience.requestMs);
  return loading.settle({ ...patience, quietMs: 0 }, signal);
}

async function waitFor(page: Page, awaited: string | number, signal: AbortSignal): Promise<void> {
  // The command line gives a number as text.
  if (typeof awaited === "number" || /^\d+$/.test(awaited)) {
    return sleep(Math.min(Number(awaited), 30_000), undefined, { signal });
  }
  const element = page.locator(awaited).filter({ visible: true }).first();
  await element.waitFor({ timeout: waitForMs }).catch((error: unknown) => {
    if (!messageOf(error).includes("Timeout")) throw error;
    throw new Error(`options.wait_for: nothing visible matched it in ${waitForMs / 1000} s.`);
  });
}
