import { areaOf, contains, grow, heightOf, overlapOf, unionOf, widthOf } from "../pixels/box.ts";
import { distance, rgbAt, type Rgb } from "../pixels/color.ts";
import { clampBox, wholeBox, type PixelBox, type Raster } from "../pixels/raster.ts";
import { findRegions } from "../pixels/regions.ts";
import { eachSample, groundOf } from "../pixels/samples.ts";
import type { BoxElement, PictureElement } from "./element.ts";
import { eachOutlinePixel } from "./outline.ts";
import { commonest } from "./paint.ts";

/** Whatever has edges that no text or box accounts for. */
export function findPictures(
  raster: Raster,
  texts: PixelBox[],
  boxes: BoxElement[],
): PictureElement[] {
  const { width } = raster;
  const known = new Uint8Array(width * raster.height);
  const cover = (box: PixelBox) => {
    const [left, top, right, bottom] = clampBox(raster, box);
    for (let y = top; y < bottom; y++) known.fill(1, y * width + left, y * width + right);
  };
  for (const text of texts) cover(grow(text, 2, 3));
  for (const { box, radii, border } of boxes) {
    const reach = 2 + (border?.width ?? 0);
    eachOutlinePixel(box, radii, (x, y) => cover(grow([x, y, x + 1, y + 1], reach)));
  }
  const { regions } = findRegions(
    { box: wholeBox(raster), gap: [4, 4], limit: 2000 },
    (y, runs) => {
      for (let x = 1; x < width && y > 0; x++) {
        if (known[y * width + x]) continue;
        const color = rgbAt(raster, x, y);
        if (
          distance(color, rgbAt(raster, x - 1, y)) > 10 ||
          distance(color, rgbAt(raster, x, y - 1)) > 10
        )
          runs.add(x, x + 1, 4);
      }
    },
  );
  const found: PixelBox[] = [];
  for (const { box } of regions
    .filter(({ count }) => count >= 16)
    .sort((a, b) => areaOf(b.box) - areaOf(a.box))) {
    // An edge is marked on the pixel after it.
    const own = clampBox(raster, [box[0], box[1], box[2] - 1, box[3] - 1]);
    const at = found.findIndex((other) => overlapOf(other, own) > 0.3 * areaOf(own));
    if (at < 0) found.push(own);
    else if (!contains(found[at]!, own)) found[at] = unionOf(found[at]!, own);
  }
  return found
    .filter(
      (box) =>
        Math.min(widthOf(box), heightOf(box)) >= 3 && Math.max(widthOf(box), heightOf(box)) >= 7,
    )
    .map((box) => ({ kind: "picture", box, color: mainColor(raster, box) }));
}

function mainColor(raster: Raster, box: PixelBox): Rgb {
  const ground = groundOf(raster, box);
  const colors: Rgb[] = [];
  eachSample(box, (x, y) => void colors.push(rgbAt(raster, x, y)));
  return commonest(colors.filter((color) => distance(color, ground) > 16))?.[0] ?? ground;
}
