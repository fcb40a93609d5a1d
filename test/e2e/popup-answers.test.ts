import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import recorded from "../bench/recorded/replies-tune.json" with { type: "json" };
import { draw, written } from "../rounds/pictures.ts";
import { ask, button, copiedBy, fillDraft } from "./popup-page.ts";
import { soon, usePopup } from "./popup-rig.ts";

const popup = usePopup();
const { rig, texts, sent, reply } = popup;

const picture = (name) => join(import.meta.dirname, "../bench/recorded/pictures", name);
const plans = ["plan-before.png", "plan-after.png"].map(picture);

/** Asks a recorded question, and has the site give the two replies that a model wrote to it. */
async function replay(name) {
  const { request, a, b } = recorded.cases.find((one) => one.name === name);
  await reply(a, b);
  const images = request.inputs.map(picture);
  await fillDraft(popup.page, request.objective, { images, mode: "Verified" });
  await popup.page.getByRole("combobox").selectOption(request.scenario ?? "general");
  if (images.length > 1) await popup.page.getByRole("checkbox").check();
  await button(popup.page, "Ask").click();
  await popup.page.locator(".answer").waitFor();
}

const rectsOf = (selector) =>
  popup.page
    .locator(selector)
    .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

test("every number is clear of the others and of the buttons, and has a line to its own box", async () => {
  const { page } = popup;
  const boxes = {
    'the title is "Payment failed"': [379, 237, 493, 255],
    'the message is "Error 402: the card was declined."': [379, 261, 614, 279],
    "there is a red banner": [360, 220, 920, 296],
    "there is an alert": [360, 220, 920, 296],
    'there is a "Cancel" button': [702, 471, 798, 515],
    'there is a "Try again" button': [810, 471, 920, 515],
  };
  const lines = Object.entries(boxes).map(
    ([words, box]) => `visible_fact: ${words} ${written(box, 1280, 800)}`,
  );
  await reply(["answer: declined", ...lines].join("\n"));
  await ask(page, "What is there?");
  await page.locator(".answer").waitFor();
  await texts("figure .number").toEqual(["1", "2", "3", "4", "5", "6"]);

  const [numbers, drawn, leaders] = await Promise.all(
    [".number", ".box", ".leader"].map((part) => rectsOf(`figure ${part}`)),
  );
  const grown = ({ left, top, right, bottom }) => ({
    left: left - 1,
    top: top - 1,
    right: right + 1,
    bottom: bottom + 1,
  });
  for (const [at, number] of numbers.entries()) {
    expect(numbers.filter((other) => overlap(number, other))).toHaveLength(1);
    expect([0, 1, 4, 5].filter((box) => overlap(number, drawn[box]))).toEqual([]);
    expect([number, drawn[at]].map((end) => overlap(grown(leaders[at]), end))).toEqual([
      true,
      true,
    ]);
  }

  await page.locator("figure button").dblclick();
  const width = () => soon(async () => Math.round((await rectsOf("dialog img"))[0].width));
  await width().toBe(1280);
  await button(page, "Zoom in").dblclick();
  await width().toBe(2880);
  await texts("dialog .number").toHaveLength(6);
  await page.keyboard.press("Escape");
  await page.locator("dialog").waitFor({ state: "detached" });
});

test("both images of a comparison stay in view down to the last claim, and Copy names them", async () => {
  const { page } = popup;
  const lines = Array.from(
    { length: 24 },
    (_, n) =>
      `visible_fact: media_id=media_002; item ${n} is new [[${n * 40},100,${n * 40 + 30},160]]`,
  );
  await reply(["answer: media_002 has more than media_001", ...lines].join("\n"));
  await ask(page, "What changed?", { images: plans });
  await texts(".answer .prose").toEqual(["plan-after.png has more than plan-before.png"]);

  const last = page.locator(".claims li[tabindex]").last();
  await last.focus();
  // Of so many numbers, only those of the claims in view are drawn.
  await texts("figure .number").toContain("24");
  await texts("figure .number").not.toContain("1");
  const [[view], images] = await Promise.all([rectsOf(".turns"), rectsOf("figure img")]);
  const { y } = await last.boundingBox();
  expect(images.map(({ top, bottom }) => top >= view.top && bottom <= y)).toEqual([true, true]);
  expect(await copiedBy(page, "Copy everything")).toContain("item 23 is new (plan-after.png)");
  await button(page, "plan-after.png").click();
  await texts("dialog .number").toHaveLength(24);
});

test("Markdown is drawn as lists, tables and code, with no coordinates, and is copied whole", async () => {
  const { page } = popup;
  const code = "def __init__(self):\n    return grid[[1,2,3,4]]";
  const prose = [
    "## What I see",
    `The **banner** [[281,275,718,370]] names __init__.py. ${"It goes on. ".repeat(70)}The end.`,
    "1. **标题：**Checkout\n2. A [link](https://example.com/a)",
    "| Item | Price |\n|---|---|\n| **Lamp** | =1+1 |",
    `\`\`\`python\n${code}\n\`\`\``,
  ];
  await reply(prose.join("\n\n"));
  await ask(page, "Describe it");
  await texts(".prose h4").toEqual(["What I see"]);
  await texts(".prose strong").toEqual(["banner", "标题："]);
  await texts(".prose ol li").toEqual(["标题：Checkout", "A [link](https://example.com/a)"]);
  await texts(".prose td").toEqual(["Lamp", "=1+1"]);
  await texts(".prose pre").toEqual([code]);
  expect(await page.locator(".prose").innerText()).toContain("The banner names __init__.py.");
  expect(await page.locator("main a").count()).toBe(0);
  expect(await copiedBy(page, "Copy everything")).toContain(
    prose.join("\n\n").replace(" [[281,275,718,370]]", ""),
  );
});

test("code beside the claims is shown and copied", async () => {
  const code = "<button>Try again</button>\ntext: a";
  await reply(`answer: a form\nvisible_fact: there is a button\n\n\`\`\`html\n${code}\n\`\`\``);
  await ask(popup.page, "Rebuild it");
  await texts(".prose pre").toEqual([code]);
  expect(await copiedBy(popup.page, "Copy everything")).toContain(code);
});

test("a model's table is shown as one, and is copied and saved as CSV", async () => {
  const { page } = popup;
  await replay("deployments-table");
  await texts("th").toEqual(["Service", "Version", "Region", "Replicas", "Note"]);
  await texts(".answer .prose, .statement").toEqual([]);
  const csv = await copiedBy(page, "Copy as CSV");
  expect(csv.split(/\r?\n/)[2]).toBe('"worker","2.13.7","eu-west","","paused"');
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Save as CSV").click(),
  ]);
  expect(readFileSync(await saved.path(), "utf8")).toMatch(/^\uFEFF"Service","Version"/);
});

test("a model's transcript is shown and copied as text", async () => {
  await replay("receipt-transcript");
  await texts(".transcript pre").toEqual([expect.stringMatching(/^街角便利店\n单号：/)]);
  expect(await popup.page.locator(".answer").innerText()).not.toContain("transcript");
  expect(await copiedBy(popup.page, "Copy text")).toMatch(/^街角便利店\n单号：20260318-0472\n/);
});

test("a warning names its image as the tray does, and no action of the tool", async () => {
  const images = [plans[0], await draw(rig.cwd, "empty.png", 300, 200)];
  await ask(popup.page, "What is there?", { images });
  await texts(".caution").toEqual([
    "Nothing but one colour is in empty.png. If it is a screenshot, take it again.",
  ]);
});

test("the text of an image and the changes between two need no send, and leave the draft", async () => {
  const { page } = popup;
  await fillDraft(page, "Later", { images: plans });
  await button(page, "See what changed").click();
  await texts(".statement").toContainEqual(expect.stringMatching(/\$24.* became .*\$29/));
  const count = await page.locator(".statement").count();
  await texts("figure .number").toHaveLength(2 * count);

  await button(page, "New question").click();
  await button(page, "Remove plan-before.png").click();
  await texts(".tray li").toEqual(["plan-after.png"]);
  await button(page, "Read the text").click();
  expect(await copiedBy(page, "Copy text")).toContain("Start free trial");
  await button(page, "New question").click();
  expect(await page.getByRole("textbox").inputValue()).toBe("Later");
  expect(sent()).toEqual([]);
});
