import { columnPeaks, peakOf, perRow, spansOver, sumOf, type Cover, type Span } from "./ink.ts";

/** Where a line's letters lie, in rows of its ink. */
export interface Metrics {
  top: number;
  baseline: number;
  bottom: number;
}

/** Cover above this is ink, and below it smoothing or noise. */
export const inked = 0.25;

export function metricsOf(ink: Cover, columns?: Span): Metrics {
  const peaks = perRow(ink, peakOf, columns);
  const top = Math.max(
    0,
    peaks.findIndex((peak) => peak > inked),
  );
  const bottom =
    Math.max(
      top,
      peaks.findLastIndex((peak) => peak > inked),
    ) + 1;
  // Strokes end all along the baseline, so the ink falls most sharply there.
  const sums = perRow(ink, sumOf, columns);
  const fall = (y: number) => sums[y - 1]! - (sums[y] ?? 0) - 0.5 * (sums[y + 1] ?? 0);
  let baseline = bottom;
  for (let y = bottom - 1; y > top + 0.62 * (bottom - top); y--) {
    if (fall(y) > fall(baseline)) baseline = y;
  }
  return { top, baseline, bottom };
}

/** The share of the line that is as dense as Chinese: strokes stacked three or more deep. */
export function denseShare({ cover, width, height }: Cover, { top, bottom }: Metrics): number {
  let [dense, all] = [0, 0];
  for (let x = 0; x < width; x++) {
    let [strokes, first, last] = [0, height, 0];
    for (let y = 0; y < height; y++) {
      const value = cover[y * width + x]!;
      const rise = value - (y > 0 ? cover[(y - 1) * width + x]! : 0);
      if (rise > 0) strokes += rise;
      if (value > inked) [first, last] = [Math.min(first, y), y + 1];
    }
    if (last > 0) all++;
    if (strokes > 1.6 && last - first > 0.7 * (bottom - top)) dense++;
  }
  return all && dense / all;
}

/** The cells of a monospaced line, and whether each holds a character. */
export interface Cell {
  span: Span;
  isFilled: boolean;
}

/** Finds an even pitch at which no cell's edge cuts through a letter, if there is one. */
export function cellsOf(ink: Cover, { top, baseline }: Metrics): Cell[] | undefined {
  const peaks = columnPeaks(ink);
  const pieces = spansOver(peaks, inked);
  const size = baseline - top;
  const [from, to] = [pieces[0]?.[0] ?? 0, pieces.at(-1)?.[1] ?? 0];
  if (to - from < 5 * size) return undefined;
  const edgeInk = (x: number) =>
    Math.min(
      peaks[Math.ceil(x - 1)] ?? 0,
      peaks[Math.floor(x)] ?? 0,
      peaks[Math.round(x - 1)] ?? 0,
      peaks[Math.round(x)] ?? 0,
    );
  const step = Math.max(0.5, size / 20);
  let best: { cost: number; start: number; pitch: number } | undefined;
  for (let pitch = 0.55 * size; pitch <= 1.05 * size; pitch *= 1 + step / (to - from)) {
    for (let start = from + step; start > from - 0.45 * pitch; start -= step) {
      const count = (to - start) / pitch;
      const most = (best?.cost ?? Math.min(0.12, 0.004 * count)) * count;
      let cost = 0;
      for (let x = start + pitch; x < to && cost < most; x += pitch) cost += edgeInk(x);
      if (cost < most) best = { cost: cost / count, start, pitch };
    }
  }
  if (!best) return undefined;
  const { start, pitch } = best;
  return Array.from({ length: Math.ceil((to - start) / pitch - 0.25) }, (_, index) => {
    const left = start + index * pitch;
    const middle = peaks.subarray(
      Math.max(0, Math.round(left + 0.25 * pitch)),
      Math.round(left + 0.75 * pitch),
    );
    return { span: [left, left + pitch], isFilled: peakOf(middle) > inked };
  });
}
