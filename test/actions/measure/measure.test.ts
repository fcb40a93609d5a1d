import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { blue, flag, painted, pixelsOf, quarters, red, saved } from "../../image/io/pictures.ts";
import { scriptedEngine } from "../../scripted-engine.ts";

/** Calls the real engine, which fails the test if it reaches for a model. */
async function measure(operation, pictures, options, more = {}) {
  const engine = scriptedEngine(() => expect.unreachable());
  const inputs = await Promise.all([pictures].flat().map((picture) => saved(picture)));
  return engine.call({ action: "measure", operation, inputs, options, detail: "full", ...more });
}

const page = (...more) => painted(400, 200, "#ffffff", [red, 40, 20, 100, 60], ...more);

test("size gives width, height and aspect", async () => {
  expect(await measure("size", flag(320, 180))).toEqual({
    action: "measure",
    operation: "size",
    w: 320,
    h: 180,
    aspect: 1.7778,
  });
});

test("a truncated file is an error even for its size", async () => {
  const bytes = await flag(640, 480).png().toBuffer();
  expect((await measure("size", bytes.subarray(0, 600))).error.code).toBe("INPUT_NOT_AN_IMAGE");
});

test.each([
  [["0.1,0.1", "1,1"]],
  ["0.1,0.1;1,1"],
  ["0.1,0.1 1,1"],
  ["(0.10, .1), (1, 1)"],
  ["[[0.1,0.1],[1,1]]"],
  [
    [
      [0.1, 0.1],
      [1, 1],
    ],
  ],
  [[0.1, 0.1, 1, 1]],
])("color reads the points %j", async (points) => {
  const { samples } = await measure("color", flag(), { points });
  expect(samples).toEqual({ "(0.1,0.1)": red, "(1,1)": blue });
});

test("color hits the very pixel, in either unit, and gives a grid", async () => {
  const dot = () => painted(100, 100, blue, [red, 29, 57, 30, 58]);
  expect((await measure("color", dot(), { points: "0.29,0.57" })).samples).toEqual({
    "(0.29,0.57)": red,
  });
  expect((await measure("color", dot(), { points: "29,57;30,57", unit: "px" })).samples).toEqual({
    "(29,57)": red,
    "(30,57)": blue,
  });
  expect((await measure("color", flag(), { grid: "4×2" })).grid).toEqual([
    [red, red, blue, blue],
    [blue, blue, blue, blue],
  ]);
  expect((await measure("color", flag())).grid).toHaveLength(6);
});

test.each(["dd2211", "#DD2211", " 0xdd2211", "d21"])(
  "mask finds %j as exact regions",
  async (hex) => {
    const result = await measure("mask", page([red, 399, 199, 400, 200]), { hex, tol: "0" });
    expect(result.bbox).toEqual({
      x0: 0.1,
      y0: 0.1,
      x1: 1,
      y1: 1,
      box_px: [40, 20, 400, 200],
      count: 2401,
    });
    expect(result.regions).toMatchObject([
      { x0: 0.1, y0: 0.1, x1: 0.25, y1: 0.3, box_px: [40, 20, 100, 60], count: 2400 },
      { box_px: [399, 199, 400, 200], count: 1 },
    ]);
  },
);

test("mask gives rows in bands, and nothing for an absent colour", async () => {
  for (const row_band of [20, 0.1]) {
    const { rows } = await measure("mask", page(), { hex: red, row_band });
    expect(rows.map(({ box_px }) => box_px)).toEqual([
      [40, 20, 100, 40],
      [40, 40, 100, 60],
    ]);
  }
  expect(await measure("mask", page(), { hex: 123456 })).toMatchObject({
    bbox: null,
    count: 0,
    regions: [],
    rows: [],
  });
});

test("diff finds one changed pixel in a large image, and never rounds it away", async () => {
  const result = await measure("diff", [
    painted(2000, 1000, blue),
    painted(2000, 1000, blue, [red, 1333, 777, 1334, 778]),
  ]);
  expect(result).toMatchObject({
    maxDiff: 0xcc - 0x11,
    changedCells: 1,
    totalCells: 48,
    changed_ratio: 5e-7,
    biggest: { column: 5, row: 4 },
    regions: [{ box_px: [1333, 777, 1334, 778] }],
  });
  expect(result.path).toBeUndefined();
});

test("diff of equal images is empty, and unequal sizes are said", async () => {
  expect(await measure("diff", [page(), page()], { grid: "2x2" })).toMatchObject({
    maxDiff: 0,
    changed_ratio: 0,
    totalCells: 4,
    biggest: null,
    regions: [],
  });
  const result = await measure(
    "diff",
    [painted(100, 50, blue), painted(100, 80, blue, [red, 10, 60, 30, 70])],
    {
      out: "heat.png",
    },
  );
  expect(result).toMatchObject({
    w: 100,
    h: 80,
    same_size: false,
    warnings: [{ code: "IMAGE_SIZES_DIFFER" }],
    changes: [{ kind: "inserted", box_px: [10, 60, 30, 70] }],
  });
  expect(await pixelsOf(readFileSync(result.path))).toMatchObject({ width: 100, height: 80 });
});

test("diff of an icon that went from black to white is the icon, not its transparent ground", async () => {
  const icon = (colour) => painted(100, 100, "#00000000", [colour, 40, 40, 60, 60]);
  const { regions, warnings } = await measure("diff", [icon("#000000"), icon("#ffffff")]);
  expect(regions).toMatchObject([{ box_px: [40, 40, 60, 60] }]);
  expect(warnings[0].code).toBe("IMAGE_TRANSPARENT");
});

test("textlines gives light lines on dark in both units, within a region", async () => {
  const strokes = (top) =>
    Array.from({ length: 20 }, (_, index) => [
      "#eeeeee",
      40 + index * 6,
      top,
      42 + index * 6,
      top + 12,
    ]);
  const dark = () => painted(400, 200, "#111111", ...strokes(20), ...strokes(120));
  const { lines } = await measure("textlines", dark());
  expect(lines).toMatchObject([
    { x0: 0.1, y0: 0.1, box_px: [40, 20, 156, 32] },
    { box_px: [40, 120, 156, 132] },
  ]);
  expect(lines[1].peakY).toBeGreaterThanOrEqual(lines[1].y0);
  expect(lines[1].peakY).toBeLessThan(lines[1].y1);
  expect((await measure("textlines", dark(), { region: "0,0.5,1,1" })).lines).toEqual([lines[1]]);
});

test("trapezoid measures a card, and tilt-test turns its ratio into an angle and back", async () => {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="800" height="400"><path d="M200 50L600 100V300L200 350z" fill="${blue}"/></svg>`;
  const shape = await measure("trapezoid", svg, { hex: blue });
  expect(shape).toMatchObject({
    topSlope: expect.closeTo(0.125, 1),
    botSlope: expect.closeTo(-0.125, 1),
    ratioLeftOverRight: expect.closeTo(1.5, 1),
  });
  expect(shape.corners.topLeft).toEqual([expect.closeTo(0.25, 2), expect.closeTo(0.125, 2)]);
  expect((await measure("trapezoid", svg, { hex: red })).found).toBe(false);

  expect(await measure("tilt-test", [], { ratio: 1.5, perspective: 500 })).toMatchObject({
    angle: 30,
    nearer: "left",
    width: 400,
  });
  expect(
    await measure("tilt-test", [], { angle: "-30deg", perspective: "500px" }, { inputs: null }),
  ).toMatchObject({ leftEdgeH: 250, rightEdgeH: 375, nearer: "right" });
});

test("palette gives the shares of a region's colours", async () => {
  expect((await measure("palette", flag())).colors).toEqual([
    { hex: blue, share: 0.75 },
    { hex: red, share: 0.25 },
  ]);
  expect((await measure("palette", flag(), { region: [0, 0, 0.5, 0.5] })).colors).toEqual([
    { hex: red, share: 1 },
  ]);
});

test.each([
  { region: "0.11,0.09,0.26,0.32" },
  { region: [44, 18, 104, 64], unit: "px" },
  { region: { x0: 0.11, y0: 0.09, x1: 0.26, y1: 0.32, count: 5 } },
])("snap fits %j to the real edges", async (options) => {
  expect(await measure("snap", page(), options)).toMatchObject({
    box_px: [40, 20, 100, 60],
    color: red,
    fitted: true,
  });
});

test("crop writes the part, and its result completes a coordinate chain", async () => {
  const crop = await measure("crop", flag(400, 200), {
    region: "0.25,0.25,0.75,0.75",
    scale: "2x",
  });
  const pixels = await pixelsOf(readFileSync(crop.path));
  expect([pixels.width, pixels.height, quarters(pixels)]).toEqual([400, 200, "rbbb"]);
  const { source_image, coordinate_image } = crop;
  const anchor = await scriptedEngine().call({
    action: "map",
    operation: "normalized_to_measurable_anchor",
    box: [0, 0, 999, 999],
    coordinate_chain: {
      media_id: "media_001",
      source_image,
      coordinate_image,
      render: {
        source_rect: { x: 0, y: 0, ...source_image },
        css_width: 400,
        css_height: 200,
        device_pixel_ratio: 1,
      },
      viewport: { x_css: 0, y_css: 0 },
      page: { scroll_x_css: 0, scroll_y_css: 0 },
      target_geometry: { manifest_id: "page", space: "page_css_pixels" },
    },
  });
  expect(anchor.coordinate).toEqual([100, 50, 300, 150]);
});

test("fractions from a result name the same pixels when passed back, in a very tall image too", async () => {
  const tall = () => painted(7, 30_011, "#ffffff", [red, 2, 12_347, 5, 29_999]);
  const { bbox } = await measure("mask", tall(), { hex: red });
  expect((await measure("crop", tall(), { region: bbox })).box_px).toEqual([2, 12_347, 5, 29_999]);
});

test("annotate numbers the boxes, cut to the picture", async () => {
  const result = await measure("annotate", page(), {
    regions: ["40,20,100,60", [300, 150, 450, 260]],
    unit: "px",
  });
  expect(result.regions).toMatchObject([
    { number: 1, box_px: [40, 20, 100, 60] },
    { number: 2, box_px: [300, 150, 400, 200] },
  ]);
  expect(
    (await pixelsOf(readFileSync(result.path))).data.equals(
      await page().removeAlpha().raw().toBuffer(),
    ),
  ).toBe(false);
});

test.each([
  ["mask", {}, /^options\.hex: required/],
  ["mask", { hex: "reddish" }, /^options\.hex: expected a hex/],
  ["mask", { hex: red, tolerance: 5 }, /unknown option tolerance.* tol,/],
  ["mask", { hex: red, tol: 300 }, /^options\.tol/],
  ["mask", { hex: red, region: "0,0,1,1" }, /^options\.region: mask takes hex, tol, row_band/],
  ["color", { points: "120,40" }, /^options\.points.*add unit: "px"/],
  ["color", { points: "0.5,0.5", unit: "px" }, /looks like fractions/],
  ["color", { points: "400,0", unit: "px" }, /outside the 400×200 image/],
  ["color", { points: ["0.1,0.2,0.3", "0.4"] }, /^options\.points: expected "x,y"/],
  ["color", { points: "50%,50%" }, /^options\.points: expected "x,y"/],
  ["color", { grid: "0x900" }, /^options\.grid/],
  ["crop", { region: "0.5,0.5,0.2,0.2" }, /^options\.region.*not a width and a height/],
  ["crop", { region: "500,0,600,50", unit: "px" }, /^options\.region.*outside/],
  ["crop", {}, /^options\.region: required/],
  ["snap", { region: "0,0,1,1;0,0,1,1" }, /^options\.region: expected one region/],
  ["diff", {}, /^inputs: diff takes two images, not 1/],
  ["tilt-test", {}, /^options\.angle: required/],
  ["tilt-test", { angle: "steep" }, /^options\.angle/],
  ["tilt-test", { ratio: 9 }, /^options\.ratio: no angle/],
  ["tilt-test", { angle: 80, perspective: 100 }, /^options\.perspective/],
  ["weigh", {}, /^operation/],
])("%s with %j is refused by name", async (operation, options, message) => {
  expect((await measure(operation, page(), options)).error).toMatchObject({
    code: "INVALID_REQUEST",
    message: expect.stringMatching(message),
  });
});

test("an option that is put beside options is named, and a host's own field is not", async () => {
  expect((await measure("mask", page(), { hex: red }, { tol: 0 })).error.message).toMatch(
    /^tol: put it inside options/,
  );
  expect((await measure("size", page(), undefined, { wait_for_previous: true })).w).toBe(400);
});

test("any text or JSON as an option gives a result or names the option", async () => {
  const engine = scriptedEngine();
  const inputs = [await saved(flag())];
  const uses = {
    points: "color",
    grid: "color",
    region: "palette",
    hex: "mask",
    angle: "tilt-test",
  };
  const text = fc.string({ unit: fc.constantFrom(..."0011.,,;-ex([]) ".split("")), maxLength: 16 });
  const property = fc.asyncProperty(
    fc.constantFrom(...Object.keys(uses)),
    fc.oneof(text, fc.jsonValue()),
    async (name, value) => {
      const { error } = await engine.call({
        action: "measure",
        operation: uses[name],
        inputs,
        options: { [name]: value },
      });
      if (error)
        expect([error.code, error.message]).toEqual([
          "INVALID_REQUEST",
          expect.stringContaining(`options.${name}`),
        ]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
