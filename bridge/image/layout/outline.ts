import { heightOf, widthOf } from "../pixels/box.ts";
import type { PixelBox } from "../pixels/raster.ts";
import type { Radii } from "./element.ts";

type Holds = (x: number, y: number) => boolean;

/** Each corner's pixel and the way inward from it, clockwise from the top left. */
function cornersOf([left, top, right, bottom]: PixelBox) {
  return [
    [left, top, 1, 1],
    [right - 1, top, -1, 1],
    [right - 1, bottom - 1, -1, -1],
    [left, bottom - 1, 1, -1],
  ] as const;
}

/** How many pixels at the start of a row a corner of `radius` leaves less than fully covered. */
function insetOf(radius: number, row: number): number {
  const rise = radius - row - 0.1;
  return rise <= 0 ? 0 : Math.ceil(radius - Math.sqrt(radius ** 2 - rise ** 2) - 0.1);
}

/** The radius that best fits each corner of a surface. */
export function radiiOf(box: PixelBox, holds: Holds): Radii {
  const most = Math.min(300, Math.ceil(Math.min(widthOf(box), heightOf(box)) / 2));
  return cornersOf(box).map(([x, y, across, down]) => {
    const insets: number[] = [];
    while (insets.length < most && insets.at(-1) !== 0) {
      let inset = 0;
      while (inset < most && !holds(x + across * inset, y + down * insets.length)) inset++;
      insets.push(inset);
    }
    const errorOf = (radius: number) => {
      let error = 0;
      for (let row = 0; row < Math.max(radius, insets.length); row++)
        error += Math.abs(insetOf(radius, row) - (insets[row] ?? 0));
      return error;
    };
    let [best, least] = [0, errorOf(0)];
    for (let radius = 1; radius <= Math.min(most, 2 * insets.length + 2); radius++) {
      const error = errorOf(radius);
      if (error < least) [best, least] = [radius, error];
    }
    return best;
  }) as Radii;
}

/** Calls `visit` on the first and last pixel of each row, and on all of the first and last row. */
export function eachOutlinePixel(
  box: PixelBox,
  radii: Radii,
  visit: (x: number, y: number) => void,
): void {
  const [left, top, right, bottom] = box;
  for (let y = top; y < bottom; y++) {
    const inset = (upper: number, lower: number, row: number) =>
      Math.max(insetOf(upper, row - top), insetOf(lower, bottom - 1 - row));
    const span = (row: number) =>
      [left + inset(radii[0], radii[3], row), right - inset(radii[1], radii[2], row)] as const;
    const [from, to] = span(y);
    // Toward the nearer end, a row is outline as far as the next one falls short of it.
    const outer = y - top < bottom - y ? y - 1 : y + 1;
    const [innerFrom, innerTo] = outer < top || outer >= bottom ? [to, to] : span(outer);
    for (let x = from; x < Math.max(from + 1, innerFrom); x++) visit(x, y);
    for (let x = Math.max(from + 1, Math.min(to - 1, innerTo)); x < to; x++) visit(x, y);
  }
}

/** The share of a rounded rectangle's outline that a surface follows, to within a pixel. */
export function fitOf(box: PixelBox, radii: Radii, holds: Holds): number {
  let [held, all] = [0, 0];
  eachOutlinePixel(box, radii, (x, y) => {
    const isCurved = x !== box[0] && x !== box[2] - 1 && y !== box[1] && y !== box[3] - 1;
    const [across, down] = [Math.sign(box[0] + box[2] - 2 * x), Math.sign(box[1] + box[3] - 2 * y)];
    if (
      isCurved ? holds(x + across, y + down) && !holds(x - 2 * across, y - 2 * down) : holds(x, y)
    )
      held++;
    all++;
  });
  return held / all;
}
