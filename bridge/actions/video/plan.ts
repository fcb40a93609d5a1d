import { refuseTooManySends, type Context } from "../../jobs/job.ts";
import { describeFrame, type Frame, type Sample } from "./manifest.ts";
import type { VideoRequest } from "./request.ts";
import { toMs, type TimeRange } from "./sampling.ts";

export const boundary =
  "A frame supports a claim about its own PTS only. What happens between frames is unknown.";

export const purpose = "understand";

export interface Plan {
  /** At most `max_frames_per_batch` frames each. */
  windows: Frame[][];
  /** The windows, split evenly at the route's image limit. Each is one message. */
  batches: Frame[][];
  sends: { least: number; most: number; most_with_corrections: number };
}

export function planBatches(frames: Frame[], request: VideoRequest, imageLimit: number): Plan {
  const size = request.max_frames_per_batch;
  const windows = Array.from({ length: Math.ceil(frames.length / size) }, (_, at) =>
    frames.slice(at * size, (at + 1) * size),
  );
  const batches = windows.flatMap((window) => {
    const parts = Math.ceil(window.length / imageLimit);
    const start = (part: number) => Math.ceil((part * window.length) / parts);
    return Array.from({ length: parts }, (_, part) => window.slice(start(part), start(part + 1)));
  });
  const [looks, arbitrations] = request.rounds === "1" ? [1, 0] : [2, 1];
  const sends = {
    least: batches.length * looks,
    most: batches.length * (looks + arbitrations),
    most_with_corrections: batches.length * (2 * looks + arbitrations),
  };
  return { windows, batches, sends };
}

export interface DescribedPlan {
  sampling_interval_ms: number;
  frame_count: number;
  batch_count: number;
  sends: Plan["sends"];
  windows: { batch_index: number; frames: Frame[] }[];
  boundary: string;
}

export function describePlan(
  { windows, batches, sends }: Plan,
  { intervalMs }: Sample,
): DescribedPlan {
  return {
    sampling_interval_ms: intervalMs,
    frame_count: windows.flat().length,
    batch_count: batches.length,
    sends,
    windows: windows.map((frames, batch_index) => ({
      batch_index,
      frames: frames.map(describeFrame),
    })),
    boundary,
  };
}

export function segmentOf(frames: Frame[]): TimeRange {
  const msOf = (frame: Frame) => toMs(frame.capture_pts_seconds);
  return { start_ms: msOf(frames[0]!), end_ms: msOf(frames.at(-1)!) };
}

/** Refuses a plan past the limit on sends, naming each change that would bring it within. */
export function refuseCostlyPlan(
  plan: Plan,
  request: VideoRequest,
  imageLimit: number,
  context: Context,
): void {
  const limit = context.config.pace.per_call;
  const changes: Partial<VideoRequest>[] = [{ max_frames_per_batch: 50 }, { rounds: "1" }];
  const fitting = changes.filter(
    (change) =>
      planBatches(plan.windows.flat(), { ...request, ...change }, imageLimit).sends.most <= limit,
  );
  const affordable = plan.batches.slice(0, (limit * plan.batches.length) / plan.sends.most).flat();
  const settings = [
    ...fitting,
    ...(affordable.length > 0 ? [{ segment: segmentOf(affordable) }] : []),
  ];
  const steps = settings.map((setting) => `pass ${JSON.stringify(setting)}, or `).join("");
  refuseTooManySends(
    plan.sends.most,
    context,
    `To fit, ${steps}raise pace.per_call in config.json.`,
  );
}
