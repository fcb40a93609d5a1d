// Keeps the status true to the page, by looking when something has happened and never on a timer.
import browser from "webextension-polyfill";
import * as z from "zod/mini";
import { pageGates } from "../../shared/popup.ts";
import { callHost, hostEvents, hostState } from "./native-port.ts";
import { pageEvents, pageIn } from "./pages.ts";

/** Whether this host has seen the page. A new one knows nothing of it. */
let hasLooked = false;

/** Looks only at a work tab that is open and idle: a status is no reason to open a window. */
export async function checkPage(): Promise<void> {
  const { workTab } = await browser.storage.session.get("workTab");
  const tabId = z.int().safeParse(workTab).data;
  if (hostState().status?.queue !== 0 || !tabId || !pageIn(tabId)) return;
  hasLooked = true;
  // What the look finds comes back in the status. One that fails has found nothing.
  await callHost({ action: "status" }).catch(() => undefined);
}

export function watchGates(): void {
  function checkIfInDoubt(): void {
    const { obstacle } = hostState();
    if (!hasLooked || (obstacle && pageGates.has(obstacle.code))) void checkPage();
  }
  hostEvents.addEventListener("change", () => {
    if (!hostState().status) hasLooked = false;
    else if (!hasLooked) void checkPage();
  });
  pageEvents.addEventListener("change", checkIfInDoubt);
  // Only a tab of the site shows us its address.
  browser.tabs.onUpdated.addListener((_id, _change, { url }) => url && checkIfInDoubt());
  browser.windows.onFocusChanged.addListener(checkIfInDoubt);
}
