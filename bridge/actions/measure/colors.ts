import { colorAt, colorGrid } from "../../image/pixels/color.ts";
import { mask as findMask } from "../../image/pixels/mask.ts";
import { palette as findPalette, type Swatch } from "../../image/pixels/palette.ts";
import type { Measurement } from "./measurement.ts";
import {
  describeRegion,
  pointInPixels,
  regionOf,
  required,
  share,
  type DescribedRegion,
} from "./units.ts";

export interface ColorOutput {
  samples: Record<string, string>;
  grid?: string[][];
}

export const color: Measurement<ColorOutput> = {
  images: 1,
  takes: ["points", "grid"],
  run(options, _, image) {
    const { points } = options;
    const grid = options.grid ?? (points ? undefined : [8, 6]);
    const samples = (points ?? []).map((point): [string, string] => [
      `(${point.join()})`,
      colorAt(image, ...pointInPixels(point, options, image)),
    ]);
    return {
      samples: Object.fromEntries(samples),
      ...(grid && { grid: colorGrid(image, grid[0], grid[1]) }),
    };
  },
};

export interface MaskOutput {
  bbox: DescribedRegion | null;
  count: number;
  region_count: number;
  speck_count: number;
  regions: DescribedRegion[];
  /** In pixels, if one was asked for. */
  row_band?: number;
  rows: DescribedRegion[];
}

export const mask: Measurement<MaskOutput> = {
  images: 1,
  takes: ["hex", "tol", "row_band"],
  run(options, _, image) {
    const { tol, row_band: band } = options;
    const rowBand = band && Math.max(1, Math.round(band < 1 ? band * image.height : band));
    const { box, count, rows, regions, regionCount, speckCount } = findMask(image, {
      hex: required(options, "hex"),
      tolerance: tol,
      rowBand,
    });
    return {
      bbox: box && describeRegion({ box, count }, image),
      count,
      region_count: regionCount,
      speck_count: speckCount,
      regions: regions.map((region) => describeRegion(region, image)),
      row_band: rowBand,
      rows: rows.map((row) => describeRegion(row, image)),
    };
  },
};

export const palette: Measurement<{ colors: Swatch[] }> = {
  images: 1,
  takes: ["region", "count"],
  run(options, _, image) {
    const colors = findPalette(image, { region: regionOf(options, image), count: options.count });
    return { colors: colors.map((swatch) => ({ hex: swatch.hex, share: share(swatch.share) })) };
  },
};
