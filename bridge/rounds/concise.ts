// The listing loads this, so it imports only types.
import type { Warning } from "../../shared/warning.ts";
import type { Report } from "./report.ts";

/** A message already names what its warning is about. */
export const conciseWarnings = (warnings: Warning[]) =>
  warnings.map(({ code, message }) => ({ code, message }));

/** Each fact once. */
export function conciseReport(report: Report) {
  const { status, answer, answer_status, final_text, transcript, rows, missing_lines, consensus } =
    report;
  // One round's `final_text` is its own reply, which has no pixels.
  const placed =
    consensus.total_rounds ===
    report.rounds.filter(({ round_id }) => !/[BC]$/.test(round_id)).length
      ? consensus.claims.filter(
          ({ coordinate, box_px, point_px }) => coordinate && (box_px ?? point_px),
        )
      : [];
  const isOneImage = report.evidence_packet.media.length === 1;
  const places = placed.map(({ statement, media_id, box_px, point_px }) => {
    return { statement, media_id: isOneImage ? undefined : media_id, box_px, point_px };
  });
  return {
    status,
    answer,
    answer_status,
    final_text,
    transcript,
    rows,
    missing_lines,
    places: places.length > 0 ? places : undefined,
    warnings: conciseWarnings(report.warnings),
    session_id: report.session_id,
  };
}

/** Of a video: each batch's atoms once, in its `final_text`. */
export function conciseBatches<
  Batch extends { result: Pick<Report, "answer_status" | "final_text" | "session_id"> },
>(batches: Batch[]) {
  return batches.map(({ result: { answer_status, final_text, session_id }, ...batch }) => ({
    ...batch,
    result: { answer_status, final_text, session_id },
  }));
}
