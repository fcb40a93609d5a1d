import { areaOf, heightOf, widthOf } from "../../image/pixels/box.ts";
import { speckSize } from "../../image/pixels/regions.ts";
import type { MeasureOutput } from "./measure.ts";
import type { DescribedBox, DescribedRegion } from "./units.ts";

const most = { regions: 10, changes: 15, regionsOfDiff: 5, lines: 40 };
const fractions = new Set(["x0", "y0", "x1", "y1"]);

/** The few things that matter, first, with each box once. Counts say how much there is in all. */
export function conciseMeasure(output: MeasureOutput): object {
  return withoutFractions(shortened(output));
}

function shortened(output: MeasureOutput): object {
  switch (output.operation) {
    case "mask": {
      const { rows, row_band, ...rest } = output;
      const regions = largest(output.regions, most.regions);
      const unlisted = output.region_count - output.speck_count - regions.length;
      return { ...rest, regions, ...(row_band && { rows }), ...more(unlisted) };
    }
    case "diff": {
      const { changed_pixels: _, same_size: _same, ...rest } = output;
      const changes = output.changes
        .slice(0, most.changes)
        .map(({ before_box_px: _before, after_box_px: _after, ...change }) => change);
      const regions = largest(output.regions, most.regionsOfDiff);
      const speck_count = output.regions.filter(({ count }) => count < speckSize).length;
      const unlisted = output.change_count - changes.length;
      return { ...rest, changes, regions, speck_count, ...more(unlisted) };
    }
    case "textlines": {
      const real = output.lines.filter((line) => !isSpeck(line));
      const kept = new Set(
        real.toSorted((a, b) => areaOf(b.box_px) - areaOf(a.box_px)).slice(0, most.lines),
      );
      const lines = real
        .filter((line) => kept.has(line))
        .map(({ box_px, polarity }) => ({ box_px, polarity }));
      const speck_count = output.lines.length - real.length;
      const unlisted = output.line_count - speck_count - lines.length;
      return { ...output, speck_count, lines, ...more(unlisted) };
    }
    default:
      return output;
  }
}

/** Specks are listed only where there is nothing else. */
function largest(regions: DescribedRegion[], limit: number): DescribedRegion[] {
  const real = regions.filter(({ count }) => count >= speckSize);
  return real.length > 0 ? real.slice(0, limit) : regions.slice(0, 3);
}

function isSpeck({ box_px }: DescribedBox): boolean {
  return heightOf(box_px) < 6 || widthOf(box_px) < 4;
}

function more(unlisted: number) {
  return unlisted > 0 && { more: `${unlisted} more are not listed. Pass detail: "full".` };
}

function withoutFractions(value: object): object {
  const inner = (item: unknown) =>
    item && typeof item === "object" ? withoutFractions(item) : item;
  if (Array.isArray(value)) return value.map(inner);
  const kept = Object.entries(value).filter(([key]) => !fractions.has(key));
  return Object.fromEntries(kept.map(([key, item]) => [key, inner(item)]));
}
