import { fromHex, luminance, rgbAt } from "./color.ts";
import { palette } from "./palette.ts";
import { clampBox, wholeBox, type PixelBox, type Raster } from "./raster.ts";
import { findRegions } from "./regions.ts";

export interface TextLine {
  box: PixelBox;
  /** The row with the most ink. */
  peakY: number;
  polarity: "dark_on_light" | "light_on_dark";
}

export interface TextLineOptions {
  region?: PixelBox;
  /** Only pixels of a lower luminance, 0-255, are ink. Without it each line's ground is measured. */
  dark?: number;
}

/** The lines of text in reading order: the first 1,000 of `lineCount`. */
export function textLines(
  raster: Raster,
  { region = wholeBox(raster), dark }: TextLineOptions = {},
): { lines: TextLine[]; lineCount: number } {
  const box = clampBox(raster, region);
  const ground = luminance(fromHex(palette(raster, { region })[0]!.hex));
  const { regions, regionCount } = findRegions({ box, gap: [16, 1], limit: 1000 }, (y, runs) => {
    for (let x = box[0]; x < box[2]; x++) {
      const level = luminance(rgbAt(raster, x, y));
      if (dark === undefined ? Math.abs(level - ground) > 48 : level < dark) runs.add(x, x + 1, 16);
    }
  });
  const polarity = ground < 128 && dark === undefined ? "light_on_dark" : "dark_on_light";
  const lines = regions.map(({ box }): TextLine => ({
    box,
    peakY: (box[1] + box[3]) >> 1,
    polarity,
  }));
  return { lines: lines.sort((a, b) => a.box[1] - b.box[1]), lineCount: regionCount };
}
