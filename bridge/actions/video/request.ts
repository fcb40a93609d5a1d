import * as z from "zod";
import { videoModes } from "../../evidence/prompts/video.ts";
import { language, objective, rounds } from "../../rounds/fields.ts";

const dayMs = 24 * 60 * 60 * 1000;
const duration = z
  .number()
  .positive()
  .max(dayMs, `must be at most ${dayMs}, a day in milliseconds`);
const mediaId = z.string().min(1).max(200);

const frame = z.object({
  media_id: mediaId.optional(),
  frame_index: z.int().nonnegative(),
  capture_pts_seconds: z
    .number()
    .nonnegative()
    .max(dayMs / 1000),
  source: z.string().optional(),
});

const manifest = z.object({
  media_id: mediaId.default("video"),
  source_type: z.string().max(200).default("video"),
  duration_ms: duration.or(z.literal(0)).optional(),
  frames: z.array(frame).min(1).max(20_000),
});
export type GivenManifest = z.output<typeof manifest>;

export const videoRequest = z.object({
  objective,
  input: z
    .string()
    .min(1)
    .optional()
    .describe("Path of an MP4, WebM, MOV, MKV or GIF file. Needs ffmpeg."),
  inputs: z.array(z.string().min(1)).max(1).optional().describe("Same as input, as a list of one."),
  duration_ms: duration.optional().describe("With no video file, lists the times to capture."),
  frame_manifest: manifest
    .optional()
    .describe(
      "Frames that you captured. Each has frame_index, capture_pts_seconds, media_id and source.",
    ),
  manifest: manifest.optional().describe("Same as frame_manifest."),
  sampling: z
    .enum(["auto", "1.5s", "1s", "0.5s", "0.2s", "0.1s"])
    .default("auto")
    .describe(
      "Time between frames. auto takes a file's frames where it changes, and otherwise every fiftieth of the duration, at least 1.5 s.",
    ),
  segment: z
    .object({
      start_ms: z.number().nonnegative().optional(),
      end_ms: z.number().nonnegative().optional(),
    })
    .optional()
    .describe("{start_ms, end_ms} to sample. It is on the same clock as the frames' PTS."),
  max_frames_per_batch: z
    .int()
    .min(1)
    .max(50)
    .default(50)
    .describe("1-50. Execution also splits a batch at the model's image limit."),
  mode: z.enum(videoModes).default("overview").describe("What to note in each frame."),
  rounds: rounds.default("auto"),
  language,
  execute: z.boolean().default(false).describe("Send the video's frames; otherwise only plan."),
});
export type VideoRequest = z.output<typeof videoRequest>;
