import { conciseReport } from "../../rounds/concise.ts";
import type { Analysis } from "./analysis.ts";
import type { Measured } from "./measurements.ts";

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
  const measured = analysis.measured?.map(withNamedOnly);
  return { ...conciseReport(analysis), differences, measured, annotations: analysis.annotations };
}

/** The elements that a claim is about, and the boxes that they lie in. */
function withNamedOnly({ elements, ...measured }: Measured) {
  if (!elements) return measured;
  const wanted = new Set<number | undefined>();
  // A box comes before what lies in it.
  const kept = elements.toReversed().filter(({ id, named, parent }) => {
    const isKept = named !== undefined || (id !== undefined && wanted.has(id));
    if (isKept) wanted.add(parent);
    return isKept;
  });
  // Each element has its own colours.
  return {
    media_id: measured.media_id,
    element_count: elements.length,
    elements: kept.toReversed(),
  };
}
