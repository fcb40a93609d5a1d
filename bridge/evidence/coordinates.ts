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

export function roundBox([left, top, right, bottom]: Edges, decimals = 0): Edges {
  const round = (value: number) => Math.round(value * 10 ** decimals) / 10 ** decimals;
  return [round(left), round(top), round(right), round(bottom)];
}

export function toPixels(box: Box, size: Size): Edges {
  return roundBox(projectBox(box, wholeImage, edgesOf(size)));
}

export function toNormalized(box: Edges, size: Size): Box {
  return roundBox(projectBox(box, edgesOf(size), wholeImage));
}
