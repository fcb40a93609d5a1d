import fc from "fast-check";
import sharp from "sharp";
import { expect, test } from "vitest";
import { sizeOf } from "../../../bridge/image/io/resample.ts";
import { seenScale } from "../../../bridge/image/io/sight.ts";
import { stitch } from "../../../bridge/image/io/stitch.ts";
import { cutTiles, planGrid } from "../../../bridge/image/io/tiles.ts";
import { cropView, plannedViews, viewsOf } from "../../../bridge/image/io/views.ts";
import { launchChromium } from "../../chromium.ts";
import { flag, grain, painted, pixelsOf, quarters, sourceOf } from "./pictures.ts";

const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const part = (bytes, box) =>
  sharp(bytes)
    .extract({ left: box[0], top: box[1], ...sizeOf(box) })
    .png({ compressionLevel: 0 })
    .toBuffer();
const samePixels = async (a, b) => (await pixelsOf(a)).data.equals((await pixelsOf(b)).data);

test.each([
  [1280, 720, 1288],
  [1920, 1080, 1708],
  [1170, 2532, 868],
  [1280, 8000, 504],
])("the model sees %i×%i about %i pixels wide", (width, height, seen) => {
  expect(Math.abs(width * seenScale({ width, height }) - seen)).toBeLessThan(21);
});

test.each([
  [1920, 1080, 1],
  [1170, 2532, 1],
  [2880, 1800, 1],
  [3840, 2160, 5],
  [4032, 3024, 11],
  [1280, 8000, 6],
  [12_000, 12_000, 17],
])("%i×%i takes %i views", (width, height, count) => {
  expect(plannedViews(width, height)).toBe(count);
});

test("tiles of any image cover it, overlap, keep to their number and are seen as planned", () => {
  const side = fc.integer({ min: 1, max: 9000 });
  const data = new Uint8Array(9000 * 9000 * 3);
  const property = fc.property(side, side, fc.nat(20), (width, height, most) => {
    const grid = planGrid({ width, height }, most);
    if (!grid) return;
    const tiles = cutTiles({ data, width, height }, grid);
    expect(tiles.length).toBeLessThanOrEqual(Math.min(most, 16));
    for (const [index, tile] of tiles.entries()) {
      const [column, row] = [index % grid.columns, Math.floor(index / grid.columns)];
      if (column === 0) expect(tile[0]).toBe(0);
      else expect(tiles[index - 1][2] - tile[0]).toBeGreaterThanOrEqual(32);
      if (row === 0) expect(tile[1]).toBe(0);
      else expect(tiles[index - grid.columns][3] - tile[1]).toBeGreaterThanOrEqual(32);
      if (column === grid.columns - 1) expect(tile[2]).toBe(width);
      if (row === grid.rows - 1) expect(tile[3]).toBe(height);
      expect(seenScale(sizeOf(tile))).toBeGreaterThanOrEqual(grid.scale * 0.9);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test("a full-page capture is cut between its lines of text, and tiles are its exact pixels", async () => {
  const browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const lines = Array.from(
    { length: 290 },
    (_, index) =>
      `<div style="font-size:${14 + ((index * 7) % 13)}px">${index} ${"Jumpy quilts, big fjords. ".repeat(3)}</div>`,
  );
  await page.setContent(
    `<body style="background:#111;color:#ddd;font:16px/1.4 sans-serif">${lines.join("")}`,
  );
  const capture = await page.screenshot({ fullPage: true }).finally(() => browser.close());
  const { data, width, height } = await pixelsOf(capture);
  const hasText = (y) =>
    data.subarray(y * width * 3, (y + 1) * width * 3).some((level) => level > 0x50);

  const { views, warnings } = await viewsOf(await sourceOf(capture), 30);
  const [overview, ...tiles] = views;
  expect(overview).toMatchObject({ role: "overview", crop: [0, 0, width, height] });
  expect([views.length, warnings]).toEqual([plannedViews(width, height), []]);
  expect(tiles.length).toBeGreaterThan(3);
  for (const { role, crop, upload } of tiles) {
    expect([role, hasText(crop[1]), hasText(crop[3])]).toEqual(["tile", false, false]);
    expect(await samePixels(upload.bytes, await part(capture, crop))).toBe(true);
  }
});

test("with too few views to tile, the image goes whole, shrunk and with a warning", async () => {
  const result = await viewsOf(await sourceOf(flag(3840, 2160)), 2);
  expect(result.views).toMatchObject([{ role: "whole", crop: [0, 0, 3840, 2160] }]);
  expect((await pixelsOf(result.views[0].upload.bytes)).width).toBeLessThan(1800);
  expect(codesOf(result)).toEqual(["IMAGE_DOWNSCALED"]);
});

test("a screenshot is uploaded without loss, and a photo as JPEG", async () => {
  const screenshot = await flag(1920, 1080).png().toBuffer();
  const { views, warnings } = await viewsOf(await sourceOf(screenshot), 30);
  expect([views, warnings]).toMatchObject([[{ role: "whole", upload: { mime: "image/png" } }], []]);
  expect(await samePixels(views[0].upload.bytes, screenshot)).toBe(true);
  const photo = await viewsOf(await sourceOf(grain(800, 600)), 30);
  expect(photo.views[0].upload.mime).toBe("image/jpeg");
});

test.each([64, 3200])(
  "a turned JPEG %i wide is uploaded upright, with nothing but pixels",
  async (width) => {
    const exif = { IFD0: { Copyright: "private-note" } };
    const file = await flag(width, width / 2)
      .withMetadata({ orientation: 6 })
      .withExifMerge(exif)
      .jpeg({ quality: 95 })
      .toBuffer();
    expect(file.includes("private-note")).toBe(true);
    const { views } = await viewsOf(
      await sourceOf(Buffer.concat([file, Buffer.from("private-note")])),
      1,
    );
    const { bytes } = views[0].upload;
    const sent = await pixelsOf(bytes);
    expect([quarters(sent), Math.round(sent.height / sent.width), views[0].crop]).toEqual([
      "brbb",
      2,
      [0, 0, width / 2, width],
    ]);
    expect(bytes.includes("private-note")).toBe(false);
    const { exif: sentExif, icc, xmp } = await sharp(bytes).metadata();
    expect(sentExif ?? icc ?? xmp).toBeUndefined();
  },
);

test("a small SVG is drawn large and sharp for the model", async () => {
  const icon =
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 8"><path d="M0 0h8v8H0z"/></svg>';
  const result = await viewsOf(await sourceOf(icon), 30);
  const { data, width } = await pixelsOf(result.views[0].upload.bytes);
  expect([result.views[0].crop, width, data[511 * 3], data[512 * 3]]).toEqual([
    [0, 0, 16, 8],
    1024,
    0,
    255,
  ]);
  expect(codesOf(result)).not.toContain("IMAGE_TINY");
});

test.each([
  ["a blank capture", () => painted(800, 600, "#1e1e1e"), ["IMAGE_BLANK"]],
  ["one faint dot", () => painted(800, 600, "#ffffff", ["#f0f0f0", 701, 555, 702, 556]), []],
  ["a tiny capture", () => flag(20, 20), ["IMAGE_TINY"]],
  ["a sliver", () => flag(1200, 4), ["IMAGE_TINY"]],
  ["one button", () => flag(160, 40), []],
])("%s gets its warnings", async (_, make, codes) => {
  expect(codesOf(await viewsOf(await sourceOf(make()), 30))).toEqual(codes);
});

test("a second look is enlarged, kept inside the image and no larger than the model sees", async () => {
  const source = await sourceOf(flag(400, 200));
  const { crop, upload } = await cropView(source, [180, 90, 220, 110], 4);
  const pixels = await pixelsOf(upload.bytes);
  expect([crop, pixels.width, pixels.height, quarters(pixels)]).toEqual([
    [180, 90, 220, 110],
    160,
    80,
    "rbbb",
  ]);
  const large = await cropView(source, [-50, -50, 500, 500], 100);
  expect(large.crop).toEqual([0, 0, 400, 200]);
  expect((await pixelsOf(large.upload.bytes)).width).toBeLessThan(1900);
});

test.each([
  [
    [200, 100],
    [100, 160],
  ],
  [
    [3000, 2000],
    [1500, 1000],
  ],
  [
    [40, 40],
    [80, 40],
    [40, 80],
    [120, 40],
    [40, 40],
  ],
])("stitched images lie where their placements say, all at one scale (%#)", async (...sizes) => {
  const sources = await Promise.all(sizes.map(([width, height]) => sourceOf(flag(width, height))));
  const { upload, size, placements } = await stitch(sources);
  expect(await pixelsOf(upload.bytes)).toMatchObject(size);
  const scale = sizeOf(placements[0]).width / sizes[0][0];
  for (const [index, place] of placements.entries()) {
    expect(quarters(await pixelsOf(await part(upload.bytes, place)))).toBe("rbbb");
    expect(Math.abs(sizeOf(place).height - sizes[index][1] * scale)).toBeLessThanOrEqual(1);
  }
});
