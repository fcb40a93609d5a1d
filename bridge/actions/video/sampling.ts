import { VisionError } from "../../../shared/errors.ts";
import type { VideoRequest } from "./request.ts";

/** A stretch of a video's clock. Both ends belong to it. */
export interface TimeRange {
  start_ms: number;
  end_ms: number;
}

/** Half an hour at the densest sampling. */
const maxTimes = 20_000;

export function intervalOf(sampling: VideoRequest["sampling"], durationMs: number): number {
  if (sampling !== "auto") return parseFloat(sampling) * 1000;
  return Math.max(1500, Math.ceil(durationMs / 50 / 100) * 100);
}

/** The part of `whole` that a segment covers. */
export function spanOf(segment: VideoRequest["segment"], whole: TimeRange): TimeRange {
  const { start_ms = whole.start_ms, end_ms = whole.end_ms } = segment ?? {};
  const span = {
    start_ms: Math.max(start_ms, whole.start_ms),
    end_ms: Math.min(end_ms, whole.end_ms),
  };
  if (span.start_ms <= span.end_ms) return span;
  const message = `segment: it must run forwards and overlap the video, which runs from ${whole.start_ms} to ${whole.end_ms} ms.`;
  throw new VisionError("INVALID_REQUEST", message);
}

/** Every interval from the start, and the end, in milliseconds. */
export function timesIn(
  { start_ms, end_ms }: TimeRange,
  intervalMs: number,
  limit = maxTimes,
): number[] {
  const steps = Math.ceil((end_ms - start_ms) / intervalMs);
  if (steps >= limit) {
    const message = `sampling: that is ${steps + 1} frames, and the limit is ${limit}.`;
    throw new VisionError("INVALID_REQUEST", message, {
      manual_action: `Use sampling "auto", or a segment of at most ${(limit - 1) * intervalMs} ms.`,
    });
  }
  return [...Array.from({ length: steps }, (_, step) => start_ms + step * intervalMs), end_ms];
}

/** The place of the last of the ascending `values` that is at most `limit`, or else the first. */
export function placeUpTo(values: number[], limit: number): number {
  let [low, high] = [0, values.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (values[middle]! <= limit) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The place of the nearest of the ascending `values`; the earlier of two equally near. */
export function placeNearest(values: number[], target: number): number {
  const before = placeUpTo(values, target);
  const after = values[before + 1] ?? Infinity;
  return after - target < target - values[before]! ? before + 1 : before;
}

/** To the microsecond, as ffprobe prints it, so that binary fractions do not show. */
export const toSeconds = (ms: number): number => Math.round(ms * 1000) / 1e6;
export const toMs = (seconds: number): number => Math.round(seconds * 1e6) / 1000;
