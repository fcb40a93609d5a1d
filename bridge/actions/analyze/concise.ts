import { conciseReport } from "../../rounds/concise.ts";
import type { Analysis } from "./analysis.ts";

/** Of each comparison. `region_count` says how many there are, and `measure diff` lists them. */
const mostRegions = 8;

export function conciseAnalysis(analysis: Analysis) {
  const differences = analysis.differences?.map(({ regions, ...difference }) => ({
    ...difference,
    regions: [
      ...regions.filter(({ explained }) => !explained),
      ...regions.filter(({ explained }) => explained),
    ]
      .slice(0, mostRegions)
      .map(({ box_px_before: _, box_px_after: __, ...region }) => region),
  }));
  const { measured, annotations } = analysis;
  return { ...conciseReport(analysis), differences, measured, annotations };
}
