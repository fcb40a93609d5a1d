import type { Browser } from "playwright-core";
import { changesBetween } from "../../../bridge/image/diff/changes.ts";
import { overlapOf } from "../../../bridge/image/pixels/box.ts";
import type { PixelBox } from "../../../bridge/image/pixels/raster.ts";
import { decode } from "../../pages/render.ts";

/** Characters that are easily taken for each other. */
const lookalikes = ["68", "38", "08", "56", "89", "17", "ce", "il", "OQ", "EF", ".,", "nh", "未末"];
const fonts = ["sans-serif", "serif", "monospace", "Liberation Sans"].flatMap((family) =>
  [11, 13, 16].flatMap((size) => [400, 700].map((weight) => `${weight} ${size}px ${family}`)),
);

/** Small text in many fonts, one cell for each pair of lookalikes. `side` picks one of the two. */
export async function glyphSheet(browser: Browser, { side = 0, shift = 0, ratio = 1 }) {
  const cells = fonts.flatMap((font, row) =>
    lookalikes.map((pair, column) => ({
      name: `${pair} in ${font}`,
      box: [column * 90, row * 30, column * 90 + 90, row * 30 + 30] as PixelBox,
      html: `<div style="position:absolute;left:${column * 90 + 8 + shift}px;top:${row * 30 + 4}px;font:${font};line-height:20px;color:${row % 3 ? "#222" : "#858796"}">Wa4${pair[side]}2g</div>`,
    })),
  );
  const viewport = { width: lookalikes.length * 90, height: fonts.length * 30 };
  const page = await browser.newPage({ viewport, deviceScaleFactor: ratio });
  await page.setContent(cells.map(({ html }) => html).join(""));
  const raster = await decode(await page.screenshot());
  await page.close();
  return { raster, cells };
}

type Sheet = Awaited<ReturnType<typeof glyphSheet>>;

/** The cells of `before` in which the diff finds something other than noise. */
export async function changedCells(before: Sheet, after: Sheet) {
  const { regions, ratio = 1 } = await changesBetween(before.raster, after.raster, {
    tolerance: 6,
  });
  const boxes = regions.map(({ box }) => box.map((edge) => edge / ratio) as PixelBox);
  return before.cells.filter((cell) => boxes.some((box) => overlapOf(box, cell.box) > 0));
}
