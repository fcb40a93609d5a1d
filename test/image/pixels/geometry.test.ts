import fc from "fast-check";
import { expect, test } from "vitest";
import { contains } from "../../../bridge/image/pixels/box.ts";
import { checkClaim } from "../../../bridge/evidence/checks/check-claim.ts";
import { fitBox } from "../../../bridge/image/pixels/fit-box.ts";
import { palette } from "../../../bridge/image/pixels/palette.ts";
import { wholeBox, type PixelBox } from "../../../bridge/image/pixels/raster.ts";
import { textLines } from "../../../bridge/image/pixels/text-lines.ts";
import { tilt, tiltAngle } from "../../../bridge/image/pixels/tilt.ts";
import { trapezoid } from "../../../bridge/image/pixels/trapezoid.ts";
import { seeded } from "../../pages/random.ts";
import { shift } from "../../pages/shift.ts";
import { canvas, noise, speckled } from "./canvas.ts";

test.each<[string, PixelBox, string]>([
  ["a block", [120, 80, 260, 130], "#2563eb"],
  ["a card five levels from its page", [60, 40, 330, 200], "#fafafa"],
  ["a block in a corner", [0, 0, 90, 50], "#000000"],
  ["a bar across the picture", [0, 250, 400, 300], "#111827"],
  ["a tiny square", [200, 100, 210, 110], "#ff0000"],
  ["a thin bar", [50, 100, 350, 106], "#16a34a"],
])("rough and exact boxes both fit %s exactly", (_, box, color) => {
  const raster = canvas(400, 300, "fff", [box, color]);
  const random = seeded(3);
  for (const rough of [box, ...Array.from({ length: 25 }, () => shift(random, raster, box))]) {
    expect(fitBox(raster, rough), String(rough)).toMatchObject({ box, color, fitted: true });
  }
});

test("a box halfway between two things is left alone, and says so", () => {
  const raster = canvas(
    400,
    200,
    "fff",
    [[100, 50, 195, 100], "00f"],
    [[205, 50, 300, 100], "00f"],
  );
  const fit = fitBox(raster, [150, 50, 250, 100]);
  expect(fit).toMatchObject({ box: [150, 50, 250, 100], fitted: false });
  expect(fit.reason).toContain("left alone");
});

test("nothing is fitted in noise", () => {
  const raster = noise(300, 200);
  const random = seeded(5);
  for (let round = 0; round < 20; round++) {
    expect(fitBox(raster, shift(random, raster, [120, 80, 170, 110])).fitted).toBe(false);
  }
});

test("bars stand for lines, in both polarities at once, inside a region, and by threshold", () => {
  const raster = canvas(
    400,
    200,
    "fff",
    [[0, 100, 400, 200], "111"],
    [[20, 20, 220, 32], "000"],
    [[20, 50, 160, 62], "999"],
    [[30, 140, 300, 154], "eee"],
  );
  expect(textLines(raster).lines).toMatchObject([
    { box: [20, 20, 220, 32], polarity: "dark_on_light" },
    { box: [20, 50, 160, 62], polarity: "dark_on_light" },
    { box: [30, 140, 300, 154], polarity: "light_on_dark" },
  ]);
  expect(textLines(raster, { region: [10, 40, 400, 90] }).lines).toMatchObject([
    { box: [20, 50, 160, 62], peakY: 50 },
  ]);
  expect(textLines(raster, { region: [0, 0, 400, 90], dark: 100 }).lines).toMatchObject([
    { box: [20, 20, 220, 32] },
  ]);
});

test("a rectangle is a trapezoid with level edges, and a bar along the border is passed over", () => {
  const raster = canvas(400, 300, "fff", [[0, 0, 400, 40], "222"], [[300, 200, 380, 260], "f80"]);
  expect(trapezoid(raster)).toMatchObject({
    topSlope: 0,
    ratioLeftOverRight: 1,
    corners: { topLeft: [300, 200], bottomRight: [380, 260] },
  });
  expect(trapezoid(raster, { hex: "00f" })).toBeNull();
});

test("a tilt that no card can show has no answer", () => {
  expect(tilt({ width: 400, height: 100, perspective: 100 }, 60)).toBeNull();
  expect(tiltAngle({ width: 400, perspective: 1000 }, 3)).toBeNull();
});

test("any box in any picture gives results inside the picture", () => {
  const edge = fc.integer({ min: -20, max: 320 });
  const property = fc.property(speckled, fc.tuple(edge, edge, edge, edge), (raster, region) => {
    const check = checkClaim(raster, region, "white text on a red button");
    const boxes = [check.box_px, ...textLines(raster, { region }).lines.map(({ box }) => box)];
    expect(boxes.every((box) => contains(wholeBox(raster), box))).toBe(true);
    expect(check.color).toMatch(/^#[\da-f]{6}$/);
    expect(palette(raster, { region }).reduce((sum, { share }) => sum + share, 0)).toBeCloseTo(1);
    expect(trapezoid(raster)?.ratioLeftOverRight ?? 1).toBeGreaterThan(0);
  });
  fc.assert(property, { seed: 1, numRuns: 200, examples: [[canvas(1, 1, "fff"), [0, 0, 1, 1]]] });
});
