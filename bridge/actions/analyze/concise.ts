import { conciseReport } from "../../rounds/concise.ts";
import type { Analysis } from "./analysis.ts";
import type { Measured } from "./measurements.ts";

/** Of each comparison. `region_count` says how many there are, and `measure diff` lists them. */
const mostRegions = 8;
/** A rarer colour is most often the smoothed edge of another. */
const leastShare = 0.0001;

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
  const report = conciseReport(analysis);
  // An element that is listed with its text has its box there.
  const boxes = new Set(
    measured?.flatMap(({ elements = [] }) =>
      elements.flatMap(({ text, box_px }) => (text ? String(box_px) : [])),
    ),
  );
  const final_text = report.final_text.replace(/ box_px=\[([\d,]+)\]$/gm, (all, box: string) =>
    boxes.has(box) ? "" : all,
  );
  return { ...report, final_text, differences, measured, annotations: analysis.annotations };
}

/** The elements that a claim is about, and the boxes that they lie in. */
function withNamedOnly({
  elements,
  ...measured
}: Measured): Partial<Measured> & { element_count?: number } {
  if (!elements)
    return { ...measured, colors: measured.colors.filter(({ share }) => share >= leastShare) };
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
