import { writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Warning } from "../../../shared/warning.ts";
import { frameId, type Stamp } from "../../evidence/parse/ledger.ts";
import type { Job } from "../../jobs/job.ts";
import { encodePng } from "../../image/io/encode.ts";
import { ChangingSize, decodeFrames, MissingFrame } from "../../image/io/frames.ts";
import type { Size } from "../../image/io/sight.ts";
import { indexByDecoding, indexVideo, type VideoIndex } from "../../image/io/video-index.ts";
import { frameChange } from "../../image/pixels/frame-change.ts";
import type { PixelBox, Raster } from "../../image/pixels/raster.ts";
import { runFolder } from "../../store/files.ts";
import { chooseAtChanges, chooseFrames, mostAtChanges, msOf } from "./choose.ts";
import { describeEvents, scanVideo, type DescribedEvent } from "./events.ts";
import type { Frame, Sample } from "./manifest.ts";
import type { VideoRequest } from "./request.ts";
import { toSeconds, type TimeRange } from "./sampling.ts";

/** What the pixels of a video file show without a model. */
export interface Measured {
  /** Absent if the file was too long to scan. */
  event_count?: number;
  events?: DescribedEvent[];
  /** Each kept frame against the one kept before it. */
  changes: {
    frame_index: number;
    segment: TimeRange;
    changed_ratio: number;
    regions_px: PixelBox[];
  }[];
  same_frames: (Stamp & { measured_same_as_frame: number })[];
}

/** An hour at 30 frames a second. At 1080p that takes a few minutes. */
const mostScanned = 108_000;
/** The scan can miss a faint word. What it misses over more of the frame than this is codec noise. */
const faintRatio = 0.002;

/** Samples a video file into the run's folder, keeping each frame that shows something new. */
export async function sampleFile(path: string, request: VideoRequest, job: Job): Promise<Sample> {
  job.report({ step: "reading_video" });
  let video = await indexVideo(path, job.signal);
  let choice: Choice | undefined;
  for (let isDecoded = false; ;) {
    try {
      choice ??= await choose(video, request, job);
      return await extract(video, choice, job);
    } catch (error) {
      if (error instanceof ChangingSize) {
        video = { ...video, changesSize: true };
      } else if (error instanceof MissingFrame && !isDecoded) {
        job.report({ step: "decoding_video" });
        video = await indexByDecoding(video, job.signal);
        [isDecoded, choice] = [true, undefined];
      } else throw error;
    }
  }
}

type Choice = Awaited<ReturnType<typeof choose>>;

async function choose(video: VideoIndex, request: VideoRequest, job: Job) {
  const regular = chooseFrames(video, request);
  const [first, last] = [regular.indexes[0]!, regular.indexes.at(-1)!];
  const warnings: Warning[] = [];
  if (last - first >= mostScanned) {
    const message = `Of ${last - first + 1} frames only samples were measured, so a short change may be missed. For events, pass a segment of at most ${mostScanned} frames.`;
    warnings.push({ code: "VIDEO_NOT_SCANNED", message });
    return { ...regular, warnings, events: undefined };
  }
  const events = await scanVideo(video, [first, last], job);
  if (request.sampling !== "auto") return { ...regular, warnings, events };
  const { indexes, isWhole } = chooseAtChanges(video, regular.indexes, events);
  if (!isWhole) {
    const message = `${mostAtChanges} frames cannot show all ${events.length} events, so the smallest have none. Pass a segment around those that matter.`;
    warnings.push({ code: "VIDEO_EVENTS_NOT_SAMPLED", message });
  }
  return { ...regular, indexes, warnings, events };
}

async function extract(video: VideoIndex, choice: Choice, job: Job): Promise<Sample> {
  const { indexes, intervalMs, events, warnings } = choice;
  const sizes: (Size & { index: number })[] = [];
  const wasStill = (from: number, to: number) =>
    events?.every(({ steps }) => steps.every(({ index }) => index <= from || index > to));
  const folder = await runFolder(job.dataDir, job.id);
  const frames: Frame[] = [];
  const same_frames: Measured["same_frames"] = [];
  const changes: Measured["changes"] = [];
  // Each frame is compared with the last one kept, so that small steps cannot add up unseen.
  let kept: { index: number; raster: Raster } | undefined;
  let previousMs = 0;
  let saving: Promise<void> | undefined;

  try {
    for await (const { index, raster } of decodeFrames(video, indexes, job.signal)) {
      const count = frames.length + same_frames.length + 1;
      job.report({ step: "extracting", count, total: indexes.length });
      sizes.push({ index, width: raster.width, height: raster.height });
      const ms = msOf(video, video.pts[index]!);
      const stamp = { frame_index: index, capture_pts_seconds: toSeconds(ms) };
      const segment = { start_ms: previousMs, end_ms: ms };
      previousMs = ms;
      if (kept) {
        const change = frameChange(kept.raster, raster);
        if (!change || (change.ratio > faintRatio && wasStill(kept.index, index))) {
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
  const scanned = events && {
    event_count: events.length,
    events: describeEvents(video, events, sizes),
  };
  return { manifest, intervalMs, frames, warnings, measured: { ...scanned, changes, same_frames } };
}
