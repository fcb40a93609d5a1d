import { chromium } from "playwright-core";
import { afterAll, beforeEach, expect, test } from "vitest";
import { chromiumPath } from "../chromium.ts";
import { startSite } from "./site.ts";

const site = await startSite();
const browser = await chromium.launch({ executablePath: chromiumPath, args: site.browserFlags });
const page = await browser.newPage();
await page.goto("https://chat.deepseek.com/");

beforeEach(() => site.reset());
afterAll(async () => {
  await browser.close();
  await site.close();
});

const answer = page.locator(".ds-assistant-message-main-content");

async function ask(prompt: string) {
  await site.act({ type: "type", text: prompt });
  await site.act({ type: "send" });
}

test("the server records what the page's controls sent, and the page draws the answer", async () => {
  await site.set({
    answer: ({ images }) => ({ text: `**${images[0]?.name}** 好😄`, cutBytes: 9 }),
  });
  await site.act({ type: "click", control: "deepThink" });
  await site.act({ type: "attach", name: "dot.gif" });
  await ask("What is this?");
  await page.waitForSelector("._0a3d93b");
  expect(await answer.textContent()).toBe("dot.gif 好😄");
  expect(site.received.completions).toMatchObject([
    { prompt: "What is this?", thinking: true, search: true, images: [{ width: 1, height: 1 }] },
  ]);
});

test("an open page follows a change of scenario, and a redesign keeps no known class", async () => {
  await site.set({ redesign: true, generation: "G3", draft: "unsent" });
  expect(await site.inspect()).toMatchObject({ draft: "unsent", hookedFirst: false });
  expect(await page.innerHTML("#root")).not.toMatch(/ds-|_52c986b|data-model-type|DeepThink/);
});

test("a second generation is refused while the first is held", async () => {
  await site.set({ answer: () => ({ text: "Still going", hold: new Promise(() => {}) }) });
  await ask("First");
  await answer.waitFor();
  await site.act({ type: "newChat" });
  await ask("Second");
  expect(await page.textContent("._1ce76f5")).toMatch(/being generated/);
  expect(site.received.maxConcurrent).toBe(2);
});
