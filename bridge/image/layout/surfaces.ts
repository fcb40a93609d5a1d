import type { PixelBox, Raster } from "../pixels/raster.ts";

/** Connected pixels of one fill, flat or evenly graded. A soft shadow is part of its ground. */
export interface Surface {
  label: number;
  box: PixelBox;
  count: number;
  /** About its mean thickness: 1 for a hairline. */
  thickness: number;
}

export interface Surfaces {
  /** Those of at least 12 pixels, by label. */
  all: Map<number, Surface>;
  labelAt: (x: number, y: number) => number;
}

/** `tolerance` is the step between neighbours that is no edge. At 0 a surface is of one colour. */
export function findSurfaces(raster: Raster, tolerance: number): Surfaces {
  const { data, width, height } = raster;
  const step = (a: number, b: number) =>
    Math.max(
      Math.abs(data[3 * a]! - data[3 * b]!),
      Math.abs(data[3 * a + 1]! - data[3 * b + 1]!),
      Math.abs(data[3 * a + 2]! - data[3 * b + 2]!),
    );
  /** A steeper gradient goes on evenly for some rows, and is level across them. An edge does not. */
  function isRamp(at: number, size: number): boolean {
    const isEven = (row: number) => {
      const next = step(at + row * width, at + (row - 1) * width);
      return next > 0 && Math.abs(next - size) <= 1;
    };
    const goesOn = (isEven(-1) && isEven(-2)) || (isEven(1) && isEven(2));
    return goesOn && step(at, at - 2) <= 1 && step(at, at + 2) <= 1;
  }

  // Each pixel points at an earlier one of its surface, and the first at itself.
  const labels = new Int32Array(width * height);
  const rootOf = (at: number) => {
    while (labels[at] !== at) at = labels[at] = labels[labels[at]!]!;
    return at;
  };
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      labels[at] = x > 0 && step(at, at - 1) <= tolerance ? labels[at - 1]! : at;
      if (y === 0 || labels[at] === labels[at - width]) continue;
      const size = step(at, at - width);
      if (size > tolerance && (tolerance === 0 || size > 3 || !isRamp(at, size))) continue;
      const [own, above] = [rootOf(at), rootOf(at - width)];
      labels[at] = labels[Math.max(own, above)] = Math.min(own, above);
    }
  }
  const counts = new Int32Array(labels.length);
  for (let at = 0; at < labels.length; at++) counts[(labels[at] = labels[labels[at]!]!)]!++;
  const labelAt = (x: number, y: number) =>
    x < 0 || y < 0 || x >= width || y >= height ? -1 : labels[y * width + x]!;
  return { all: measure(labels, counts, width), labelAt };
}

function measure(labels: Int32Array, counts: Int32Array, width: number): Map<number, Surface> {
  const all = new Map<number, Surface>();
  const rims = new Map<Surface, number>();
  for (let start = 0, end = 0; start < labels.length; start = end) {
    const label = labels[start]!;
    const [x, y] = [start % width, Math.floor(start / width)];
    let rim = 0;
    for (end = start; end < (y + 1) * width && labels[end] === label; end++) {
      if (end === start || labels[end - width] !== label) rim++;
    }
    if (counts[label]! < 12) continue;
    const surface = all.get(label) ?? {
      label,
      box: [x, y, x, y],
      count: counts[label]!,
      thickness: 0,
    };
    all.set(label, surface);
    surface.box = [
      Math.min(surface.box[0], x),
      surface.box[1],
      Math.max(surface.box[2], x + end - start),
      y + 1,
    ];
    rims.set(surface, (rims.get(surface) ?? 0) + rim);
  }
  for (const [surface, rim] of rims) surface.thickness = surface.count / rim;
  return all;
}
