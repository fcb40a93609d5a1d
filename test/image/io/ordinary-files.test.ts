import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { crc32, gzipSync } from "node:zlib";
import { formatHex } from "culori";
import { expect, test } from "vitest";
import { decode } from "../../../bridge/image/io/decode.ts";
import { readSource } from "../../../bridge/image/io/source.ts";
import { readingWarnings } from "../../../bridge/image/io/warnings.ts";
import { colorAt } from "../../../bridge/image/pixels/color.ts";
import { scratchFolder } from "../../scratch.ts";
import { blue, flag, painted, quarters, red, saved, seen, sourceOf } from "./pictures.ts";

async function reading(source) {
  const picture = await decode(source);
  return [quarters(picture), ...readingWarnings(source, picture).map(({ code }) => code)];
}

async function ffmpeg(name, words, ...frames) {
  const path = join(scratchFolder(), name);
  const input = Buffer.concat(await Promise.all(frames.map((frame) => frame.png().toBuffer())));
  execFileSync("ffmpeg", `-v error -f image2pipe -i - ${words} ${path}`.split(" "), { input });
  return readFileSync(path);
}

test.each([
  ["a.apng", "-plays 0"],
  ["a.avif", "-c:v libaom-av1 -cpu-used 8 -crf 0 -pix_fmt yuv444p"],
])("an animated %s gives its first frame, and says so", async (name, words) => {
  const bytes = await ffmpeg(name, words, flag(), painted(64, 48, blue));
  expect(await reading(await sourceOf(bytes))).toEqual(["rbbb", "IMAGE_FIRST_FRAME_ONLY"]);
});

const stored = { r: 0xc0 / 255, g: 0x50 / 255, b: 0x40 / 255 };
const tagged = {
  async avif(primaries, transfer) {
    const words = `-c:v libaom-av1 -crf 0 -pix_fmt gbrp -colorspace rgb -color_range pc -color_primaries ${primaries} -color_trc ${transfer}`;
    return ffmpeg("a.avif", words, painted(64, 48, "#c05040"));
  },
  async png(primaries, transfer) {
    const png = await painted(64, 48, "#c05040").png().toBuffer();
    const chunk = Buffer.from(
      `\0\0\0\x04cICP${String.fromCharCode(primaries, transfer, 0, 1)}crc.`,
    );
    chunk.writeUInt32BE(crc32(chunk.subarray(4, 12)), 12);
    return Buffer.concat([png.subarray(0, 33), chunk, png.subarray(33)]);
  },
};

test.each(["avif", "png"])("%s is converted from the space that its numbers name", async (kind) => {
  const colour = async (primaries) => colorAt(await seen(tagged[kind](primaries, 13)), 9, 9);
  expect(await colour(1)).toBe("#c05040");
  expect(await colour(12)).toBe(formatHex({ mode: "p3", ...stored }));
  const hdr = await reading(await sourceOf(tagged[kind](9, 16)));
  expect(hdr).toContain("IMAGE_COLORS_UNCONVERTED");
});

/** An uncompressed flag. Each tag is `[number, type, count, value]`. */
async function tiff(arrange, missingBytes = 0) {
  const pixels = await flag().removeAlpha().raw().toBuffer();
  const numbers = { 256: 64, 257: 48, 258: 8, 259: 1, 262: 2, 273: 200, 277: 3, 278: 48 };
  const tags = arrange(
    Object.entries({ ...numbers, 279: pixels.length }).map(([tag, value]) => [+tag, 4, 1, value]),
  );
  const head = Buffer.alloc(200);
  head.write(`II*\0\x08\0\0\0${String.fromCharCode(tags.length)}`);
  for (const [index, [tag, type, count, value]] of tags.entries()) {
    const words = [tag + type * 0x10000, count, value];
    words.forEach((word, at) => head.writeUInt32LE(word, 10 + 12 * index + 4 * at));
  }
  return Buffer.concat([head, pixels.subarray(missingBytes)]);
}

test.each([
  ["unsorted tags", (tags) => tags.toReversed()],
  ["a text with no end", (tags) => [...tags, [305, 2, 4, 0x41414141]]],
  ["a maker's own tag", (tags) => [...tags, [51234, 4, 1, 7]]],
])("a TIFF with %s is read, unless pixels are missing too", async (_, arrange) => {
  expect(await reading(await sourceOf(tiff(arrange)))).toEqual(["rbbb"]);
  await expect(seen(tiff(arrange, 900))).rejects.toThrow(/truncated or damaged/);
});

test.each([
  ["png", {}, true],
  ["jpeg", {}, false],
  ["webp", { lossless: true }, true],
  ["webp", {}, false],
  ["tiff", { compression: "lzw" }, true],
  ["tiff", { compression: "lzw", bigtiff: true }, true],
  ["tiff", { compression: "jpeg" }, false],
])("whether %s with %j is lossless is %s", async (format, options, lossless) => {
  const bytes = flag().withIccProfile("srgb").toFormat(format, options).toBuffer();
  expect((await sourceOf(bytes)).lossless).toBe(lossless);
});

test("opacity is kept beside the flattened picture, where there is any", async () => {
  const { alpha } = await seen(
    painted(3, 1, "#ffffff", ["#ffffff00", 0, 0, 1, 1], ["#ffffff80", 1, 0, 2, 1]),
  );
  expect([...alpha]).toEqual([0, 128, 255]);
  expect((await seen(flag())).alpha).toBeUndefined();
});

const svg = (body) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="64" height="48">${body}</svg>`;
const drawnFlag = `<rect width="64" height="48" fill="${blue}"/><rect width="32" height="24" fill="${red}"/>`;
const declared = `<?xml version="1.0" encoding="UTF-8"?>\r\n${svg(drawnFlag)}`;
const holding = (type, bytes) =>
  svg(
    `<image width="64" height="48" href="data:image/${type};base64,${bytes.toString("base64")}"/>`,
  );

test.each([
  ["a WebP", async () => holding("webp", await flag().webp({ lossless: true }).toBuffer())],
  ["a GIF", async () => holding("gif", await flag().gif().toBuffer())],
  ["a PNG called a JPEG", async () => holding("jpg", await flag().png().toBuffer())],
  ["12 MB in one attribute", () => svg(`${drawnFlag}<g id="${"a".repeat(12e6)}"/>`)],
  ["a long licence first", () => `<!-- ${"licence ".repeat(900)}-->${svg(drawnFlag)}`],
  ["a blank line first", () => `\ufeff\n${declared}`],
  ["UTF-16", () => Buffer.from(`\ufeff${declared}`, "utf16le")],
  ["compression", () => gzipSync(declared)],
])("an SVG with %s is drawn", async (_, make) => {
  expect(await reading(await sourceOf(await make()))).toEqual(["rbbb"]);
});

test("an SVG takes a style sheet from its own folder alone, and changes with it", async () => {
  const outer = scratchFolder();
  const folder = join(outer, "site");
  mkdirSync(folder);
  const linking = async (name) => {
    const markup = `<?xml-stylesheet href="${name}" type="text/css"?>${svg('<rect width="64" height="48"/>')}`;
    return reading(await readSource(await saved(markup, "a.svg", folder), "/"));
  };
  await saved(`rect { fill: ${red} }`, "my theme.css", folder);
  expect(await linking("my%20theme.css")).toEqual(["rrrr"]);
  await saved(`@font-face { src: url(a.woff) } rect { fill: ${blue} }`, "my theme.css", folder);
  expect(await linking("my%20theme.css")).toEqual(["bbbb", "SVG_PARTLY_DRAWN"]);

  symlinkSync(await saved(`rect { fill: ${red} }`, "outer.css", outer), join(folder, "link.css"));
  for (const name of ["../outer.css", "link.css", "missing.css"]) {
    expect(await linking(name)).toEqual(["#000000".repeat(4), "SVG_PARTLY_DRAWN"]);
  }
});
