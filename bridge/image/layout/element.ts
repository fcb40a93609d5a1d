import type { Rgb } from "../pixels/color.ts";
import type { PixelBox } from "../pixels/raster.ts";

/** Clockwise from the top left, as in CSS. */
export type Radii = [number, number, number, number];

export interface TextElement {
  kind: "text";
  /** Around the ink. */
  box: PixelBox;
  text: string;
  fontPx: number;
  isBold: boolean;
  /** Read with doubt, or cut by the edge of the picture. */
  isUncertain: boolean;
  color: Rgb;
}

export interface BoxElement {
  kind: "box";
  /** With the border. */
  box: PixelBox;
  background: Rgb;
  gradient?: { from: Rgb; to: Rgb; isSideways: boolean };
  border?: { width: number; color: Rgb };
  radii: Radii;
  hasShadow: boolean;
}

/** An icon, a chart or a photograph: whatever is neither text nor a box. */
export interface PictureElement {
  kind: "picture";
  box: PixelBox;
  /** The one that it has most of. */
  color: Rgb;
}

export type Element = TextElement | BoxElement | PictureElement;

/** `parent` is the place in the list of the box that it lies in, which comes before it. */
export type LayoutElement = Element & { parent?: number };
