import { widthOf } from "./box.ts";
import { distance, fromHex, rgbAt, type Rgb } from "./color.ts";
import { colorScanner } from "./mask.ts";
import { wholeBox, type PixelBox, type Raster } from "./raster.ts";
import { findRegions } from "./regions.ts";

type Corner = [x: number, y: number];

export interface Trapezoid {
  box: PixelBox;
  /** Pixels down for each pixel to the right. */
  topSlope: number;
  botSlope: number;
  leftEdgeH: number;
  rightEdgeH: number;
  ratioLeftOverRight: number;
  corners: { topLeft: Corner; topRight: Corner; bottomRight: Corner; bottomLeft: Corner };
}

/** Measures the largest shape of a colour as a card with upright sides. Null if there is none. */
export function trapezoid(
  raster: Raster,
  { hex, tolerance = 28 }: { hex?: string; tolerance?: number } = {},
): Trapezoid | null {
  const color: Rgb = hex ? fromHex(hex) : rgbAt(raster, raster.width >> 1, raster.height >> 1);
  const scan = colorScanner(raster, color, tolerance);
  const box = findRegions({ box: wholeBox(raster), limit: 1 }, scan).regions[0]?.box;
  if (!box || widthOf(box) < 2) return null;
  const [left, top, right, bottom] = box;
  const extent = (x: number) => {
    let [from, to] = [top, bottom];
    while (distance(rgbAt(raster, x, from), color) > tolerance) from++;
    while (distance(rgbAt(raster, x, to - 1), color) > tolerance) to--;
    return [from, to] as const;
  };
  const [[a, d], [b, c]] = [extent(left), extent(right - 1)];
  return {
    box,
    topSlope: (b - a) / widthOf(box),
    botSlope: (c - d) / widthOf(box),
    leftEdgeH: d - a,
    rightEdgeH: c - b,
    ratioLeftOverRight: (d - a) / (c - b),
    corners: {
      topLeft: [left, a],
      topRight: [right, b],
      bottomRight: [right, c],
      bottomLeft: [left, d],
    },
  };
}
