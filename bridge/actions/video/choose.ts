import type { VideoIndex } from "../../image/io/video-index.ts";
import { sizeOfEvent, type VideoEvent } from "./events.ts";
import type { VideoRequest } from "./request.ts";
import { intervalOf, placeNearest, placeUpTo, spanOf, timesIn, toMs } from "./sampling.ts";

/** A minute at the densest sampling. */
const maxFrames = 601;
/** From this interval on, a sampling time is too coarse to be worth decoding a long way for. */
const coarseMs = 4000;
/** As many as `auto` takes at a fixed interval. */
export const mostAtChanges = 51;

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

/**
 * The first and last of the `regular` frames, and those that show each event, the largest first.
 * `isWhole` is false when an event had to go without.
 */
export function chooseAtChanges(video: VideoIndex, regular: number[], events: VideoEvent[]) {
  const chosen = new Set([regular[0]!, regular.at(-1)!]);
  const take = (index: number) =>
    chosen.has(index) || (chosen.size < mostAtChanges && chosen.add(index).has(index));
  const shown = (index: number) => video.pts.indexOf(video.pts[index]!);
  const during = regular.filter((index) =>
    events.some(({ steps }) => steps[0]!.index <= index && index <= steps.at(-1)!.index),
  );
  const ranked = events.toSorted((a, b) => sizeOfEvent(b) - sizeOfEvent(a));
  const wanted = ranked.flatMap((event) => telling(event, regular));
  // Where the picture never rests, half go to even cover, so that no long stretch is unseen.
  const isCrowded = new Set([...wanted, ...during]).size > mostAtChanges;
  if (isCrowded) during.filter((_, at) => at % 2 === 1).forEach(take);
  const isWhole = wanted.every((index) => take(shown(index)));
  during.forEach(take);
  return { indexes: [...chosen].sort((a, b) => a - b), isWhole };
}

/** Every state of a flicker. Of a movement: its jolts, its middle if nothing else is in it, its end. */
function telling({ steps }: VideoEvent, regular: number[]): number[] {
  if (steps.length <= 4) return steps.map(({ index }) => index);
  const usual = steps.map(({ cells }) => cells).sort((a, b) => a - b)[steps.length >> 1]!;
  const jolts = steps.filter(({ cells }) => cells > 3 * usual).sort((a, b) => b.cells - a.cells);
  const [start, middle, end] = [0, steps.length >> 1, -1].map((at) => steps.at(at)!.index);
  const isSampled = regular.some((index) => start! <= index && index < end!);
  return [end!, ...jolts.slice(0, 6).map(({ index }) => index), ...(isSampled ? [] : [middle!])];
}

export function msOf({ secondsPerTick }: VideoIndex, ticks: number): number {
  return toMs(ticks * secondsPerTick);
}
