import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { expect, test } from "vitest";
import { decode } from "../../../bridge/image/io/decode.ts";
import { readSource, readSources } from "../../../bridge/image/io/source.ts";
import { toFailure } from "../../../shared/errors.ts";
import { scratchFolder } from "../../scratch.ts";
import { blue, flag, painted, quarters, saved } from "./pictures.ts";

const refusal = (input) => readSource(input, scratchFolder()).then(() => "accepted", toFailure);
const png = await flag().png().toBuffer();
const base64 = png.toString("base64");

test("a source gives the file's name, hash, size and true format", async () => {
  const path = await saved(png, "misnamed.jpg");
  const sha256 = createHash("sha256").update(png).digest("hex");
  expect(await readSource(path, "/")).toMatchObject({
    name: "misnamed.jpg",
    path,
    sha256,
    format: "png",
    width: 64,
    height: 48,
  });
});

test.each([
  `data:image/png;base64,${base64}`,
  `DATA:image/JPEG;name=a.jpg;BASE64,${base64}`,
  `data:image/png;base64,${base64.replaceAll(/.{76}/g, "$&\r\n")}\n`,
  `data:image/png;base64,${png.toString("base64url")}`,
])("data URL %# is read", async (url) => {
  expect(quarters(await decode(await readSource(url, "/")))).toBe("rbbb");
});

test.each(
  [
    ["INVALID_DATA_URL_INPUT", `data:image/png,${base64}`],
    ["INVALID_DATA_URL_INPUT", `data:image/png;base64${base64}`],
    ["INVALID_DATA_URL_INPUT", `data:image/png;base64,${base64}...`],
    ["INVALID_DATA_URL_INPUT", "data:image/png;base64,"],
    ["UNSUPPORTED_INLINE_IMAGE_MIME", `data:image/svg+xml;base64,${base64}`],
    ["INLINE_IMAGE_TOO_LARGE", `data:image/png;base64,${base64.slice(0, 40)}${"A".repeat(28e6)}`],
    ["INPUT_NOT_AN_IMAGE", `data:image/png;base64,${base64.slice(0, 24)}`],
    ["INPUT_NOT_FOUND", `"data:image/png;base64,${base64}"`],
    ["INPUT_NOT_FOUND", `![shot](data:image/png;base64,${base64})`],
    ["INPUT_NOT_FOUND", base64],
  ].map(([code, input]) => ({ code, input })),
)("bad inline image %# is $code, and is not echoed", async ({ code, input }) => {
  const error = await refusal(input);
  expect(error.code).toBe(code);
  expect(JSON.stringify(error)).not.toContain(base64.slice(0, 12));
});

test("a folder, a pipe and a device are refused unread", async () => {
  const pipe = join(scratchFolder(), "pipe.png");
  execFileSync("mkfifo", [pipe]);
  expect((await refusal(scratchFolder())).message).toMatch(/is a folder/);
  for (const path of [pipe, "/dev/zero"]) {
    expect(await refusal(path)).toMatchObject({
      code: "INPUT_NOT_AN_IMAGE",
      message: expect.stringMatching(/device, pipe/),
    });
  }
});

test.each(["", "BMW drivers, a list of them in plain text", "PK\x03\x04", "<html><svg/></html>"])(
  "a .png that holds %j is not an image",
  async (text) => {
    const error = await refusal(await saved(text, "a.png"));
    expect(error).toMatchObject({
      code: "INPUT_NOT_AN_IMAGE",
      message: expect.stringMatching(/is empty|is not a PNG/),
    });
  },
);

test("a file past 100 MB is refused by its size", async () => {
  const path = await saved(png);
  truncateSync(path, 3 * 2 ** 30);
  expect((await refusal(path)).code).toBe("INPUT_TOO_LARGE");
});

test("past 150 megapixels the header is enough to refuse", async () => {
  const vast = Buffer.from(png);
  vast.writeUInt32BE(40_000, 16);
  vast.writeUInt32BE(40_000, 20);
  vast.writeUInt32BE(crc32(vast.subarray(12, 29)), 29);
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="13000" height="13000"/>';
  for (const content of [vast, svg]) {
    expect((await refusal(await saved(content))).code).toBe("INPUT_TOO_LARGE");
  }
});

test("a file that is overwritten in place gives each source its own picture", async () => {
  const path = await saved(flag(80, 40));
  const before = await readSource(path, "/");
  writeFileSync(path, await painted(80, 40, blue).png().toBuffer());
  const after = await readSource(path, "/");
  expect(quarters(await decode(after))).toBe("bbbb");
  expect(quarters(await decode(before))).toBe("rbbb");
});

test("a file too large to keep is read again, and refused if it has changed", async () => {
  const padded = Buffer.concat([png, Buffer.alloc(3e6)]);
  const [path, small] = [await saved(padded), await saved(png)];
  const [source] = await readSources([path, ...Array(49).fill(small)], "/");
  expect((await source.bytes()).equals(padded)).toBe(true);
  writeFileSync(path, png);
  await expect(decode(source)).rejects.toThrow(/changed while/);
});

test("a second decode of the same bytes is the first one's pixels", async () => {
  const [first, second] = await readSources([await saved(png), await saved(png)], "/");
  expect(await decode(second)).toBe(await decode(first));
});

test("of several bad inputs the first is named", async () => {
  const inputs = [await saved("text", "first.png"), "second.png"];
  await expect(readSources(inputs, scratchFolder())).rejects.toThrow(/first\.png/);
});
