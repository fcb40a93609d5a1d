import { colorAt, colorGrid } from "../../image/pixels/color.ts";
import { mask as findMask } from "../../image/pixels/mask.ts";
import { palette as findPalette } from "../../image/pixels/palette.ts";
import type { Measurement } from "./measurement.ts";
import { describeRegion, pointInPixels, regionOf, required, share } from "./units.ts";

export const color: Measurement = {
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

export const mask: Measurement = {
  images: 1,
  takes: ["hex", "tol", "row_band"],
  run(options, _, image) {
    const { tol, row_band: band } = options;
    const { box, count, rows, regions, regionCount } = findMask(image, {
      hex: required(options, "hex"),
      tolerance: tol,
      rowBand: band && Math.max(1, Math.round(band < 1 ? band * image.height : band)),
    });
    return {
      bbox: box && describeRegion({ box, count }, image),
      count,
      region_count: regionCount,
      regions: regions.map((region) => describeRegion(region, image)),
      rows: rows.map((row) => describeRegion(row, image)),
    };
  },
};

export const palette: Measurement = {
  images: 1,
  takes: ["region", "count"],
  run(options, _, image) {
    const colors = findPalette(image, { region: regionOf(options, image), count: options.count });
    return { colors: colors.map((swatch) => ({ hex: swatch.hex, share: share(swatch.share) })) };
  },
};
