// What a box is painted with: its fill, border and shadow.
import { heightOf, widthOf } from "../pixels/box.ts";
import { channelsOf, distance, luminance, rgbAt, type Rgb } from "../pixels/color.ts";
import { clamp, type PixelBox, type Raster } from "../pixels/raster.ts";
import { eachSample, medianColor } from "../pixels/samples.ts";
import type { BoxElement } from "./element.ts";
import type { Surface, Surfaces } from "./surfaces.ts";

/** No border is thicker, at two pixels to one of CSS. */
export const thickest = 8;

export function commonest<Value>(values: Value[]): [value: Value, count: number] | undefined {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0];
}

export function fillOf(
  raster: Raster,
  { labelAt }: Surfaces,
  { label, box }: Surface,
): Pick<BoxElement, "background" | "gradient"> {
  const colorsIn = (part: PixelBox) => {
    const colors: Rgb[] = [];
    eachSample(part, (x, y) => {
      if (labelAt(x, y) === label) colors.push(rgbAt(raster, x, y));
    });
    return colors;
  };
  const colors = colorsIn(box);
  const [background = rgbAt(raster, label % raster.width, box[1]), count = 0] =
    commonest(colors) ?? [];
  if (count >= 0.3 * colors.length) return { background };
  const [left, top, right, bottom] = box;
  const ends = (first: PixelBox, last: PixelBox, isSideways: boolean) => ({
    from: medianColor(colorsIn(first)),
    to: medianColor(colorsIn(last)),
    isSideways,
  });
  const [gradient] = [
    ends([left, top, right, top + 1], [left, bottom - 1, right, bottom], false),
    ends([left, top, left + 1, bottom], [right - 1, top, right, bottom], true),
  ].sort((a, b) => distance(b.from, b.to) - distance(a.from, a.to));
  return distance(gradient!.from, gradient!.to) > 10
    ? { background: medianColor(colors), gradient }
    : { background };
}

/** The pixel `depth` beyond one side of a box, at a share of its length. Sides run clockwise from the top. */
export function beyond(
  box: PixelBox,
  side: number,
  share: number,
  depth: number,
): [x: number, y: number] {
  const [x, y] = [
    box[0] + Math.floor(share * widthOf(box)),
    box[1] + Math.floor(share * heightOf(box)),
  ];
  return [
    [x, box[2] + depth, x, box[0] - 1 - depth][side]!,
    [box[1] - 1 - depth, y, box[3] + depth, y][side]!,
  ];
}

type Border = NonNullable<BoxElement["border"]>;

/** The thin line, if any, along each side of a fill. */
export function sidesOf(
  raster: Raster,
  { all, labelAt }: Surfaces,
  box: PixelBox,
): (Border | undefined)[] {
  return [0, 1, 2, 3].map((side) => {
    const found = [0.5, 0.42, 0.58].map((share) => {
      const pointAt = (depth: number) => beyond(box, side, share, depth);
      const label = labelAt(...pointAt(0));
      if (label < 0 || (all.get(label)?.thickness ?? 1) > thickest) return undefined;
      const color = rgbAt(raster, ...pointAt(0));
      let width = 1;
      while (
        width <= thickest &&
        labelAt(...pointAt(width)) >= 0 &&
        distance(rgbAt(raster, ...pointAt(width)), color) <= 2
      )
        width++;
      return width > thickest ? undefined : { width, color };
    });
    return found.filter(Boolean).length >= 2 ? found.find(Boolean) : undefined;
  });
}

/** The line that most sides have. A shadow is not the same all round. */
export function borderOf(sides: (Border | undefined)[], needed: number): Border | undefined {
  const alike = (border?: Border) =>
    sides.filter((other) => border && other && distance(other.color, border.color) <= 10);
  const [most = []] = sides.map(alike).sort((a, b) => b.length - a.length);
  return most.length >= needed
    ? most.sort((a, b) => a!.width - b!.width)[(most.length - 1) >> 1]
    : undefined;
}

export function isBlend(color: Rgb, a: Rgb, b: Rgb): boolean {
  const [from, to] = [channelsOf(a), channelsOf(b)];
  return channelsOf(color).every(
    (level, at) =>
      level >= Math.min(from[at]!, to[at]!) - 2 && level <= Math.max(from[at]!, to[at]!) + 2,
  );
}

/** Whether a thin strip differs from both its sides, and is not just the soft edge between them. */
export function standsOut(
  raster: Raster,
  { box, background }: BoxElement,
  contrast: number,
): boolean {
  const isLevel = widthOf(box) > heightOf(box);
  const [a = 0, b = 0] = (isLevel ? [0, 2] : [1, 3]).map((side) => {
    const [x, y] = beyond(box, side, 0.5, 0);
    return rgbAt(raster, clamp(x, 0, raster.width - 1), clamp(y, 0, raster.height - 1));
  });
  return (
    !isBlend(background, a, b) &&
    Math.min(distance(background, a), distance(background, b)) > contrast
  );
}

/** Whether the ground darkens smoothly toward the foot of a box. */
export function hasShadow(raster: Raster, box: PixelBox): boolean {
  const x = (box[0] + box[2]) >> 1;
  if (box[3] + 8 > raster.height) return false;
  const levels = Array.from({ length: 8 }, (_, depth) =>
    luminance(rgbAt(raster, x, box[3] + depth)),
  );
  const rises = levels.slice(1).map((level, at) => level - levels[at]!);
  return (
    levels[7]! - levels[0]! >= 2 &&
    rises.filter((rise) => rise > 0.3 && rise < 25).length >= 2 &&
    rises.slice(0, 3).every((rise) => rise > -1.1)
  );
}
