// Keeps the status true to the page, by looking when something has happened and never on a timer.
import browser from "webextension-polyfill";
import { pageGates } from "../../shared/popup.ts";
import { callHost, hostEvents, hostState } from "./native-port.ts";
import { awakePages, pageEvents } from "./pages.ts";
import { awakeWorkPage } from "./work-tab.ts";

/** Whether a look is due. A new host knows nothing of the page, and a look waits for the queue. */
let isDue = true;

const isGated = () => pageGates.has(hostState().obstacle?.code ?? "DS_VISION_ERROR");

/** Looks only at a page that is open and idle: a status is no reason to open a window. */
export async function checkPage(): Promise<void> {
  const hasPage =
    (await awakeWorkPage()) ?? (isGated() && awakePages().some((page) => page.isClear));
  if (hostState().status?.queue !== 0 || !hasPage) return;
  isDue = false;
  // What the look finds comes back in the status. One that fails has found nothing.
  await callHost({ action: "status" }).catch(() => undefined);
}

export function watchGates(): void {
  function checkIfInDoubt(): void {
    isDue ||= isGated();
    if (isDue) void checkPage();
  }
  hostEvents.addEventListener("change", () => {
    if (!hostState().status) isDue = true;
    else if (isDue) void checkPage();
  });
  pageEvents.addEventListener("change", checkIfInDoubt);
  // Only a tab of the site shows us its address.
  browser.tabs.onUpdated.addListener((_id, _change, { url }) => url && checkIfInDoubt());
  browser.windows.onFocusChanged.addListener(checkIfInDoubt);
}
