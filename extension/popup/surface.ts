// One page serves as the toolbar popup, the side panel and a tab.
import browser from "webextension-polyfill";

const isPopup = browser.extension.getViews({ type: "popup" }).includes(window);
const [ownTab, ownWindow] = await Promise.all([
  browser.tabs.getCurrent(),
  browser.windows.getCurrent(),
]);

export const surface = isPopup ? "popup" : ownTab ? "tab" : "panel";

export async function openAsTab(): Promise<void> {
  await browser.tabs.create({ url: location.href });
  window.close();
}

/** The browser allows this only during a click, which is why the window's id is at hand. */
export async function openAsPanel(): Promise<void> {
  await chrome.sidePanel.open({ windowId: ownWindow.id ?? chrome.windows.WINDOW_ID_CURRENT });
  window.close();
}
