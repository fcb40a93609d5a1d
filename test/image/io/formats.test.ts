import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import sharp from "sharp";
import { expect, onTestFinished, test } from "vitest";
import { decode } from "../../../bridge/image/io/decode.ts";
import { readSource } from "../../../bridge/image/io/source.ts";
import { readingWarnings } from "../../../bridge/image/io/warnings.ts";
import { colorAt } from "../../../bridge/image/pixels/color.ts";
import { scratchFolder } from "../../scratch.ts";
import { blue, flag, grain, painted, quarters, red, saved, seen, sourceOf } from "./pictures.ts";

const svg = (body, prologue = "") =>
  `${prologue}<svg xmlns="http://www.w3.org/2000/svg" xmlns:xi="http://www.w3.org/2001/XInclude" width="64" height="48">${body}</svg>`;
const blueGround = `<rect width="64" height="48" fill="${blue}"/>`;

async function bmp(pixelFormat) {
  const words = `-v error -i - -c:v bmp -pix_fmt ${pixelFormat} -f image2pipe -`.split(" ");
  return execFileSync("ffmpeg", words, { input: await flag().png().toBuffer() });
}

/** The flag at half its size, and then whole. */
async function icon(codec, pixelFormat) {
  const words = `-v error -i - -map 0 -map 0 -s:0 32x24 -c:v ${codec} -pix_fmt ${pixelFormat}`;
  const path = join(scratchFolder(), "a.ico");
  execFileSync("ffmpeg", [...words.split(" "), path], { input: await flag().png().toBuffer() });
  return readFileSync(path);
}

// Eight by six tiles in Display P3, stored as the flag and marked with a quarter turn clockwise.
const heic = readFileSync(new URL("turned-p3-grid.heic", import.meta.url));

const files = [
  ["png", "plain", () => flag().removeAlpha().png().toBuffer()],
  ["png", "with unused alpha", () => flag().png().toBuffer()],
  [
    "png",
    "paletted and interlaced",
    () => flag().png({ palette: true, progressive: true }).toBuffer(),
  ],
  ["png", "16-bit", () => flag().toColourspace("rgb16").png().toBuffer()],
  ["png", "in Display P3", () => flag().withIccProfile("p3").png().toBuffer()],
  [
    "png",
    "16-bit in Display P3",
    () => flag().toColourspace("rgb16").withIccProfile("p3").png().toBuffer(),
  ],
  ["jpeg", "plain", () => flag().jpeg({ quality: 95 }).toBuffer()],
  ["webp", "lossy", () => flag().webp({ quality: 95 }).toBuffer()],
  ["gif", "plain", () => flag().gif().toBuffer()],
  ["tiff", "plain", () => flag().tiff({ compression: "lzw" }).toBuffer()],
  ["avif", "10-bit", () => flag().avif({ quality: 90, bitdepth: 10, effort: 0 }).toBuffer()],
  ["bmp", "24-bit", () => bmp("bgr24")],
  ["bmp", "32-bit", () => bmp("bgra")],
  ["ico", "of bitmaps", () => icon("bmp", "bgra")],
  ["ico", "of PNGs", () => icon("png", "rgba")],
  [
    "svg",
    "plain",
    async () => Buffer.from(svg(`${blueGround}<rect width="32" height="24" fill="${red}"/>`)),
  ],
];

test.each(files)(
  "%s, %s, is known by its content and keeps its colours",
  async (format, _, make) => {
    const source = await sourceOf(make());
    expect(source).toMatchObject({ format, width: 64, height: 48 });
    expect(quarters(await decode(source))).toBe("rbbb");
  },
);

test("a phone's tiled HEIC is upright and in sRGB", async () => {
  const source = await sourceOf(heic);
  expect(source).toMatchObject({ format: "heic", width: 384, height: 512 });
  expect(quarters(await decode(source))).toBe("brbb");
});

test.each([...files, ["heic", "tiled", async () => heic]])(
  "%s, %s, is refused when cut short",
  async (_, __, make) => {
    const bytes = await make();
    await expect(seen(bytes.subarray(0, bytes.length * 0.8))).rejects.toMatchObject({
      code: "INPUT_NOT_AN_IMAGE",
    });
  },
);

test("any damage gives a whole picture or a clear error", async () => {
  const originals = await Promise.all(files.map(([, , make]) => make()));
  const damage = fc.array(fc.tuple(fc.nat(400), fc.nat(255)), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(
    fc.constantFrom(...originals),
    damage,
    async (original, changes) => {
      const bytes = Buffer.from(original);
      for (const [at, value] of changes) bytes[at % bytes.length] = value;
      const outcome = await seen(bytes).catch((error) => error);
      if (outcome instanceof Error)
        expect(outcome.code).toMatch(/^INPUT_(NOT_AN_IMAGE|TOO_LARGE)$/);
      else expect(outcome.data.length).toBe(outcome.width * outcome.height * 3);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test("a JPEG with stray bytes in its header is read, and one with a hole in its pixels is not", async () => {
  const whole = await grain(256, 256).jpeg({ quality: 95 }).toBuffer();
  const tables = whole.indexOf("ffc0", 0, "hex");
  const stray = Buffer.concat([whole.subarray(0, tables), Buffer.alloc(3), whole.subarray(tables)]);
  expect(Buffer.compare((await seen(stray)).data, (await seen(whole)).data)).toBe(0);
  const holed = Buffer.concat([whole.subarray(0, 2000), whole.subarray(6000)]);
  await expect(seen(holed)).rejects.toThrow(/truncated or damaged/);
});

test("a run-length BMP is read whole and refused when cut", async () => {
  const header = Buffer.alloc(54);
  header.write("BM");
  const fields = { 10: 62, 14: 40, 18: 8, 22: 2, 26: 1 + (8 << 16), 30: 1, 34: 12, 46: 2 };
  for (const [at, value] of Object.entries(fields)) header.writeUInt32LE(value, Number(at));
  const file = Buffer.concat([
    header,
    Buffer.from("cc6633001122dd00" + "080000000401040000000001", "hex"),
  ]);
  expect(quarters(await seen(file))).toBe("rbbb");
  await expect(seen(file.subarray(0, -8))).rejects.toThrow(/truncated or damaged/);
});

test("CMYK and greyscale come out as sRGB", async () => {
  const cmyk = await flag()
    .removeAlpha()
    .withIccProfile("cmyk")
    .toColourspace("cmyk")
    .jpeg()
    .toBuffer();
  expect((await sharp(cmyk).metadata()).space).toBe("cmyk");
  // Inks cannot make these two colours exactly.
  expect(quarters(await seen(cmyk), 55)).toBe("rbbb");
  for (const space of ["b-w", "grey16"]) {
    expect(colorAt(await seen(painted(8, 8, "#606060").toColourspace(space)), 4, 4)).toBe(
      "#606060",
    );
  }
});

test.each([
  [2, 64, "brbb"],
  [3, 64, "bbbr"],
  [6, 48, "brbb"],
  [8, 48, "bbrb"],
])("EXIF orientation %i gives the upright picture", async (orientation, width, layout) => {
  const source = await sourceOf(
    flag().withMetadata({ orientation }).jpeg({ quality: 95 }).toBuffer(),
  );
  const picture = await decode(source);
  expect([source.width, picture.width, quarters(picture)]).toEqual([width, width, layout]);
});

test.each([
  ["dark artwork is put on white", ["#000000"], "#ffffff"],
  ["white artwork is put on a dark ground", ["#ffffff"], "#202020"],
  ["white lettering beside a coloured mark does not vanish", [red, "#fafafa"], "#202020"],
  ["black and white artwork is put on grey", ["#1a1a1a", "#ffffff"], "#808080"],
])("%s", async (_, colours, ground) => {
  const marks = colours.map((colour, index) => [colour, 10 + 30 * index, 10, 30 + 30 * index, 30]);
  // What is stored under transparent pixels is not part of the picture.
  const picture = await seen(painted(70, 40, "#00ff0000", ...marks));
  expect(colorAt(picture, 0, 0)).toBe(ground);
  expect(marks.map(([, x, y]) => colorAt(picture, x, y))).toEqual(colours);
});

test("a white window with a shadow stays on white", async () => {
  const picture = await seen(
    painted(60, 60, "#00000000", ["#00000040", 5, 5, 55, 55], ["#ffffff", 10, 10, 50, 50]),
  );
  expect([0, 7, 30].map((at) => colorAt(picture, at, at))).toEqual([
    "#ffffff",
    "#bfbfbf",
    "#ffffff",
  ]);
});

test("an animation gives its first frame, and says so", async () => {
  const frames = await Promise.all(
    [flag(), painted(64, 48, blue)].map((frame) => frame.png().toBuffer()),
  );
  const source = await sourceOf(
    sharp(frames, { join: { animated: true } })
      .gif()
      .toBuffer(),
  );
  const picture = await decode(source);
  expect(quarters(picture)).toBe("rbbb");
  expect(readingWarnings(source, picture)).toMatchObject([{ code: "IMAGE_FIRST_FRAME_ONLY" }]);
});

test("an SVG loads no file and no address, and draws what it holds", async () => {
  const requests = [];
  const server = createServer((request, response) =>
    response.end(String(requests.push(request.url))),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const redPng = await painted(64, 48, red).png().toBuffer();
  const folder = dirname(await saved(redPng, "red.png"));
  await saved(svg(`<rect id="r" width="64" height="48" fill="${red}"/>`), "red.svg", folder);
  await saved(`rect { fill: ${red} }`, "red.css", folder);
  const image = (href) => `<image width="64" height="48" href="${href}"/>`;
  const draw = async (markup) =>
    decode(await readSource(await saved(markup, "a.svg", folder), folder));

  for (const base of [
    "",
    `${folder}/`,
    `${pathToFileURL(folder).href}/`,
    `http://127.0.0.1:${server.address().port}/`,
  ]) {
    for (const markup of [
      svg(blueGround + image(`${base}red.png`)),
      svg(`${blueGround}<use href="${base}red.svg#r"/>`),
      svg(`<style>@import url("${base}red.css");</style>${blueGround}`),
      svg(`${blueGround}<xi:include href="${base}red.svg"><xi:fallback/></xi:include>`),
      svg(`${blueGround}&e;`, `<!DOCTYPE svg [<!ENTITY e SYSTEM "${base}red.svg">]>`),
    ]) {
      const outcome = await draw(markup).then(quarters, (error) => error.code);
      expect(["bbbb", "INPUT_NOT_AN_IMAGE"], markup).toContain(outcome);
    }
  }
  expect(requests).toEqual([]);
  expect(
    quarters(await draw(svg(image(`data:image/png;base64,${redPng.toString("base64")}`)))),
  ).toBe("rrrr");
});

test.each([
  ['<foreignObject width="9" height="9"/>', ["SVG_PARTLY_DRAWN"]],
  ['<image href="logo.png"/>', ["SVG_PARTLY_DRAWN"]],
  ['<style>@import url("theme.css");</style>', ["SVG_PARTLY_DRAWN"]],
  ["<style>@font-face { font-family: A; src: url(a.woff2) }</style>", ["SVG_PARTLY_DRAWN"]],
  ['<image href="data:image/jxl;base64,AAAA"/>', ["SVG_PARTLY_DRAWN"]],
  ['<use href="#own"/><a href="https://example.invalid"/>', []],
])("an SVG with %s warns of %j", async (body, codes) => {
  const source = await sourceOf(svg(blueGround + body));
  expect(readingWarnings(source, await decode(source)).map(({ code }) => code)).toEqual(codes);
});

test("pixels of any opacity, in an image of any size, are blended as sharp blends them", async () => {
  const side = fc.integer({ min: 1, max: 7 });
  const bytes = fc.uint8Array({ minLength: 196, maxLength: 196 });
  const property = fc.asyncProperty(side, side, bytes, async (width, height, noise) => {
    const image = () =>
      sharp(noise.subarray(0, width * height * 4), { raw: { width, height, channels: 4 } });
    const { data, ground = 0 } = await seen(image());
    const expected = await image()
      .flatten({ background: { r: ground, g: ground, b: ground } })
      .raw()
      .toBuffer();
    expect(data.length).toBe(expected.length);
    expect(
      Math.max(...data.map((level, at) => Math.abs(level - expected[at]))),
    ).toBeLessThanOrEqual(1);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("a 16-bit picture with a profile keeps its exact colours", async () => {
  const create = { width: 4, height: 4, channels: 3, background: "#00c800" };
  const tagged = await sharp({ create }).withIccProfile("srgb").png().toBuffer();
  const deep = await sharp({ create }).toColourspace("rgb16").png().toBuffer();
  const at = tagged.indexOf("iCCP") - 4;
  const profile = tagged.subarray(at, at + 12 + tagged.readUInt32BE(at));
  const bytes = Buffer.concat([deep.subarray(0, 33), profile, deep.subarray(33)]);
  expect(colorAt(await decode(await sourceOf(bytes)), 0, 0)).toBe("#00c800");
});

test("an SVG in points has a browser's size, and colours that are not drawn are named", async () => {
  const markup = svg('<rect width="9" height="9" fill="var(--c)"/>').replace(
    'width="64" height="48"',
    'width="600pt" height="375pt"',
  );
  const source = await sourceOf(Buffer.from(markup));
  const picture = await decode(source);
  for (const size of [source, picture]) expect(size).toMatchObject({ width: 800, height: 500 });
  expect(readingWarnings(source, picture)[0].message).toContain("CSS colours");
});
