import fc from "fast-check";
import { expect, test } from "vitest";
import { diff } from "../../../bridge/image/pixels/diff.ts";
import { canvas, speckled } from "./canvas.ts";

const blank = canvas(800, 600, "fff");

test("a small block between any sampling points is found exactly", () => {
  expect(diff(blank, canvas(800, 600, "fff", [[303, 211, 363, 251], "f00"]))).toMatchObject({
    maxDiff: 255,
    changedRatio: 2400 / 480_000,
    changedCells: 1,
    totalCells: 48,
    biggest: { column: 3, row: 2, box: [300, 200, 400, 300], count: 2400 },
    regions: [{ box: [303, 211, 363, 251], count: 2400 }],
  });
});

test("a change within the tolerance shows only in maxDiff", () => {
  const tinted = canvas(800, 600, "fff", [[799, 599, 800, 600], "ffffe1"]);
  expect(diff(blank, tinted)).toMatchObject({ maxDiff: 30, regions: [], biggest: null });
  expect(diff(blank, tinted, { tolerance: 29 }).regions).toEqual([
    { box: [799, 599, 800, 600], count: 1 },
  ]);
});

test("the specks of one word form one exact region, apart from a distant change", () => {
  const after = canvas(
    800,
    600,
    "fff",
    [[100, 50, 102, 60], "000"],
    [[110, 53, 112, 60], "000"],
    [[110, 47, 112, 49], "000"],
    [[121, 53, 122, 54], "000"],
  );
  expect(diff(blank, after).regions).toEqual([
    { box: [100, 47, 112, 60], count: 38 },
    { box: [121, 53, 122, 54], count: 1 },
  ]);
});

test("pictures of any two sizes differ in the pixels that a plain loop counts", () => {
  const property = fc.property(speckled, speckled, (a, b) => {
    const read = ({ data, width, height }, x, y) =>
      x < width && y < height ? data[(y * width + x) * 3] : null;
    const result = diff(a, b, { grid: [7, 5] });
    let changed = 0;
    for (let y = 0; y < result.height; y++) {
      for (let x = 0; x < result.width; x++) changed += +(read(a, x, y) !== read(b, x, y));
    }
    expect(result.changedPixels).toBe(changed);
    expect(result.regions.reduce((sum, { count }) => sum + count, 0)).toBe(changed);
    expect(result.changedRatio).toBeLessThanOrEqual(1);
    expect(diff(a, a)).toMatchObject({ maxDiff: 0, regionCount: 0 });
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});
