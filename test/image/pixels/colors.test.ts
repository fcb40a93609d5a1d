import { expect, test } from "vitest";
import { colorAt, colorGrid } from "../../../bridge/image/pixels/color.ts";
import { mask } from "../../../bridge/image/pixels/mask.ts";
import { palette } from "../../../bridge/image/pixels/palette.ts";
import { canvas, noise } from "./canvas.ts";

const flat = canvas(
  200,
  100,
  "fff",
  [[0, 0, 50, 100], "fafafa"],
  [[100, 50, 200, 100], "0a1b2c"],
  [[60, 0, 62, 1], "f00"],
);

test("points and grid cells read real pixels, up to the far edge", () => {
  expect(colorAt(flat, 200, 100)).toBe("#0a1b2c");
  expect(colorAt(flat, 49.9, 0)).toBe("#fafafa");
  expect(colorGrid(flat, 4, 1)).toEqual([["#fafafa", "#ffffff", "#0a1b2c", "#0a1b2c"]]);
});

test("flat colours have exact values and shares, however alike or small", () => {
  expect(palette(flat)).toEqual([
    { hex: "#ffffff", share: 0.4999 },
    { hex: "#fafafa", share: 0.25 },
    { hex: "#0a1b2c", share: 0.25 },
    { hex: "#ff0000", share: 0.0001 },
  ]);
  expect(palette(flat, { region: [90, 50, 130, 60], count: 1 })).toEqual([
    { hex: "#0a1b2c", share: 0.75 },
  ]);
});

test("a noisy fill is one colour", () => {
  const grainy = noise(100, 100);
  grainy.data = grainy.data.map((value) => 100 + (value % 9));
  expect(palette(grainy)).toMatchObject([{ share: 1 }]);
});

test("every colour of a palette occurs in the picture", () => {
  const raster = noise(60, 60);
  const counts = palette(raster).map(({ hex }) => mask(raster, { hex, tolerance: 0 }).count);
  expect(counts.filter((count) => count > 0)).toHaveLength(8);
});
