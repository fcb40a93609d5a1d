import { afterAll, beforeAll, expect, test } from "vitest";
import { findBoxes } from "../../bridge/image/layout/boxes.ts";
import { layOut } from "../../bridge/image/layout/lay-out.ts";
import { launchChromium } from "../chromium.ts";
import { decode } from "../pages/render.ts";

let browser, page;
beforeAll(async () => {
  browser = await launchChromium();
  page = await browser.newPage({ viewport: { width: 400, height: 240 } });
});
afterAll(() => browser.close());

async function shot(html, ground = "#fff") {
  await page.setContent(`<body style="margin:40px;background:${ground}">${html}`);
  return decode(await page.screenshot());
}

async function boxesOf(html, ground?) {
  const elements = layOut({ picture: await shot(html, ground), lines: [], isLossless: true });
  return elements.filter(({ kind }) => kind === "box").map(({ box }) => box);
}

const near = (box) => box.map((edge) => expect.toSatisfy((found) => Math.abs(found - edge) <= 2));

test("a card whose foot is split in two is one box", async () => {
  const boxes = await boxesOf(
    `<div style="height:160px;border-radius:12px;box-shadow:0 0 0 1px #ddd">
      <div style="height:110px;border-bottom:1px solid #ddd"></div>
      <div style="height:49px;width:50%;border-right:1px solid #ddd"></div></div>`,
  );
  expect(boxes).toContainEqual(near([40, 40, 360, 200]));
});

test.each([
  ["#fff", "0 2px 4px #00000013"],
  ["#212529", "0 8px 16px #00000026"],
])("a card on its own %s is found by its shadow", async (ground, shadow) => {
  const card = `<div style="height:120px;border-radius:16px;box-shadow:${shadow}"></div>`;
  expect(await boxesOf(card, ground)).toEqual([[0, 0, 400, 240], near([40, 40, 360, 160])]);
});

test("the bands of a slow gradient are no boxes", async () => {
  const banner = `<div style="height:160px;display:flex">${[0, 1, 2, 3]
    .map((level) => `<div style="flex:1;background:rgb(40,80,${160 + level})"></div>`)
    .join("")}</div>`;
  expect(await boxesOf(banner)).toEqual([
    [0, 0, 400, 240],
    [40, 40, 360, 200],
  ]);
});

test("a body under a header, with no frame around both, is kept", async () => {
  const boxes = await boxesOf(
    `<div style="height:50px;border-radius:8px 8px 0 0;background:#36c"></div>
     <div style="height:90px;border-radius:0 0 8px 8px;background:#def"></div>`,
  );
  expect(boxes).toContainEqual(near([40, 90, 360, 180]));
});

test("a button is a stroke of a line only if that line was read well", async () => {
  const picture = await shot(`<div style="width:40px;height:40px;background:#36c"></div>`);
  const boxesAt = (confidence) =>
    findBoxes(picture, [{ box: [40, 40, 160, 80], confidence }], true).map(({ box }) => box);
  expect(boxesAt(0.35)).toContainEqual([40, 40, 80, 80]);
  expect(boxesAt(0.95)).not.toContainEqual([40, 40, 80, 80]);
});
