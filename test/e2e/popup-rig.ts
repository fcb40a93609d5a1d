import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { openPopup, writeCells } from "./popup-page.ts";
import { useRig } from "./use-rig.ts";

export const soon = (read) => expect.poll(read, { timeout: 20_000, interval: 25 });

/** One browser for a test file, and for each test a popup with nothing stored. */
export function usePopup() {
  const rig = useRig();
  const popup = {
    rig,
    browser: undefined,
    page: undefined,
    texts: (selector) => soon(() => popup.page.locator(selector).allTextContents()),
    sent: () => rig.site.received.completions,
    /** The site gives these replies in turn, and the last one again. */
    reply: (...replies) =>
      rig.site.set({ answer: ({ index }) => replies[Math.min(index, replies.length - 1)] }),
  };
  beforeAll(async () => {
    popup.browser = await rig.attach();
    popup.page = await openPopup(popup.browser);
    popup.page.setDefaultTimeout(50_000);
  });
  afterAll(() => popup.browser.close());
  beforeEach(() => popup.page.locator(".composer").waitFor());
  afterEach(() => writeCells(popup.page, {}));
  return popup;
}
