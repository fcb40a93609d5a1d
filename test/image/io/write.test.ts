import { execFileSync } from "node:child_process";
import { chmodSync, linkSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { decode } from "../../../bridge/image/io/decode.ts";
import { drawBoxes } from "../../../bridge/image/io/draw.ts";
import { readSource } from "../../../bridge/image/io/source.ts";
import { checkDestination, writePicture } from "../../../bridge/image/io/write.ts";
import { colorAt } from "../../../bridge/image/pixels/color.ts";
import { scratchContext } from "../../scratch.ts";
import { flag, painted, pixelsOf, saved, sourceOf } from "./pictures.ts";

const png = await painted(8, 8, "#123456").png().toBuffer();

async function desk() {
  const context = scratchContext();
  const input = await readSource(await saved(flag(), "input.png", context.cwd), "/");
  const write = (out, more, bytes = png) =>
    writePicture(bytes, { out, stem: "crop", inputs: [input], ...more }, context);
  return { ...context, input, write, at: (name) => join(context.cwd, name) };
}

test("without a name, or given a folder, each picture is a new file", async () => {
  const { write, dataDir, cwd, at } = await desk();
  const paths = [
    await write(),
    await write(),
    await write("."),
    await write("."),
    await write("new/"),
  ];
  expect(new Set(paths).size).toBe(5);
  expect(paths[0].startsWith(dataDir)).toBe(true);
  expect(paths.slice(2).map(dirname)).toEqual([cwd, cwd, at("new")]);
  for (const path of paths) expect(readFileSync(path)).toEqual(png);
});

test("a named file is replaced, in the format of its name, with nothing left beside it", async () => {
  const { write, at } = await desk();
  for (const name of ["a.png", "a.png", "a.JPG", "a.webp"]) await write(`deep/er/${name}`);
  expect(readdirSync(at("deep/er")).sort()).toEqual(["a.JPG", "a.png", "a.webp"]);
  expect((await sharp(at("deep/er/a.JPG")).metadata()).format).toBe("jpeg");
});

test("an input under any name, a pipe and a file that is no picture's are never written", async () => {
  const { write, at, cwd, input } = await desk();
  symlinkSync(input.path, at("soft.png"));
  linkSync(input.path, at("hard.png"));
  execFileSync("mkfifo", [at("pipe.png")]);
  await saved("keep", "notes.md", cwd);
  for (const out of [
    "./input.png",
    "soft.png",
    "hard.png",
    "pipe.png",
    "notes.md",
    "notes.md/a.png",
  ]) {
    await expect(write(out, { overwrite: true }), out).rejects.toMatchObject({
      code: "OUTPUT_NOT_WRITTEN",
    });
  }
  expect(readFileSync(input.path)).toEqual(await input.bytes());
  expect(readFileSync(at("notes.md"), "utf8")).toBe("keep");
});

test("a picture that is not ours, or no longer is, goes only with overwrite", async () => {
  const { write, at, cwd } = await desk();
  await saved("theirs", "logo.png", cwd);
  await write("edited.png");
  await saved("edited since", "edited.png", cwd);
  symlinkSync(await write("ours.png"), at("link.png"));
  for (const out of ["logo.png", "edited.png", "link.png"]) {
    const before = readFileSync(at(out));
    await expect(write(out)).rejects.toMatchObject({
      code: "OUTPUT_NOT_WRITTEN",
      details: { manual_action: expect.stringContaining("overwrite") },
    });
    expect(readFileSync(at(out))).toEqual(before);
    expect(readFileSync(await write(out, { overwrite: true }))).toEqual(png);
    await write(out, {}, await flag().png().toBuffer());
  }
});

test("a read-only file stays, even our own and with overwrite", async () => {
  const { write } = await desk();
  chmodSync(await write("baseline.png"), 0o444);
  await expect(write("baseline.png", { overwrite: true })).rejects.toThrow(/read-only/);
});

test("bytes in the format of their name are written untouched, and an SVG only as one", async () => {
  const { write } = await desk();
  const [jpeg, svg] = [await flag().jpeg().toBuffer(), Buffer.from("<svg/>")];
  expect(readFileSync(await write("a.jpg", { format: "jpeg" }, jpeg))).toEqual(jpeg);
  const converted = await write("a.png", { format: "jpeg" }, jpeg);
  expect((await sharp(converted).metadata()).format).toBe("png");
  expect(await write(undefined, { format: "svg" }, svg)).toMatch(/\.svg$/);
  await expect(write("b.png", { format: "svg" }, svg)).rejects.toThrow(/\.svg/);
  await expect(write("b.svg")).rejects.toThrow(/\.png/);
});

test("a destination is checked without a trace", async () => {
  const context = scratchContext();
  const check = (out) => checkDestination({ out, stem: "image", inputs: [] }, context);
  await saved("theirs", "logo.png", context.cwd);
  await check("new/folder/a.png");
  for (const out of ["logo.png", "logo.png/a.png", "a.txt"]) {
    await expect(check(out)).rejects.toMatchObject({ code: "OUTPUT_NOT_WRITTEN" });
  }
  expect(readdirSync(context.cwd)).toEqual(["logo.png"]);
});

test("the file behind a link is left alone", async () => {
  const { write, at, cwd } = await desk();
  symlinkSync(await saved("keep", "notes.md", cwd), at("out.png"));
  expect(readFileSync(await write("out.png", { overwrite: true }))).toEqual(png);
  expect(readFileSync(at("notes.md"), "utf8")).toBe("keep");
});

test("boxes are drawn around their content, each with its own number, on a copy", async () => {
  const source = await sourceOf(painted(400, 300, "#dddddd"));
  const boxes = [
    [50, 100, 150, 160],
    [250, 100, 350, 160],
    [0, 0, 400, 300],
  ];
  const drawn = await pixelsOf(await drawBoxes(source, boxes));
  expect([colorAt(drawn, 49, 130), colorAt(drawn, 50, 130), colorAt(drawn, 149, 159)]).toEqual([
    "#dc143c",
    "#dddddd",
    "#dddddd",
  ]);
  const digit = (left) =>
    Array.from({ length: 7 }, (_, row) =>
      Array.from({ length: 5 }, (_, column) =>
        colorAt(drawn, left + 2 + 2 * column, 82 + 2 * row) === "#ffffff" ? "#" : ".",
      ).join(""),
    );
  expect(digit(50)).toEqual(["..#..", ".##..", "..#..", "..#..", "..#..", "..#..", ".###."]);
  expect(digit(250).at(-1)).toBe("#####");
  expect(colorAt(await decode(source), 49, 130)).toBe("#dddddd");
});
