import { areaOf, heightOf, widthOf } from "../pixels/box.ts";
import { distance, rgbAt, type Rgb } from "../pixels/color.ts";
import type { PixelBox, Raster } from "../pixels/raster.ts";
import type { BoxElement } from "./element.ts";
import { fitOf, radiiOf } from "./outline.ts";
import { beyond } from "./paint.ts";
import { findSurfaces, type Surfaces } from "./surfaces.ts";

/**
 * A card on a ground of its own colour joins that ground wherever its shadow thins to one level.
 * In a lossless picture it is still a rectangle of exactly one colour.
 */
export function findFaintBoxes(raster: Raster, joined: Surfaces): BoxElement[] {
  const { all, labelAt } = findSurfaces(raster, 0);
  return [...all.values()].flatMap(({ label, box, count }) => {
    if (Math.min(widthOf(box), heightOf(box)) < 24 || count < 0.3 * areaOf(box)) return [];
    const [x, y] = [label % raster.width, box[1]];
    if (areaOf(joined.all.get(joined.labelAt(x, y))!.box) < 1.5 * areaOf(box)) return [];
    const background = rgbAt(raster, x, y);
    if (!isOutlined(raster, box, background)) return [];
    const holds = (across: number, down: number) => labelAt(across, down) === label;
    const radii = radiiOf(box, holds);
    if (fitOf(box, radii, holds) < 0.9) return [];
    return { kind: "box", box, background, radii, hasShadow: false };
  });
}

/** Each side is a step, or a faint line with the fill again behind it. A band of a gradient has neither. */
function isOutlined(raster: Raster, box: PixelBox, fill: Rgb): boolean {
  const sides = [0, 1, 2, 3].map((side) =>
    Array.from({ length: 24 }, (_, depth) => beyond(box, side, 0.5, depth))
      .filter(([x, y]) => x >= 0 && y >= 0 && x < raster.width && y < raster.height)
      .map((point) => distance(rgbAt(raster, ...point), fill)),
  );
  const isStep = ([first = 0]: number[]) => first >= 2;
  return sides.some(isStep) && sides.every((side) => isStep(side) || side.includes(0));
}
