import { clamp, type Raster } from "./raster.ts";

/** A colour packed as 0xrrggbb. */
export type Rgb = number;

export const toHex = (color: Rgb) => `#${color.toString(16).padStart(6, "0")}`;

/** Reads three or six hex digits, with or without `#`. The caller has checked the form. */
export function fromHex(hex: string): Rgb {
  const digits = hex.replace("#", "");
  return Number.parseInt(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits, 16);
}

export function channelsOf(color: Rgb): [red: number, green: number, blue: number] {
  return [color >> 16, (color >> 8) & 255, color & 255];
}

export function rgbAt({ data, width }: Raster, x: number, y: number): Rgb {
  const at = (y * width + x) * 3;
  return (data[at]! << 16) | (data[at + 1]! << 8) | data[at + 2]!;
}

/** The largest difference in any one channel, 0-255. Every tolerance is a bound on this. */
export function distance(a: Rgb, b: Rgb): number {
  return Math.max(
    Math.abs((a >> 16) - (b >> 16)),
    Math.abs(((a >> 8) & 255) - ((b >> 8) & 255)),
    Math.abs((a & 255) - (b & 255)),
  );
}

/** Rec. 601 luma, 0-255. */
export function luminance(color: Rgb): number {
  return (299 * (color >> 16) + 587 * ((color >> 8) & 255) + 114 * (color & 255)) / 1000;
}

/** The colour of the pixel that holds (x, y). A point past an edge reads that edge. */
export function colorAt(raster: Raster, x: number, y: number): string {
  const column = clamp(Math.floor(x), 0, raster.width - 1);
  const row = clamp(Math.floor(y), 0, raster.height - 1);
  return toHex(rgbAt(raster, column, row));
}

/** The colour at the centre of each cell, row by row. */
export function colorGrid(raster: Raster, columns: number, rows: number): string[][] {
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) =>
      colorAt(
        raster,
        ((column + 0.5) * raster.width) / columns,
        ((row + 0.5) * raster.height) / rows,
      ),
    ),
  );
}
