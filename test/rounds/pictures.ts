import { join } from "node:path";
import sharp from "sharp";

/** A PNG of filled boxes on white. Each shape is `[left, top, right, bottom, colour]`. */
export function drawing(width, height, ...shapes) {
  const rects = shapes.map(
    ([left, top, right, bottom, fill]) =>
      `<rect x="${left}" y="${top}" width="${right - left}" height="${bottom - top}" fill="${fill}"/>`,
  );
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><rect width="100%" height="100%" fill="#fff"/>${rects.join("")}</svg>`;
  return sharp(Buffer.from(svg)).removeAlpha().png({ compressionLevel: 1 });
}

export async function draw(folder, name, width, height, ...shapes) {
  await drawing(width, height, ...shapes).toFile(join(folder, name));
  return join(folder, name);
}

export const button = [200, 120, 360, 170];

/** An 800×600 page with one blue button. */
export const page = (folder, name = "page.png", ...more) =>
  draw(folder, name, 800, 600, [...button, "#1565d8"], ...more);

/** Small pictures, no two alike. */
export const pages = (folder, count) =>
  Promise.all(
    Array.from({ length: count }, (_, index) =>
      draw(folder, `${index}.png`, 120, 90, [10, 10, 20 + index, 40, "#222"]),
    ),
  );

/** A box in pixels, as the model would write it. */
export function written(box, width = 800, height = 600) {
  const scaled = box.map((value, index) =>
    Math.round((value * 999) / (index % 2 ? height : width)),
  );
  return JSON.stringify([scaled]);
}

/** Where the pure red pixels of an encoded image are, as the model would write it; or null. */
export async function findRed(bytes) {
  const { data, info } = await sharp(bytes)
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const box = [Infinity, Infinity, 0, 0];
  for (let at = 0; at < data.length; at += 3) {
    if (data[at] < 200 || data[at + 1] > 110) continue;
    const [x, y] = [(at / 3) % info.width, Math.floor(at / 3 / info.width)];
    box[0] = Math.min(box[0], x);
    box[1] = Math.min(box[1], y);
    box[2] = Math.max(box[2], x + 1);
    box[3] = Math.max(box[3], y + 1);
  }
  return box[2] > 0 ? written(box, info.width, info.height) : null;
}

/** The largest difference between any two edges of two boxes. */
export const apart = (a, b) => Math.max(...a.map((value, index) => Math.abs(value - b[index])));
