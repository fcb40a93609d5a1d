import { readFileSync } from "node:fs";
import sharp from "sharp";
import { expect, test } from "vitest";
import { blue, flag, painted, red, saved } from "../../image/io/pictures.ts";
import { scriptedEngine } from "../../scripted-engine.ts";

async function measure(operation, pictures, options = {}) {
  const inputs = await Promise.all([pictures].flat().map((picture) => saved(picture)));
  const { call } = scriptedEngine(() => expect.unreachable());
  return call({ action: "measure", operation, inputs, options });
}

const card = (fill) => painted(200, 100, "#ffffff", [fill, 20, 20, 120, 70]);

test("a slight shade is a change between lossless files, and within tol between JPEGs", async () => {
  const result = await measure("diff", [card("#ffffff"), card("#e5e7eb")]);
  expect(result).toMatchObject({ tol: 6, changes: [{ box_px: [20, 20, 120, 70] }] });
  const jpegs = ["#ffffff", "#f4f4f4"].map((fill) => card(fill).jpeg().toBuffer());
  expect(await measure("diff", jpegs)).toMatchObject({ tol: 30, changes: [] });
});

test("a change of opacity alone is a change, and is named", async () => {
  const on = (ground) => painted(200, 100, ground, [blue, 20, 20, 120, 70]);
  const result = await measure("diff", [on("#ffffff"), on("#ffffff00")], { explain: true });
  expect(result.changes).toMatchObject([
    { kind: "color", before: "#ffffff", after: "transparent" },
  ]);
  expect([result.maxDiff, result.changed_ratio]).toEqual([255, 0.75]);
});

test("what is ignored counts nowhere", async () => {
  const result = await measure("diff", [card(red), card(blue)], { ignore: "0.05,0.1,0.7,0.8" });
  expect(result).toMatchObject({ maxDiff: 0, changed_ratio: 0, changes: [] });
});

test("a concise mask lists the largest regions once, and counts the rest", async () => {
  const blocks = Array.from({ length: 14 }, (_, at) => [red, at * 20, 0, at * 20 + 4 + at, 10]);
  const specks = Array.from({ length: 30 }, (_, at) => [red, at * 9, 30, at * 9 + 1, 31]);
  const result = await measure("mask", painted(300, 40, "#ffffff", ...blocks, ...specks), {
    hex: red,
  });
  expect(result).toMatchObject({
    region_count: 44,
    speck_count: 30,
    more: expect.stringMatching(/^4 /),
  });
  expect(result.regions).toHaveLength(10);
  expect(result.regions[0]).toEqual({ box_px: [260, 0, 277, 10], count: 170 });
  expect(JSON.stringify(result)).not.toMatch(/"x0"|"rows"/);
});

const ring = `<circle cx="24" cy="24" r="15" fill="none" stroke="${blue}" stroke-width="6"/><path d="M20 20h8v8h-8z" fill="${red}"/>`;
const icon = (ground = "") =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="48" height="48">${ground}${ring}</svg>`;
const onYellow = () => sharp(Buffer.from(icon('<rect width="48" height="48" fill="#ffe680"/>')));

/** The mean difference from the icon itself, when both are put on black. */
async function errorOf(bytes) {
  const onBlack = (picture) => sharp(picture).flatten({ background: "black" }).raw().toBuffer();
  const [made, real] = await Promise.all([onBlack(bytes), onBlack(Buffer.from(icon()))]);
  return real.reduce((sum, level, at) => sum + Math.abs(level - made[at]), 0) / real.length;
}

test("an icon that is cut from its ground has no halo on another", async () => {
  const { path, ground } = await measure("crop", onYellow(), { transparent: true });
  expect(ground).toBe("#ffe680");
  expect(await errorOf(readFileSync(path))).toBeLessThan(0.5);
});

test("a region with no flat ground is not cut out", async () => {
  const { error } = await measure("crop", flag(), { transparent: true });
  expect(error.message).toMatch(/^options\.transparent: .*not one colour/);
});

test("a traced icon is its shapes in their own colours, on no ground", async () => {
  const { path, match } = await measure("trace", onYellow(), { out: "icon.svg" });
  const svg = readFileSync(path);
  expect(
    new Set(
      svg
        .toString()
        .toLowerCase()
        .match(/#\w{6}/g),
    ),
  ).toEqual(new Set([blue, red]));
  expect(await errorOf(svg)).toBeLessThan(2);
  expect(match).toBeGreaterThan(0.95);
});

test("tracing an empty region or one pixel gives an SVG", async () => {
  expect(await measure("trace", painted(30, 30, blue))).toMatchObject({ paths: 0 });
  expect(await measure("trace", painted(1, 1, blue))).toMatchObject({ paths: 0 });
});
