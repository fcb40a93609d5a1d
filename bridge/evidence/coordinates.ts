import type { PixelBox } from "../image/pixels/raster.ts";
import type { Box, Point } from "./claim.ts";

/** The largest coordinate that the model writes. It stands for the far edge of the image. */
const span = 999;

export interface Size {
  width: number;
  height: number;
}

/** Left, top, right and bottom, in whichever space the caller is working. */
export type Edges = [left: number, top: number, right: number, bottom: number];

export const wholeImage: Box = [0, 0, span, span];

export const edgesOf = ({ width, height }: Size): Edges => [0, 0, width, height];

/** Where a point lands when the frame `from` is laid over the frame `to`. Not rounded. */
export function projectPoint([x, y]: Point, from: Edges, to: Edges): Point {
  return [
    to[0] + ((x - from[0]) / (from[2] - from[0])) * (to[2] - to[0]),
    to[1] + ((y - from[1]) / (from[3] - from[1])) * (to[3] - to[1]),
  ];
}

export function projectBox([left, top, right, bottom]: Edges, from: Edges, to: Edges): Edges {
  return [...projectPoint([left, top], from, to), ...projectPoint([right, bottom], from, to)];
}

export function roundPoint([x, y]: Point, decimals = 0): Point {
  const round = (value: number) => Math.round(value * 10 ** decimals) / 10 ** decimals;
  return [round(x), round(y)];
}

export function roundBox([left, top, right, bottom]: Edges, decimals = 0): Edges {
  return [...roundPoint([left, top], decimals), ...roundPoint([right, bottom], decimals)];
}

export function centreOf([left, top, right, bottom]: Edges): Point {
  return [(left + right) / 2, (top + bottom) / 2];
}

export function toPixels(box: Box, size: Size): PixelBox {
  return roundBox(projectBox(box, wholeImage, edgesOf(size)));
}
