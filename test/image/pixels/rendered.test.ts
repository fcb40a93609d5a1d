import { spawnSync } from "node:child_process";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { areaOf, iou, overlapOf } from "../../../bridge/image/pixels/box.ts";
import { checkClaim } from "../../../bridge/evidence/checks/check-claim.ts";
import { textLines } from "../../../bridge/image/pixels/text-lines.ts";
import { tilt, tiltAngle } from "../../../bridge/image/pixels/tilt.ts";
import { trapezoid } from "../../../bridge/image/pixels/trapezoid.ts";
import { median } from "../../bench/row.ts";
import { launchChromium } from "../../chromium.ts";
import { describe } from "../../pages/claims.ts";
import { seeded } from "../../pages/random.ts";
import { decode, pageSpecs, renderPage } from "../../pages/render.ts";
import { shift } from "../../pages/shift.ts";

const hasChineseFont = spawnSync("fc-list", [":lang=zh"]).stdout?.length !== 0;

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

async function render(html: string, shot = {}) {
  const page = await browser.newPage({ viewport: { width: 900, height: 600 } });
  await page.setContent(`<meta charset="utf-8"><body style="margin:0">${html}`);
  return decode(await page.screenshot(shot).finally(() => page.close()));
}

test.each([
  [25, 800, "background:#8f7954"],
  [-40, 600, "background:linear-gradient(#c33,#33c);border-radius:16px"],
  [150, 1000, "background:#f4f4f4"],
])("a card turned by %d° measures as computed", async (angle, perspective, style) => {
  const card = { width: 400, height: 240, perspective };
  const raster = await render(`<p>A caption</p><div style="position:absolute;left:430px;top:250px;
    width:400px;height:240px;transform:perspective(${perspective}px) rotateY(${angle}deg);${style}"><h1>Card</h1></div>`);
  const [computed, measured] = [tilt(card, angle)!, trapezoid(raster)!];
  expect(Math.abs(measured.leftEdgeH - computed.leftEdgeH)).toBeLessThan(1.5);
  expect(Math.abs(measured.rightEdgeH - computed.rightEdgeH)).toBeLessThan(1.5);
  expect(computed.nearer).toBe(measured.topSlope > 0 ? "left" : "right");
  const facing = angle > 90 ? angle - 180 : angle;
  expect(tiltAngle(card, measured.ratioLeftOverRight)).toBeCloseTo(facing, 0);
});

test("a disc is not a trapezoid", async () => {
  const raster = await render(
    '<div style="margin:50px;width:400px;height:400px;border-radius:50%;background:red">',
  );
  expect(trapezoid(raster)).toBeNull();
});

test("each line is found once, whatever its size, script and ground", async () => {
  const raster = await render(`<div style="font:16px/1.4 sans-serif">
    <div style="padding:20px"><div style="font:bold 72px sans-serif">Good jig 08</div>
      minimum in unison<br>Typing quickly, jumpy dogs.<br><small style="color:#999">一二三 设置与账户</small><hr></div>
    <div style="padding:20px;color:#eee;background:linear-gradient(90deg,#111,#249)">Light on dark<br><u>Underlined</u>
      <p><span style="padding:8px 16px;background:#fff;color:#000;border-radius:6px">Save</span></div></div>`);
  expect(
    textLines(raster)
      .lines.map(({ polarity }) => polarity.split("_")[0])
      .join(" "),
  ).toBe("dark dark dark dark light light dark");
});

test("thin text whose hue JPEG has blended with its ground is not contradicted", async () => {
  const pairs = ["red", "green", "gold", "black", "pink"].flatMap((ink) =>
    ["#2563eb", "#16a34a", "#dc2626"].map((ground) => ({ ink, ground })),
  );
  const rows = pairs.map(
    ({ ink, ground }) =>
      `<div style="font:13px/40px Arial;padding-left:20px;color:${ink};background:${ground}">Failed 12</div>`,
  );
  const raster = await render(rows.join(""), { type: "jpeg", quality: 75 });
  const contradicted = pairs.filter(({ ink }, row) => {
    const check = checkClaim(raster, [18, 40 * row + 11, 80, 40 * row + 30], `The text is ${ink}`);
    return check.verdict === "contradicted";
  });
  expect(contradicted).toEqual([]);
});

test.each(pageSpecs("tuning", 5))(
  "on a $layout page, boxes fit and true claims stand",
  async (spec) => {
    const { raster, targets } = await renderPage(browser, spec);
    const random = seeded(spec.seed);
    const checks = targets.map((target) => {
      const check = checkClaim(
        raster,
        shift(random, raster, target.box),
        describe(random, target, target.hue),
      );
      return { ...check, ...target };
    });
    expect(checks.filter(({ verdict }) => verdict === "contradicted")).toEqual([]);
    const drawn = checks.filter(({ kind }) => kind !== "text");
    expect(median(drawn.map(({ box, box_px }) => iou(box, box_px)))).toBeGreaterThan(0.9);
    const { lines } = textLines(raster);
    const missed = targets
      .filter(({ kind, text }) => kind === "text" && (hasChineseFont || !/\p{sc=Han}/u.test(text)))
      .filter(({ box }) => !lines.some((line) => overlapOf(line.box, box) > areaOf(box) / 3));
    expect(missed).toEqual([]);
  },
);
