import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { layoutOf } from "../../../bridge/image/layout/layout.ts";
import { readText } from "../../../bridge/image/text/read.ts";
import { launchChromium } from "../../chromium.ts";
import { seeded } from "../../pages/random.ts";
import { decode } from "../../pages/render.ts";
import { renderText } from "../../pages/text/truth.ts";
import { scratchFolder } from "../../scratch.ts";

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

async function shot(body, style = "") {
  const html = `<meta charset="utf-8"><body style="margin:20px;font:16px/1.6 'Liberation Sans',Arial;${style}">${body}`;
  const { image } = await renderText(browser, { html, viewport: { width: 480, height: 240 } });
  return { image, raster: await decode(image) };
}
const texts = ({ lines }) => lines.map(({ text }) => text);

test("light text on a dark ground is read: words, code and Chinese, without the icon", async () => {
  const icon =
    '<span style="display:inline-block;width:14px;height:14px;border-radius:50%;background:#4ade80;margin-right:8px"></span>';
  const { raster } = await shot(
    `${icon}Sign in<br>Balance: -250.00<pre style="font:15px 'DejaVu Sans Mono',monospace">const limit = rows.length + 100;</pre>支付未能完成`,
    "background:#0d1117;color:#e6edf3",
  );
  expect(texts(await readText(raster))).toEqual([
    "Sign in",
    "Balance: -250.00",
    "const limit = rows.length + 100;",
    "支付未能完成",
  ]);
});

test("a table is read by rows, and a part of it keeps its boxes", async () => {
  const { raster } = await shot(
    "<table cellpadding=14><tr><td>Desk lamp<td>$34.00<tr><td>Notebook<td>$8.50</table>",
  );
  const whole = await readText(raster);
  expect(texts(whole)).toEqual(["Desk lamp", "$34.00", "Notebook", "$8.50"]);
  const { box } = whole.lines[3];
  const region = [box[0] - 9, box[1] - 9, box[2] + 9, box[3] + 9];
  for (const options of [{ region }, { touching: [box] }]) {
    expect((await readText(raster, options)).lines).toMatchObject([{ text: "$8.50", box }]);
  }
});

test("a line that the picture's edge cuts is never sure", async () => {
  const { raster } = await shot("Total 2048");
  const [{ box }] = (await readText(raster)).lines;
  const { lines } = await readText(raster, { region: [0, 0, 480, box[3] - 2] });
  expect(lines.filter(({ confidence }) => confidence > 0.6)).toEqual([]);
});

test("a cancelled reading stops, and the next one works", async () => {
  const { raster } = await shot("Try again later");
  const controller = new AbortController();
  const reading = readText(raster, { signal: controller.signal });
  controller.abort(new Error("cancelled"));
  await expect(reading).rejects.toThrow("cancelled");
  expect(texts(await readText(raster))).toEqual(["Try again later"]);
});

test.each([
  [1, 1],
  [3, 200],
  [200, 3],
  [120, 90],
])("noise of %i by %i pixels has no text", async (width, height) => {
  const random = seeded(width);
  const data = Uint8Array.from({ length: 3 * width * height }, () => random.int(0, 255));
  const elements = await layoutOf({ data, width, height });
  expect(elements.filter(({ kind }) => kind === "text")).toEqual([]);
});

test("the built command lays out a card, and then ends", async () => {
  const { image } = await shot(
    `<div style="width:298px;height:148px;background:#fff;border:1px solid #d0d7de;border-radius:12px">
      <div style="margin:20px;width:160px;font:bold 20px/48px 'Liberation Sans',Arial;text-align:center;color:#fff;background:#2563eb;border-radius:6px">Checkout</div></div>`,
    "background:#f3f4f6",
  );
  const folder = scratchFolder();
  writeFileSync(join(folder, "card.png"), image);
  const cli = join(import.meta.dirname, "../../../dist/bridge/cli.js");
  const output = execFileSync(process.execPath, [cli, "measure", "layout", "card.png"], {
    cwd: folder,
    env: { DS_VISION_DATA_DIR: join(folder, "data") },
    timeout: 50_000,
  });
  const near = (value) => expect.toSatisfy((found) => Math.abs(found - value) <= 1);
  expect(JSON.parse(output.toString()).elements).toMatchObject([
    { id: 1, kind: "box", box_px: [0, 0, 480, 240], background: "#f3f4f6" },
    {
      id: 2,
      parent: 1,
      box_px: [20, 20, 320, 170],
      background: "#ffffff",
      border: "1px solid #d0d7de",
      radius_px: near(12),
    },
    { id: 3, parent: 2, box_px: [41, 41, 201, 89], background: "#2563eb", radius_px: near(6) },
    { parent: 3, kind: "text", text: "Checkout", font_px: near(20), bold: true, color: "#ffffff" },
  ]);
});
