import browser from "webextension-polyfill";
import * as z from "zod/mini";
import { siteOrigin } from "../../shared/chat.ts";
import { VisionError } from "../../shared/errors.ts";
import { paths } from "../page/controls.ts";
import { pageEvents, pageIn, type Page } from "./pages.ts";

const startUrl = `${siteOrigin}/`;
const loadMs = 30_000;
/** A page whose script is there connects within this, also after the worker has restarted. */
const reconnectMs = 1500;

// Session storage outlives the worker and ends with the browser, as a tab's id does.
const stored = z.object({ workTab: z.optional(z.nullable(z.int())) });
const readTabId = async () => stored.parse(await browser.storage.session.get("workTab")).workTab;
const writeTabId = (workTab: number | null) => browser.storage.session.set({ workTab });

/** The site cannot be reached, so another tab would do no better. */
export class NotLoaded extends VisionError {}

export interface WorkPage {
  page: Page;
  /** Whether it was loaded for this command, so that nobody can have used it. */
  isFresh: boolean;
}

/** `ds-vision browser` opens one tab, for us. Any other tab is the user's. */
async function claimLaunchTab(): Promise<void> {
  if ((await readTabId()) !== undefined) return;
  const [tab, another] = await browser.tabs.query({});
  // Until its first page commits, a tab's address is hidden from us.
  const isLaunchTab =
    tab && !another && (tab.url ? tab.url.startsWith(startUrl) : tab.status === "loading");
  await writeTabId((isLaunchTab && tab.id) || null);
}

/** Finding and opening the tab take turns, so that two commands do not open two. */
let lastChange: Promise<unknown> = claimLaunchTab();
function inTurn(change: () => Promise<WorkPage>): Promise<WorkPage> {
  const changed = lastChange.then(change, change);
  lastChange = changed;
  return changed;
}

async function findTab(): Promise<(browser.Tabs.Tab & { id: number }) | undefined> {
  const id = await readTabId();
  if (!id) return undefined;
  return browser.tabs.get(id).then(
    (tab) => ({ ...tab, id }),
    () => undefined,
  );
}

/** The work tab's page, if it is there and runs. */
export async function awakeWorkPage(): Promise<Page | undefined> {
  const page = pageIn((await readTabId()) ?? 0);
  return page?.sleep ? undefined : page;
}

/** The page in the work tab, which is opened or loaded at `url` if there is none that runs. */
export function workPage(signal: AbortSignal, url = startUrl): Promise<WorkPage> {
  return inTurn(async () => {
    const tab = await findTab();
    if (!tab) return open(url, signal);
    const isFrozen = "frozen" in tab && tab.frozen === true;
    const page = isFrozen ? pageIn(tab.id) : await connected(tab.id, undefined, signal);
    if (isFrozen || page?.sleep) {
      const opened = await open(url, signal);
      if (page?.sleep?.isFree) await browser.tabs.remove(tab.id).catch(() => undefined);
      return opened;
    }
    if (page) return { page, isFresh: false };
    // An address that we cannot see is another site's, where the user has taken the tab.
    const isOnSite = (await findTab())?.url?.startsWith(startUrl);
    return isOnSite ? load(tab.id, url, signal) : open(url, signal);
  });
}

export function loadWorkPage(url: string | undefined, signal: AbortSignal): Promise<WorkPage> {
  return inTurn(async () => {
    const tab = await findTab();
    return tab ? load(tab.id, url ?? startUrl, signal) : open(url ?? startUrl, signal);
  });
}

/** Leaves the old tab, as it is, to the user. */
export function replaceWorkTab(url: string | undefined, signal: AbortSignal): Promise<WorkPage> {
  return inTurn(() => open(url ?? startUrl, signal));
}

/** A background tab draws nothing. Its own window fixes that without switching the user's tab. */
export async function keepWorkTabDrawn(): Promise<void> {
  const tab = await findTab();
  if (tab && !tab.active) await browser.windows.create({ tabId: tab.id, focused: false });
}

/** Only for when the user has asked to click in the page. */
export async function showWorkTab(): Promise<void> {
  const tab = await findTab();
  if (tab?.windowId === undefined) return;
  await browser.tabs.update(tab.id, { active: true });
  await browser.windows.update(tab.windowId, { focused: true });
}

/** A sign-in in another tab does not reach a work tab that is still showing the form. */
export function followSignIns(): void {
  const isSignIn = (url: string) => paths.signIn.test(new URL(url).pathname);
  const follow = async (tabId: number, url: string) => {
    const tab = await findTab();
    if (tab?.url && tab.id !== tabId && isSignIn(tab.url) && !isSignIn(url))
      await browser.tabs.update(tab.id, { url: startUrl });
  };
  browser.tabs.onUpdated.addListener((tabId, { url }) => {
    if (url?.startsWith(startUrl)) void follow(tabId, url);
  });
}

async function open(url: string, signal: AbortSignal): Promise<WorkPage> {
  const { tabs } = await browser.windows.create({ url, focused: false });
  const id = tabs?.[0]?.id ?? 0;
  await writeTabId(id);
  return loaded(id, undefined, signal);
}

async function load(id: number, url: string, signal: AbortSignal): Promise<WorkPage> {
  const old = pageIn(id);
  await browser.tabs.update(id, { url });
  return loaded(id, old, signal);
}

async function loaded(id: number, old: Page | undefined, signal: AbortSignal): Promise<WorkPage> {
  const page = await connected(id, old, signal);
  if (page) return { page, isFresh: true };
  throw new NotLoaded("BROWSER_DISCONNECTED", "chat.deepseek.com did not load in the work tab.", {
    manual_action: "Check that the site opens in the DS-VISION browser window, then ask again.",
  });
}

/** The tab's page once it connects. Undefined if the tab has stopped loading and has none. */
async function connected(
  id: number,
  old: Page | undefined,
  signal: AbortSignal,
): Promise<Page | undefined> {
  const start = Date.now();
  for (
    let loadingAt = start;
    Date.now() - loadingAt < reconnectMs && Date.now() - start < loadMs;
  ) {
    signal.throwIfAborted();
    const page = pageIn(id);
    if (page && page !== old) return page;
    await new Promise((resolve) => {
      const lookAgain = AbortSignal.timeout(250);
      lookAgain.addEventListener("abort", resolve);
      pageEvents.addEventListener("change", resolve, { signal: lookAgain });
    });
    if (pageIn(id) !== old && pageIn(id)) continue;
    if ((await findTab())?.status === "loading") loadingAt = Date.now();
  }
  return undefined;
}
