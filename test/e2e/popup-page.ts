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
