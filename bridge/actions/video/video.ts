import { VisionError } from "../../../shared/errors.ts";
import { Task, type Context, type Job } from "../../jobs/job.ts";
import { resolveInputPath } from "../../image/io/paths.ts";
import { execute, type Execution } from "./execute.ts";
import { sampleFile, type Measured } from "./extract.ts";
import {
  describeManifest,
  sampleManifest,
  type DescribedManifest,
  type Sample,
} from "./manifest.ts";
import {
  boundary,
  describePlan,
  planBatches,
  purpose,
  refuseCostlyPlan,
  type DescribedPlan,
} from "./plan.ts";
import type { VideoRequest } from "./request.ts";
import { intervalOf, spanOf, timesIn, toSeconds } from "./sampling.ts";

interface TimesToCapture {
  status: "frame_manifest_required";
  sampling_interval_ms: number;
  target_capture_pts_seconds: number[];
  required_manifest_fields: string[];
  boundary: string;
}

export interface Viewed extends Partial<Measured>, Partial<Execution> {
  status: "planned" | "completed";
  plan: DescribedPlan;
  frame_manifest: DescribedManifest;
  boundary: string;
}

export type VideoOutput = TimesToCapture | Viewed;

/** Goes as far as what was given allows: to the times to capture, a plan, or its execution. */
export async function inspectVideo(
  request: VideoRequest,
  { cwd }: Context,
): Promise<VideoOutput | Task<VideoOutput>> {
  const manifest = request.frame_manifest ?? request.manifest;
  if (manifest) {
    const sample = sampleManifest(manifest, request);
    return new Task((job) => view(sample, request, job));
  }
  const input = request.input ?? request.inputs?.[0];
  if (input) {
    const path = await resolveInputPath(input, cwd).catch(askForVideo);
    return new Task(async (job) => view(await sampleFile(path, request, job), request, job));
  }
  if (request.duration_ms) return timesToCapture(request.duration_ms, request);
  const message = "There is no video: input, duration_ms and frame_manifest are all absent.";
  throw new VisionError("VIDEO_REQUIRES_DURATION_OR_FRAME_MANIFEST", message);
}

/** The usual next step for a missing input speaks of images. */
function askForVideo(error: unknown): never {
  if (!(error instanceof VisionError) || error.code !== "INPUT_NOT_FOUND") throw error;
  const manual_action = "Pass the path of an existing video file; an absolute path is safest.";
  throw new VisionError(error.code, error.message, { manual_action });
}

function timesToCapture(end_ms: number, { sampling, segment }: VideoRequest): TimesToCapture {
  const intervalMs = intervalOf(sampling, end_ms);
  const times = timesIn(spanOf(segment, { start_ms: 0, end_ms }), intervalMs);
  return {
    status: "frame_manifest_required",
    sampling_interval_ms: intervalMs,
    target_capture_pts_seconds: times.map(toSeconds),
    required_manifest_fields: ["frame_index", "capture_pts_seconds", "media_id", "source"],
    boundary: `Record the PTS that each captured frame really has, not its target. ${boundary}`,
  };
}

async function view(sample: Sample, request: VideoRequest, job: Job): Promise<Viewed> {
  const imageLimit = job.route(purpose).limits.images;
  const plan = planBatches(sample.frames, request, imageLimit);
  if (request.execute) refuseCostlyPlan(plan, request, imageLimit, job);
  const execution = request.execute ? await execute(plan.batches, request, job) : undefined;
  return {
    status: request.execute ? "completed" : "planned",
    ...execution,
    warnings: [...(sample.warnings ?? []), ...(execution?.warnings ?? [])],
    ...sample.measured,
    plan: describePlan(plan, sample),
    frame_manifest: describeManifest(sample.manifest),
    boundary,
  };
}
