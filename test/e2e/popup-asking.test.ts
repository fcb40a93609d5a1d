import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { draw } from "../rounds/pictures.ts";
import { ask, button, fillDraft, openPopup, storedText, writeCells } from "./popup-page.ts";
import { soon, usePopup } from "./popup-rig.ts";
import version1 from "./popup-version-1.json" with { type: "json" };
import { exampleImage } from "./rig.ts";

const popup = usePopup();
const { rig, texts, sent, reply } = popup;

// Recorded from the build of version 1. Its dates are moved, so that they do not expire.
const asOfToday = {
  ...version1.cells,
  threads: version1.cells.threads.map((thread, at) => ({ ...thread, asked_at: Date.now() - at })),
};

const tray = () => texts(".tray li");
const recent = () => texts(".recent .lines > :first-child");
const question = () => popup.page.getByRole("textbox", { name: "Question" });
const bin = () => button(popup.page, "Delete this question and its images");
const focused = () => soon(() => popup.page.evaluate("document.activeElement.ariaLabel"));
const three = () =>
  Promise.all(
    ["a", "b", "c"].map((name, at) =>
      draw(rig.cwd, `${name}.png`, 200 + at, 100, [9, 9, 50, 50, "#222"]),
    ),
  );

async function askAndLeave(words, options?) {
  await ask(popup.page, words, options);
  await popup.page.locator(".answer, [role=alert] strong").waitFor();
  await button(popup.page, "New question").click();
}

/** Puts a picture, and perhaps text, on the real clipboard. */
const copy = (text?) =>
  popup.page.evaluate(
    ([base64, text]) => {
      const picture = new Blob([Uint8Array.fromBase64(base64)], { type: "image/png" });
      const item = { "image/png": picture, ...(text && { "text/plain": text }) };
      return navigator.clipboard.write([new ClipboardItem(item)]);
    },
    [readFileSync(exampleImage, "base64"), text],
  );

const records = () =>
  ["runs", "sessions"]
    .flatMap((name) => readdirSync(join(rig.dataDir, name)).map((file) => join(name, file)))
    .map((path) => {
      try {
        return readFileSync(join(rig.dataDir, path), "utf8");
      } catch {
        return "";
      }
    })
    .join();

test("a double click removes one image, and the focus goes to the next or to the question", async () => {
  const { page } = popup;
  await fillDraft(page, "", { images: await three() });
  // In a row that is centred, the next image's button comes to lie elsewhere. So the second click
  // is made on that button itself.
  await button(page, "Remove a.png").click();
  await tray().toEqual(["b.png", "c.png"]);
  await focused().toBe("Remove b.png");
  const { x, y } = await button(page, "Remove b.png").boundingBox();
  await page.mouse.move(x + 12, y + 12);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await button(page, "Remove c.png").press("Enter");
  await tray().toEqual(["b.png"]);
  await focused().toBe("Remove b.png");
  await page.keyboard.press("Enter");
  await focused().toBe("Question");
});

test("dragging a thumbnail, or an arrow key, changes the order in which the images are sent", async () => {
  const { page } = popup;
  await fillDraft(page, "Which?", { images: await three() });
  await page.locator(".tray li").first().dragTo(page.locator(".tray li").last());
  await tray().toEqual(["b.png", "c.png", "a.png"]);
  await button(page, "Remove c.png").press("ArrowLeft");
  await tray().toEqual(["c.png", "b.png", "a.png"]);
  await focused().toBe("Remove c.png");
  await button(page, "Ask").click();
  await page.locator(".answer").waitFor();
  expect(sent()[0].images.map(({ width }) => width)).toEqual([202, 201, 200]);
});

test("a question that is too long keeps its end, and is not sent until it fits", async () => {
  const { page } = popup;
  await fillDraft(page, "");
  await page.keyboard.insertText(`${"x".repeat(8000)} end`);
  await page.keyboard.press("Enter");
  await texts(".refusal").toEqual([expect.stringContaining("8004 characters")]);
  expect(await question().inputValue()).toMatch(/ end$/);
  await question().fill("Short");
  await page.keyboard.press("Enter");
  await texts("article h2").toEqual(["Short"]);
  await page.locator(".answer").waitFor();
  expect(sent()).toHaveLength(1);
});

test("Enter just after a paste waits for the image, and an SVG is drawn at its viewBox's size", async () => {
  const { page } = popup;
  await page.getByRole("radio", { name: "Quick" }).check();
  await question().fill("What is this?");
  await page.evaluate(`{
    const svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1200 800"><circle cx="600" cy="400" r="300"/></svg>';
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([svg], "a.svg", { type: "image/svg+xml" }));
    document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  }`);
  await page.locator(".answer").waitFor();
  expect(sent()[0].images).toMatchObject([{ width: 1200, height: 800 }]);
});

test("text that is pasted with a picture stays text, and the picture is added only on request", async () => {
  const { page } = popup;
  await ask(page, "First");
  const followup = page.getByRole("textbox", { name: "Follow-up" });
  await followup.click();
  await copy("A1\tB1");
  await page.keyboard.press("ControlOrMeta+V");
  await soon(() => followup.inputValue()).toBe("A1\tB1");

  await button(page, "New question").click();
  await page.locator("h1").click();
  await page.keyboard.press("ControlOrMeta+V");
  await soon(() => question().inputValue()).toBe("A1\tB1");
  await tray().toEqual([]);
  await button(page, "Add to the draft").click();
  await tray().toEqual(["image.png"]);
  await copy();
  await page.keyboard.press("ControlOrMeta+V");
  await tray().toEqual(["image.png (1)", "image.png (2)"]);
});

test("a question's images fill an empty draft, and change another only on request", async () => {
  const { page } = popup;
  const reuse = async () => {
    await page.locator(".recent li button").click();
    await button(page, "Use these images in a new question").click();
  };
  await askAndLeave("First");
  await fillDraft(page, "", { images: (await three()).slice(0, 1) });
  await reuse();
  await button(page, "Use in their place").waitFor();
  await tray().toEqual(["a.png"]);
  await button(page, "Use in their place").click();
  await tray().toEqual(["payment-failed.png"]);
  await button(page, "Remove payment-failed.png").click();
  await tray().toEqual([]);
  await reuse();
  await tray().toEqual(["payment-failed.png"]);
});

test("a double click on Clear deletes nothing, and Undo brings back what the bin or Clear took", async () => {
  const { page } = popup;
  await writeCells(page, asOfToday);
  await button(page, "Clear").dblclick();
  await button(page, "Delete all, with their images").click();
  await recent().toEqual([]);
  await button(page, "Undo").click();
  await recent().toEqual(["What went wrong?", "Who is this?"]);

  await page.locator(".recent li button").first().click();
  await bin().dblclick();
  await recent().toEqual(["Who is this?"]);
  await button(page, "Undo").click();
  await page.locator("figure .box").waitFor();
});

test("the history and the draft of version 1 open whole", async () => {
  const { page } = popup;
  await writeCells(page, asOfToday);
  await tray().toEqual(["payment-failed.png"]);
  expect(await question().inputValue()).toBe("Half a question");
  expect(await page.getByRole("combobox").inputValue()).toBe("table");
  await texts(".recent .lines .detail").toEqual([
    "Confirmed · The card was declined",
    "DeepSeek declined to answer",
  ]);
  await page.locator(".recent li button").first().click();
  await texts(".answer .prose").toEqual(["The card was declined", "$42.50"]);
  await texts(".statement").toHaveLength(4);
  await texts("figure .number").toEqual(["1", "2"]);
  await texts(".caution").toEqual([expect.stringContaining("are not drawn")]);
  expect(await page.getByRole("textbox", { name: "Follow-up" }).inputValue()).toBe("And the tax");
});

test("a deleted question leaves no word in the browser or the data folder, and others stay", async () => {
  const { page } = popup;
  await reply("answer: walrus", "answer: walrus", "answer: narwhal", { retract: "after-finish" });
  await ask(page, "Secret animal?", { mode: "Verified" });
  await page.getByRole("textbox", { name: "Follow-up" }).fill("Secret other?");
  await page.keyboard.press("Enter");
  await texts(".answer .prose").toEqual(["walrus", "narwhal"]);
  await button(page, "New question").click();
  await askAndLeave("Secret refusal?");
  await reply("answer: kept");
  await askAndLeave("Public?");
  expect(records()).toMatch(/Secret animal.*Secret animal/);

  for (const words of ["Secret animal?", "Secret refusal?"]) {
    await page.locator(".recent li button", { hasText: words }).click();
    await bin().click();
  }
  await button(page, "Delete for good now").click();
  await soon(records).not.toMatch(/Secret|walrus|narwhal/);
  await soon(() => storedText(page)).not.toMatch(/Secret|walrus|narwhal/);
  expect(records()).toContain("Public?");
  await recent().toEqual(["Public?"]);
});

test("forget takes an image out of the questions and the draft, and purge takes every question", async () => {
  const { page } = popup;
  const [gone, kept] = await three();
  await askAndLeave("About a", { images: [gone] });
  await askAndLeave("About b", { images: [kept] });
  await fillDraft(page, "Draft", { images: [gone, kept] });
  await rig.call({ action: "memory", operation: "forget", inputs: [gone] });
  await recent().toEqual(["About b"]);
  await tray().toEqual(["b.png"]);
  expect(await storedText(page)).not.toMatch(/About a|a\.png/);

  await rig.call({ action: "sessions", operation: "purge" });
  await recent().toEqual([]);
  await tray().toEqual(["b.png"]);
  await soon(() => readdirSync(join(rig.dataDir, "erasures"))).toEqual([]);
});

test("a forget while the browser is closed says what is left, and that goes when it opens", async () => {
  const image = join(rig.cwd, "later.png");
  writeFileSync(image, readFileSync(exampleImage));
  await askAndLeave("Later", { images: [image] });
  await rig.closeBrowser();
  const { left } = await rig.call({ action: "memory", operation: "forget", inputs: [image] });
  expect(JSON.stringify(left)).toContain("popup");
  await rig.openBrowser();
  popup.browser = await rig.attach();
  popup.page = await openPopup(popup.browser);
  await soon(() => storedText(popup.page)).not.toMatch(/later/i);
});
