import { afterAll, expect, test } from "vitest";
import { changesBetween } from "../../../bridge/image/diff/changes.ts";
import { palette } from "../../../bridge/image/pixels/palette.ts";
import { launchChromium } from "../../chromium.ts";
import { decode } from "../../pages/render.ts";
import { editedPair } from "./edited-pair.ts";
import { changedCells, glyphSheet } from "./glyphs.ts";
import { score } from "./score.ts";

const browser = await launchChromium();
afterAll(() => browser.close());
const sheet = await glyphSheet(browser, {});
const changedBy = async (settings) => changedCells(sheet, await glyphSheet(browser, settings));

test("text that is drawn a quarter of a pixel along, or at twice the ratio, is no change", async () => {
  expect(await changedBy({ shift: 0.25 })).toEqual([]);
  expect(await changedBy({ ratio: 2 })).toEqual([]);
});

test.each([1, 2])("no small digit passes for another at pixel ratio %i", async (ratio) => {
  const found = await changedBy({ side: 1, ratio });
  const missed = sheet.cells.filter((cell) => /^\d/.test(cell.name) && !found.includes(cell));
  expect(missed.map(({ name }) => name)).toEqual([]);
});

test("the palette of small grey text is its ground and its ink", () => {
  const { box } = sheet.cells.find(({ name }) => name === "EF in 700 13px sans-serif")!;
  expect(palette(sheet.raster, { region: box }).map(({ hex }) => hex)).toEqual([
    "#ffffff",
    "#858796",
  ]);
});

test.each([0, 4, 12])(
  "the edits of page %i are found and named as the DOM has them",
  async (seed) => {
    const { before, after, truth } = await editedPair(browser, "bootstrap", seed);
    const settings = { tolerance: 6, explain: true };
    const { changes } = await changesBetween(await decode(before), await decode(after), settings);
    expect(score(changes, truth)).toEqual({ missed: [], misnamed: [], invented: [] });
  },
);
