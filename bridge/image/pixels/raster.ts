/** A decoded picture as a person sees it: upright, opaque, 8-bit sRGB, three bytes a pixel. */
export interface Raster {
  data: Uint8Array;
  width: number;
  height: number;
}

/** A box in pixels. Right and bottom are exclusive. `space` keeps other boxes from passing for one. */
export type PixelBox = [left: number, top: number, right: number, bottom: number] & {
  space?: "pixels";
};

/** `box` in whole pixels, in order and inside the picture. It always holds at least one pixel. */
export function clampBox(
  { width, height }: Omit<Raster, "data">,
  [x1, y1, x2, y2]: PixelBox,
): PixelBox {
  const left = clamp(Math.round(Math.min(x1, x2)), 0, width - 1);
  const top = clamp(Math.round(Math.min(y1, y2)), 0, height - 1);
  const right = clamp(Math.round(Math.max(x1, x2)), left + 1, width);
  const bottom = clamp(Math.round(Math.max(y1, y2)), top + 1, height);
  return [left, top, right, bottom];
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

export function wholeBox({ width, height }: Raster): PixelBox {
  return [0, 0, width, height];
}

/** The same bytes as a Buffer, whose `compare` is native and far faster than a loop. */
export function bytesOf({ data }: Raster): Buffer {
  return Buffer.from(data.buffer, data.byteOffset, data.byteLength);
}

/** Pixels that one native comparison may skip. Below this, the call costs more than it saves. */
export const span = 128;
