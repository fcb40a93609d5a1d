import fc from "fast-check";
import { expect, test } from "vitest";
import { mask } from "../../../bridge/image/pixels/mask.ts";
import type { Raster } from "../../../bridge/image/pixels/raster.ts";
import { canvas, speckled } from "./canvas.ts";

function floodFill({ data, width, height }: Raster) {
  const waiting = new Set(
    Array.from({ length: width * height }, (_, at) => at).filter((at) => data[at * 3]),
  );
  const regions = [];
  for (const seed of waiting) {
    waiting.delete(seed);
    const found = [[seed % width, Math.floor(seed / width)]];
    for (const [x, y] of found) {
      for (const nx of [x - 1, x, x + 1].filter((nx) => nx >= 0 && nx < width)) {
        for (const ny of [y - 1, y, y + 1])
          if (waiting.delete(ny * width + nx)) found.push([nx, ny]);
      }
    }
    const [xs, ys] = [found.map(([x]) => x), found.map(([, y]) => y)];
    const box = [Math.min(...xs), Math.min(...ys), Math.max(...xs) + 1, Math.max(...ys) + 1];
    regions.push({ box, count: found.length });
  }
  return regions.sort((a, b) => b.count - a.count);
}

test("regions are those that a flood fill finds", () => {
  const property = fc.property(speckled, (raster) => {
    const expected = floodFill(raster);
    const { regions, regionCount, count } = mask(raster, { hex: "fff" });
    expect(regionCount).toBe(expected.length);
    expect(count).toBe(expected.reduce((sum, region) => sum + region.count, 0));
    expect(regions.map((region) => region.count)).toEqual(
      expected.slice(0, 100).map((region) => region.count),
    );
    expect(expected.map((region) => JSON.stringify(region))).toEqual(
      expect.arrayContaining(regions.map((region) => JSON.stringify(region))),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

const two = canvas(300, 100, "fff", [[0, 0, 1, 1], "8f7954"], [[240, 60, 300, 100], "8f7954"]);

test("a lone pixel and a block in opposite corners are both found", () => {
  expect(mask(two, { hex: "#8f7954" })).toMatchObject({
    box: [0, 0, 300, 100],
    count: 2401,
    rows: [{ box: [0, 0, 1, 1] }, { box: [240, 60, 300, 100] }],
  });
});

test("row bands of a set height split a block", () => {
  const { rows } = mask(two, { hex: "8f7954", rowBand: 25 });
  expect(rows.map(({ count }) => count)).toEqual([1, 900, 1500]);
});

test("the tolerance bounds each channel and includes its own value", () => {
  expect(mask(two, { hex: "8f795e", tolerance: 10 }).count).toBe(2401);
  expect(mask(two, { hex: "8f795f", tolerance: 10 })).toMatchObject({
    box: null,
    count: 0,
    regions: [],
  });
});

test("a million specks give a bounded list, the largest region first, and their number", () => {
  const data = new Uint8Array(2000 * 2000 * 3);
  for (let y = 0; y < 2000; y += 2) {
    for (let x = 0; x < 2000; x += 2) data[(y * 2000 + x) * 3] = 255;
  }
  data[(1998 * 2000 + 1997) * 3] = 255;
  const { regions, regionCount } = mask({ data, width: 2000, height: 2000 }, { hex: "f00" });
  expect(regionCount).toBe(999_999);
  expect(regions).toHaveLength(100);
  expect(regions[0]).toEqual({ box: [1996, 1998, 1999, 1999], count: 3 });
});
