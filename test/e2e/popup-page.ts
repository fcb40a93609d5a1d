import { readFileSync } from "node:fs";
import { extensionId } from "../../shared/native.ts";
import { exampleImage } from "./rig.ts";

export const popupUrl = `chrome-extension://${extensionId}/extension/popup/index.html`;

/** The popup's page, in a window of its own so that the work tab stays in front of its window. */
export async function openPopup(browser, { width = 420, height = 600 } = {}) {
  const [context] = browser.contexts();
  const session = await browser.newBrowserCDPSession();
  const [page] = await Promise.all([
    context.waitForEvent("page", (opened) => opened.url() === popupUrl),
    session.send("Target.createTarget", { url: popupUrl, newWindow: true }),
  ]);
  await session.detach();
  await page.setViewportSize({ width, height });
  await page.locator("main").waitFor();
  return page;
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

export async function fillDraft(page, question, { images = [exampleImage], mode = "Quick" } = {}) {
  await page.locator("input[type=file]").setInputFiles(images);
  await page
    .locator(".tray li")
    .nth(images.length - 1)
    .waitFor();
  await page.getByRole("radio", { name: mode }).check();
  await page.getByRole("textbox", { name: "Question" }).fill(question);
}

export async function ask(page, question, options?) {
  await fillDraft(page, question, options);
  await page.keyboard.press("Enter");
}

/** Replaces all that the popup has stored, and loads it again. An image is given by its name. */
export async function writeCells(page, cells) {
  await page.evaluate(
    ([cells, base64]) =>
      new Promise((resolve) => {
        const file = (name) =>
          new File([Uint8Array.fromBase64(base64)], name, { type: "image/png" });
        indexedDB.open("popup").onsuccess = ({ target }) => {
          const change = target.result.transaction("cells", "readwrite");
          const store = change.objectStore("cells");
          store.clear();
          for (const [key, value] of Object.entries(cells)) {
            store.put(key.endsWith("/images") ? value.map(file) : value, key);
          }
          change.oncomplete = () => resolve(null);
        };
      }),
    [cells, readFileSync(exampleImage, "base64")],
  );
  await page.reload();
}

/** All that the extension has stored, as text, with each image as its name. */
export const storedText = (page) =>
  page.evaluate(`new Promise((resolve) => {
    indexedDB.open("popup").onsuccess = ({ target }) => {
      const all = target.result.transaction("cells").objectStore("cells").getAll();
      all.onsuccess = async () => resolve(JSON.stringify(
        [all.result, await chrome.storage.local.get(), await chrome.storage.session.get()],
        (_, value) => value instanceof File ? value.name : value,
      ));
    };
  })`);

/** What a copy button puts on the clipboard, as a paste finds it. */
export async function copiedBy(page, name) {
  // The button says "Copied" only for a moment, which a slow machine would miss from outside.
  await page.evaluate(`{
    window.copied = new Promise((resolve) => {
      const look = () => document.body.innerHTML.includes("Copied") && resolve();
      new MutationObserver(look).observe(document.body, { subtree: true, attributes: true });
    });
    window.pasted = new Promise((resolve) => addEventListener("paste", (event) => {
      resolve(event.clipboardData.getData("text/plain"));
      event.preventDefault();
    }, { once: true }));
    null;
  }`);
  await button(page, name).first().click();
  await page.evaluate("copied");
  await page.keyboard.press("ControlOrMeta+V");
  return page.evaluate("pasted");
}
