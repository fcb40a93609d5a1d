import { VisionError } from "../../../shared/errors.ts";
import { clampBox, wholeBox, type PixelBox, type Raster } from "../../image/pixels/raster.ts";
import type { Region } from "../../image/pixels/regions.ts";
import type { Options } from "./options.ts";

type Size = Pick<Raster, "width" | "height">;

export function round(value: number, digits: number): number {
  return Number(value.toFixed(digits));
}

/** A share that is never rounded to nothing: one changed pixel in millions is still a change. */
export function share(value: number): number {
  return Number(value.toPrecision(4));
}

/** With digits enough to give the same pixel when it is passed back. */
export function fraction(pixels: number, length: number): number {
  return round(pixels / length, Math.max(4, String(length).length));
}

/** A box in both of the forms that a full result gives. A concise one keeps `box_px`. */
export interface DescribedBox {
  x0: number;
  y0: number;
  x1: number;
  y1: number;
  box_px: PixelBox;
}

export interface DescribedRegion extends DescribedBox {
  count: number;
}

export function describeBox(box: PixelBox, { width, height }: Size): DescribedBox {
  const [left, top, right, bottom] = box;
  return {
    x0: fraction(left, width),
    y0: fraction(top, height),
    x1: fraction(right, width),
    y1: fraction(bottom, height),
    box_px: box,
  };
}

export function describeRegion({ box, count }: Region, size: Size): DescribedRegion {
  return { ...describeBox(box, size), count };
}

/** The option `region` in pixels, or the whole picture without it. */
export function regionOf(options: Options, raster: Raster): PixelBox {
  return options.region ? boxInPixels("region", options.region, options, raster) : wholeBox(raster);
}

export function invalidOption(name: keyof Options, problem: string): VisionError {
  return new VisionError("INVALID_REQUEST", `options.${name}: ${problem}`);
}

export function required<Name extends keyof Options>(options: Options, name: Name) {
  const value = options[name];
  if (value === undefined) throw invalidOption(name, "required");
  return value;
}

/** A point off the picture is refused: the nearest edge's colour would pass for an answer. */
export function pointInPixels(point: [number, number], { unit }: Options, size: Size) {
  const [x, y] = inPixels("points", point, unit, size);
  if (unit === "px" && (x! < 0 || y! < 0 || x! >= size.width || y! >= size.height)) {
    throw outside("points", point, size);
  }
  // In floating point 0.29 × 100 is just under 29.
  return [x! + 1e-6, y! + 1e-6] as const;
}

/** A box in pixels may reach past an edge, and is cut there. */
export function boxInPixels(
  name: "region" | "regions" | "ignore",
  box: PixelBox,
  { unit }: Options,
  raster: Raster,
): PixelBox {
  const [left = 0, top = 0, right = 0, bottom = 0] = inPixels(name, box, unit, raster);
  if (right <= 0 || bottom <= 0 || left >= raster.width || top >= raster.height) {
    throw outside(name, box, raster);
  }
  return clampBox(raster, [left, top, right, bottom]);
}

function inPixels(name: keyof Options, values: number[], unit: Options["unit"], size: Size) {
  const areFractions = values.every((value) => value >= 0 && value <= 1);
  if (unit === "px") {
    if (!areFractions || values.every(Number.isInteger)) return values;
    throw invalidOption(name, `${values.join()} looks like fractions. Leave out unit: "px".`);
  }
  if (!areFractions) {
    throw invalidOption(name, `${values.join()} is not within 0-1. For pixels, add unit: "px".`);
  }
  return values.map((value, index) => value * (index % 2 === 0 ? size.width : size.height));
}

function outside(name: keyof Options, values: number[], { width, height }: Size) {
  return invalidOption(name, `${values.join()} lies outside the ${width}×${height} image.`);
}
