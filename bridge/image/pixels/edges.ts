import { distance, luminance, rgbAt, type Rgb } from "./color.ts";
import type { Raster } from "./raster.ts";

/** The faintest step that counts as an edge. Gradients and compression stay under it. */
export const faintest = 4;

/** The picture seen along one axis, so that level and upright edges share their code. */
export interface Axis {
  /** The number of rows (or columns). Edge `at` lies between `at - 1` and `at`. */
  size: number;
  /** The step across edge `at` at one place along it, negative where it gets darker. */
  step(at: number, along: number): number;
}

export function levelEdges(raster: Raster): Axis {
  return axisOf(raster.height, (y, x) => rgbAt(raster, x, y));
}

export function uprightEdges(raster: Raster): Axis {
  return axisOf(raster.width, (x, y) => rgbAt(raster, x, y));
}

function axisOf(size: number, colorAt: (at: number, along: number) => Rgb): Axis {
  function step(at: number, along: number) {
    if (at <= 0 || at >= size) return 255; // The picture's border ends whatever reaches it.
    const before = colorAt(at - 1, along);
    const after = colorAt(at, along);
    if (before === after) return 0;
    return distance(before, after) * (luminance(after) < luminance(before) ? -1 : 1);
  }
  return { size, step };
}

export type Span = [from: number, to: number];

/** The step that nearly all of `span` reaches across edge `at`; 0 when that is no edge. */
export function strengthOf(axis: Axis, at: number, [from, to]: Span): number {
  const count = Math.min(32, to - from);
  const spare = count >> 3;
  const placeOf = (index: number) => from + Math.floor(((index + 0.5) * (to - from)) / count);
  const steps: number[] = [];
  for (let index = 0, missed = 0; index < count; index++) {
    const step = axis.step(at, placeOf(index));
    if (Math.abs(step) < faintest && ++missed > spare) return 0;
    steps.push(step);
  }
  const sizes = steps.map(Math.abs).sort((a, b) => a - b);
  const [low = 0, high = 0] = [sizes[spare], sizes.at(-1 - spare)];
  const darker = steps.filter((step) => step < 0).length;
  // The foot of a line of text is uneven.
  if (low < 0.3 * high) return 0;
  if (Math.min(darker, count - darker) <= spare) return low;
  // Noise goes both ways. So does the edge of a photograph, but that has a calm side.
  const isCalm = (row: number) =>
    steps.every((_, index) => Math.abs(axis.step(row, placeOf(index))) < low / 2);
  return low >= 30 && (isCalm(at - 2) || isCalm(at + 2)) ? low : 0;
}

export interface Edge {
  at: number;
  strength: number;
}

/**
 * The straight edges along `span`, from `inner` to `outer` (either direction). A border line has
 * two steps and a shadow or a JPEG echo several; each such cluster gives its outermost real step.
 */
export function findEdges(axis: Axis, inner: number, outer: number, span: Span): Edge[] {
  const outward = outer < inner ? -1 : 1;
  const places = Array.from({ length: Math.abs(outer - inner) + 1 }, (_, n) => inner + n * outward);
  const all = places
    .filter((at) => at >= 0 && at <= axis.size)
    .map((at) => ({ at, strength: strengthOf(axis, at, span) }));
  const isBorder = ({ at }: Edge) => at === 0 || at === axis.size;
  const real = all.filter(({ strength }, index) => {
    const around = all.slice(Math.max(0, index - 6), index + 7).filter((edge) => !isBorder(edge));
    return strength > 0 && around.every((edge) => strength >= 0.45 * edge.strength);
  });
  return real.filter((edge, index) => {
    const next = real[index + 1];
    return !next || isBorder(next) || Math.abs(next.at - edge.at) > 2;
  });
}
