/** A decoded picture as a person sees it: upright, opaque, 8-bit sRGB, three bytes a pixel. */
export interface Raster {
  data: Uint8Array;
  width: number;
  height: number;
}

/** A box in pixels. Right and bottom are exclusive. */
export type PixelBox = [left: number, top: number, right: number, bottom: number];
