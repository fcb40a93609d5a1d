import type { PixelBox, Raster } from "../pixels/raster.ts";

/** One difference between two pictures. */
export interface Change {
  kind: "inserted" | "removed" | "moved" | "changed" | "text" | "color";
  /** In the second picture. For a removal, where it would be, which may be one pixel thin. */
  box: PixelBox;
  /** In the first picture. For an insertion, likewise. */
  boxBefore: PixelBox;
  dx?: number;
  dy?: number;
  /** Words or a colour. */
  before?: string;
  after?: string;
}

/** Two pictures of one size, whose pixels are meant to correspond. */
export interface Pair {
  before: Raster;
  after: Raster;
  /** A pixel has changed when some channel differs by more. */
  tolerance: number;
  /** One was drawn at another pixel ratio, so no edge is quite where it was. */
  isRescaled: boolean;
}

export interface Offset {
  dx: number;
  dy: number;
}

/** A change as results give it. What was removed has its box in the first picture. */
export function describeChange({ kind, box, boxBefore, ...details }: Change) {
  return { kind, box_px: kind === "removed" ? boxBefore : box, ...details };
}
