import { diff as findDiff } from "../../image/pixels/diff.ts";
import { heatMap } from "../../image/pixels/heat-map.ts";
import type { Measurement } from "./measurement.ts";
import { describeRegion, share } from "./units.ts";

export const diff: Measurement = {
  images: 2,
  takes: ["grid", "tol", "out"],
  async run({ grid, tol, out }, { warn, write }, a, b) {
    const found = findDiff(a, b, { tolerance: tol, grid });
    const { biggest } = found;
    if (!found.sameSize) {
      const message = `The images are ${a.width}×${a.height} and ${b.width}×${b.height}. They were laid top left on top left, unscaled, and what only one covers counts as changed.`;
      warn({ code: "IMAGE_SIZES_DIFFER", message });
    }
    return {
      w: found.width,
      h: found.height,
      same_size: found.sameSize,
      maxDiff: found.maxDiff,
      changedCells: found.changedCells,
      totalCells: found.totalCells,
      biggest: biggest && {
        column: biggest.column,
        row: biggest.row,
        ...describeRegion(biggest, found),
      },
      changed_pixels: found.changedPixels,
      changed_ratio: share(found.changedRatio),
      ...(out && { path: await write(heatMap(a, b, tol)) }),
      region_count: found.regionCount,
      regions: found.regions.map((region) => describeRegion(region, found)),
    };
  },
};
