import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { resolveInputPath } from "../../../bridge/image/io/paths.ts";
import { VisionError } from "../../../shared/errors.ts";
import { scratchFolder } from "../../scratch.ts";

function folderWith(...names) {
  const folder = scratchFolder();
  for (const name of names) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), "");
  }
  return folder;
}

test.each([
  ["absolute", (path) => path],
  ["relative", () => "./my shots/a (1).png"],
  ["under the home folder", () => "~/my shots/a (1).png"],
  ["in double quotes", (path) => `"${path}"`],
  ["in single quotes", () => "'~/my shots/a (1).png'"],
  ["in backticks", (path) => `\`${path}\``],
  ["after @", () => "@my shots/a (1).png"],
  ["quoted after @", () => '@"my shots/a (1).png"'],
  ["after @ in quotes", () => '"@my shots/a (1).png"'],
  ["as a file URL", (path) => pathToFileURL(path).href],
  ["as a file URL with bare spaces", (path) => `file://${path}`],
  ["as a terminal escapes it", () => String.raw`my\ shots/a\ \(1\).png`],
  ["with white space around it", (path) => ` ${path}\r\n`],
  ["in a host's label", (path) => `[Image: source: ${path}]`],
])("a path is found %s", async (_, write) => {
  const folder = folderWith("my shots/a (1).png");
  vi.stubEnv("HOME", folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  const path = join(folder, "my shots/a (1).png");
  expect(await resolveInputPath(write(path), folder)).toBe(path);
});

test.each([
  ["Screenshot at 9.41.07\u202FAM.png", "Screenshot at 9.41.07 AM.png"],
  ["a b.png", "a\u00A0b.png"],
  ["cafe\u0301/re\u0301sume\u0301.png", "caf\u00E9/r\u00E9sum\u00E9.png"],
  ["\u00FC\u3000x/plain.png", "'u\u0308 x/plain.png'"],
])("%s is found although its spaces or accents are typed another way", async (name, typed) => {
  const folder = folderWith(name);
  expect(await resolveInputPath(typed, folder)).toBe(join(folder, name));
});

test.each(["@a b.png", "'a b.png'", "~/a b.png", "a\u202Fb.png", " a b.png", "[Image #1]"])(
  "a file that is really called %j wins",
  async (name) => {
    const folder = folderWith(name, "a b.png");
    expect(await resolveInputPath(name, folder)).toBe(join(folder, name));
  },
);

test("two files that both look like the name are not chosen between", async () => {
  const folder = folderWith("a\u202Fb.png", "a\u00A0b.png");
  await expect(resolveInputPath("a b.png", folder)).rejects.toThrow(/2 names/);
});

test.each(["[Image #1]", "[image 2]", "Image #3", '"[Image #1]"', "[图片]"])(
  "the placeholder %s gets a message that says what to pass",
  async (input) => {
    await expect(resolveInputPath(input, scratchFolder())).rejects.toMatchObject({
      code: "INPUT_NOT_FOUND",
      message: expect.stringContaining("placeholder"),
      details: { manual_action: expect.stringContaining("path of the image") },
    });
  },
);

test.each(["https://example.invalid/a.png", "'HTTP://example.invalid/a'"])(
  "%s is refused as remote",
  async (input) => {
    await expect(resolveInputPath(input, scratchFolder())).rejects.toMatchObject({
      code: "REMOTE_URL_INPUT_UNSUPPORTED",
    });
  },
);

test("any text gives a path or a clear error", async () => {
  const folder = folderWith("a.png");
  const piece = fc.constantFrom(..."@\"'~/\\.%[] \0".split(""), "file://", "a.png", "\ud800");
  const property = fc.asyncProperty(fc.string({ unit: piece }), async (input) => {
    const outcome = await resolveInputPath(input, folder).catch((error) => error);
    expect(typeof outcome === "string" || outcome instanceof VisionError).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
