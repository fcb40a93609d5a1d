import type { Size } from "../../image/io/sight.ts";
import type { VideoIndex } from "../../image/io/video-index.ts";
import { gapOf, iou, unionOf } from "../../image/pixels/box.ts";
import { watchMotion } from "../../image/pixels/motion.ts";
import { clampBox, type PixelBox } from "../../image/pixels/raster.ts";
import type { Region } from "../../image/pixels/regions.ts";
import type { Job } from "../../jobs/job.ts";
import { toMs, toSeconds } from "./sampling.ts";
import { eachThumbnail } from "./thumbnails.ts";

/** One place that changed, from when it began to when it came to rest. */
export interface VideoEvent {
  /** Each frame in which it changed, by index, with the number of cells. */
  steps: { index: number; cells: number }[];
  /** As fractions of the frame. */
  box: [number, number, number, number];
}

interface Track {
  steps: VideoEvent["steps"];
  box: PixelBox;
  /** Where it last changed. A pointer's whole path would be near everything. */
  recent: PixelBox;
}

/** A place that is still for longer has come to rest. */
const restSeconds = 0.25;
/** In cells. */
const near = 12;

/** Measures every frame from `first` to `last`, and returns the events in order of their start. */
export async function scanVideo(
  video: VideoIndex,
  [first, last]: [number, number],
  job: Pick<Job, "signal" | "report">,
): Promise<VideoEvent[]> {
  const tracks: Track[] = [];
  let open: Track[] = [];
  let watch: ReturnType<typeof watchMotion> | undefined;
  let [width, height] = [1, 1];
  await eachThumbnail(video, [first, last], job.signal, (thumbnail, index) => {
    const count = index - first;
    if (count % 300 === 0) job.report({ step: "scanning", count, total: last - first + 1 });
    ({ width, height } = thumbnail);
    const regions = (watch ??= watchMotion(thumbnail))(thumbnail);
    if (regions.length === 0) return;
    const since = video.pts[index]! - restSeconds / video.secondsPerTick;
    open = open.filter(({ steps }) => video.pts[steps.at(-1)!.index]! >= since);
    const begun = follow(open, regions, index);
    if (begun) tracks.push(begun);
  });
  // A keyframe codes the whole picture anew, and a lone cell of it may stray further than the rest.
  const keyframes = new Set(video.keyframes.map(({ pts }) => pts));
  const isStray = ({ steps }: Track) =>
    keyframes.has(video.pts[steps[0]!.index]!) && steps.every(({ cells }) => cells === 1);
  return tracks
    .filter((track) => !isStray(track))
    .map(({ steps, box }) => ({
      steps,
      box: [box[0] / width, box[1] / height, box[2] / width, box[3] / height],
    }));
}

/** Adds each region to the open track that it continues. Those that continue none begin one. */
function follow(open: Track[], regions: Region[], index: number): Track | undefined {
  const owners = regions.map(({ box, count }) => {
    // A page that flashes is no part of the spinner on it.
    const fitting = open.filter(
      ({ recent, steps }) => gapOf(recent, box) <= near && count <= 8 * steps.at(-1)!.cells + 64,
    );
    return fitting.sort((a, b) => iou(b.recent, box) - iou(a.recent, box))[0];
  });
  let begun: Track | undefined;
  for (const [at, { box, count }] of regions.entries()) {
    const track = owners[at] ?? (begun ??= { steps: [], box, recent: box });
    if (track.steps.at(-1)?.index !== index) {
      track.steps.push({ index, cells: 0 });
      track.recent = box;
    }
    track.steps.at(-1)!.cells += count;
    track.recent = unionOf(track.recent, box);
    track.box = unionOf(track.box, box);
  }
  if (begun) open.push(begun);
  return begun;
}

export interface DescribedEvent {
  /** The first frame that differs. */
  start_seconds: number;
  /** The frame in which it last changed. */
  end_seconds: number;
  box_px: PixelBox;
}

const mostDescribed = 500;

/** The largest events, in order of time. `sizes` are those of some frames, the first among them. */
export function describeEvents(
  { pts, secondsPerTick }: VideoIndex,
  events: VideoEvent[],
  sizes: (Size & { index: number })[],
): DescribedEvent[] {
  const secondsOf = (index: number) => toSeconds(toMs(pts[index]! * secondsPerTick));
  const largest = new Set(
    events.toSorted((a, b) => sizeOfEvent(b) - sizeOfEvent(a)).slice(0, mostDescribed),
  );
  return events
    .filter((event) => largest.has(event))
    .map(({ steps, box: [x0, y0, x1, y1] }) => {
      const size = sizes.findLast(({ index }) => index <= steps[0]!.index)!;
      const { width, height } = size;
      return {
        start_seconds: secondsOf(steps[0]!.index),
        end_seconds: secondsOf(steps.at(-1)!.index),
        box_px: clampBox(size, [x0 * width, y0 * height, x1 * width, y1 * height]),
      };
    });
}

export function sizeOfEvent({ steps }: VideoEvent): number {
  return steps.reduce((most, { cells }) => Math.max(most, cells), 0);
}
