import { areaOf } from "../../image/pixels/box.ts";
import { conciseBatches } from "../../rounds/concise.ts";
import type { VideoOutput, Viewed } from "./video.ts";

const mostEvents = 20;

/** Each frame once, and the largest events. A manifest's plan is as V3 gives it. */
export function conciseVideo(output: VideoOutput): object {
  if (output.status === "frame_manifest_required") return output;
  const { task_id: _, batches, ...rest } = output;
  return {
    ...rest,
    batches: batches && conciseBatches(batches),
    ...(output.changes && ofFile(output)),
  };
}

function ofFile({ events, changes, plan }: Viewed) {
  const largest = events
    ?.toSorted((a, b) => areaOf(b.box_px) - areaOf(a.box_px))
    .slice(0, mostEvents);
  const isInEvent = ({ start_ms, end_ms }: { start_ms: number; end_ms: number }) =>
    events?.some(
      (event) => event.start_seconds <= end_ms / 1000 && event.end_seconds > start_ms / 1000,
    );
  const { windows: _windows, boundary: _boundary, ...cost } = plan;
  return {
    events: events?.filter((event) => largest!.includes(event)),
    changes: changes?.filter(({ segment }) => !isInEvent(segment)),
    plan: cost,
  };
}
