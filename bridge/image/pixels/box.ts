import type { PixelBox } from "./raster.ts";

export const widthOf = (box: PixelBox) => box[2] - box[0];
export const heightOf = (box: PixelBox) => box[3] - box[1];
export const areaOf = (box: PixelBox) => widthOf(box) * heightOf(box);

export function overlapOf(a: PixelBox, b: PixelBox): number {
  const width = Math.min(a[2], b[2]) - Math.max(a[0], b[0]);
  const height = Math.min(a[3], b[3]) - Math.max(a[1], b[1]);
  return width > 0 && height > 0 ? width * height : 0;
}

/** Intersection over union: 1 for the same box, 0 for boxes that do not meet. */
export function iou(a: PixelBox, b: PixelBox): number {
  const overlap = overlapOf(a, b);
  return overlap && overlap / (areaOf(a) + areaOf(b) - overlap);
}

export function unionOf(a: PixelBox, b: PixelBox): PixelBox {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

export function grow(box: PixelBox, x: number, y = x): PixelBox {
  return [box[0] - x, box[1] - y, box[2] + x, box[3] + y];
}

export function contains(outer: PixelBox, inner: PixelBox): boolean {
  return (
    outer[0] <= inner[0] && outer[1] <= inner[1] && outer[2] >= inner[2] && outer[3] >= inner[3]
  );
}

export function moveBox(box: PixelBox, dx: number, dy: number): PixelBox {
  return [box[0] + dx, box[1] + dy, box[2] + dx, box[3] + dy];
}

/** The space between two boxes, along the axis on which they lie further apart; 0 if they meet. */
export function gapOf(a: PixelBox, b: PixelBox): number {
  return Math.max(0, a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]);
}
