import { writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { frameId } from "../../evidence/vote/video-voting.ts";
import type { Job, Result } from "../../jobs/job.ts";
import { encodePng } from "../../image/io/encode.ts";
import { ChangingSize, decodeFrames, MissingFrame } from "../../image/io/frames.ts";
import { indexByDecoding, indexVideo, type VideoIndex } from "../../image/io/video-index.ts";
import { frameChange } from "../../image/pixels/frame-change.ts";
import type { Raster } from "../../image/pixels/raster.ts";
import { runFolder } from "../../store/files.ts";
import type { Frame, Sample } from "./manifest.ts";
import type { VideoRequest } from "./request.ts";
import {
  intervalOf,
  placeNearest,
  placeUpTo,
  spanOf,
  timesIn,
  toMs,
  toSeconds,
} from "./sampling.ts";

/** A minute at the densest sampling. */
const maxFrames = 601;
/** From this interval on, a sampling time is too coarse to be worth decoding a long way for. */
const coarseMs = 4000;

/** Samples a video file into the run's folder, keeping each frame that shows something new. */
export async function sampleFile(path: string, request: VideoRequest, job: Job): Promise<Sample> {
  job.report({ step: "reading_video" });
  let video = await indexVideo(path, job.signal);
  for (let isDecoded = false; ;) {
    try {
      return await extract(video, request, job);
    } catch (error) {
      if (error instanceof ChangingSize) {
        video = { ...video, changesSize: true };
      } else if (error instanceof MissingFrame && !isDecoded) {
        job.report({ step: "decoding_video" });
        video = await indexByDecoding(video, job.signal);
        isDecoded = true;
      } else throw error;
    }
  }
}

async function extract(video: VideoIndex, request: VideoRequest, job: Job): Promise<Sample> {
  const { indexes, intervalMs } = chooseFrames(video, request);
  const folder = await runFolder(job.dataDir, job.id);
  const frames: Frame[] = [];
  const same_frames: Result[] = [];
  const changes: Result[] = [];
  // Each frame is compared with the last one kept, so that small steps cannot add up unseen.
  let kept: { index: number; raster: Raster } | undefined;
  let previousMs = 0;
  let saving: Promise<void> | undefined;

  try {
    for await (const { index, raster } of decodeFrames(video, indexes, job.signal)) {
      const count = frames.length + same_frames.length + 1;
      job.report({ step: "extracting", count, total: indexes.length });
      const ms = msOf(video, video.pts[index]!);
      const stamp = { frame_index: index, capture_pts_seconds: toSeconds(ms) };
      const segment = { start_ms: previousMs, end_ms: ms };
      previousMs = ms;
      if (kept) {
        const change = frameChange(kept.raster, raster);
        if (!change) {
          same_frames.push({ ...stamp, measured_same_as_frame: kept.index });
          continue;
        }
        const changed_ratio = Number(change.ratio.toPrecision(3));
        changes.push({ frame_index: index, segment, changed_ratio, regions_px: change.regions });
      }
      kept = { index, raster };
      const source = join(folder, `${frameId(stamp)}.png`);
      // One frame is saved while the next is compared.
      await saving;
      saving = encodePng(raster).then((png) => writeFile(source, png));
      saving.catch(() => undefined);
      frames.push({ media_id: frameId(stamp), ...stamp, source });
    }
  } finally {
    // Also after an error, since a second attempt writes the same files.
    await saving;
  }

  const duration_ms = msOf(video, video.end);
  const manifest = { media_id: basename(video.path), source_type: "video", duration_ms, frames };
  return { manifest, intervalMs, frames, measured: { changes, same_frames } };
}

/** The frame on screen at each sampling time, by index. */
export function chooseFrames(
  video: VideoIndex,
  { sampling, segment }: Pick<VideoRequest, "sampling" | "segment">,
) {
  const times = video.pts.map((pts) => msOf(video, pts));
  const span = spanOf(segment, { start_ms: times[0]!, end_ms: msOf(video, video.end) });
  const intervalMs = intervalOf(sampling, span.end_ms - span.start_ms);
  const keyTimes = video.keyframes.map(({ pts }) => msOf(video, pts));

  const indexes = timesIn(span, intervalMs, maxFrames).map((time, place, all) => {
    // A keyframe decodes at once, while the frame before it can need hundreds of others first.
    const key = keyTimes[placeNearest(keyTimes, time)] ?? Infinity;
    const movable = intervalMs >= coarseMs && place > 0 && place < all.length - 1;
    const moved = movable && Math.abs(key - time) <= intervalMs / 4 && key <= span.end_ms;
    // Of frames that share a timestamp, the decoder yields the first.
    return times.indexOf(times[placeUpTo(times, moved ? key : time)]!);
  });
  return { indexes: [...new Set(indexes)], intervalMs };
}

function msOf({ secondsPerTick }: VideoIndex, ticks: number): number {
  return toMs(ticks * secondsPerTick);
}
