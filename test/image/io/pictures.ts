import { writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { decode } from "../../../bridge/image/io/decode.ts";
import { readSource } from "../../../bridge/image/io/source.ts";
import { colorAt } from "../../../bridge/image/pixels/color.ts";
import { scratchFolder } from "../../scratch.ts";

export const [red, blue] = ["#dd2211", "#3366cc"];

/** A picture of rectangles, each `[colour, left, top, right, bottom]`. A colour may have alpha. */
export function painted(width, height, ground, ...rectangles) {
  const data = Buffer.alloc(width * height * 4);
  for (const [colour, left, top, right, bottom] of [[ground, 0, 0, width, height], ...rectangles]) {
    const pixel = Buffer.from(colour.slice(1).padEnd(8, "f"), "hex");
    for (let y = top; y < bottom; y++)
      data.fill(pixel, (y * width + left) * 4, (y * width + right) * 4);
  }
  return sharp(data, { raw: { width, height, channels: 4 } });
}

/** Blue with a red top left quarter, which shows both colour and orientation. */
export const flag = (width = 64, height = 48) =>
  painted(width, height, blue, [red, 0, 0, width / 2, height / 2]);

/** Pixels that never repeat, like a camera's. */
export function grain(width, height) {
  const data = Buffer.alloc(width * height * 3);
  for (let at = 0; at < data.length; at++) data[at] = 100 + (Math.imul(at, 0x9e3779b1) >>> 28);
  return sharp(data, { raw: { width, height, channels: 3 } });
}

/** Writes bytes, or a picture as PNG, and returns the path. */
export async function saved(content, name = "picture", folder = scratchFolder()) {
  const path = join(folder, name);
  writeFileSync(
    path,
    content.png ? await content.png({ compressionLevel: 1 }).toBuffer() : await content,
  );
  return path;
}

export const sourceOf = async (content) => readSource(await saved(content), "/");
export const seen = async (content) => decode(await sourceOf(content));

export async function pixelsOf(bytes) {
  const { data, info } = await sharp(bytes)
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

/** "r" or "b" for the middle of each quarter in reading order, or the colour if it is neither. */
export function quarters(raster, tolerance = 4) {
  const near = (a, b) =>
    Buffer.from(a.slice(1), "hex").every(
      (level, channel) => Math.abs(level - Buffer.from(b.slice(1), "hex")[channel]) <= tolerance,
    );
  return [1, 3]
    .flatMap((y) =>
      [1, 3].map((x) => colorAt(raster, (x * raster.width) / 4, (y * raster.height) / 4)),
    )
    .map((colour) => (near(colour, red) ? "r" : near(colour, blue) ? "b" : colour))
    .join("");
}
