import type { Edges } from "./coordinates.ts";

export function area([left, top, right, bottom]: Edges): number {
  return Math.max(0, right - left) * Math.max(0, bottom - top);
}

/** Has no area when the two do not meet. */
export function intersection(a: Edges, b: Edges): Edges {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

export function intersectionOverUnion(a: Edges, b: Edges): number {
  const shared = area(intersection(a, b));
  return shared && shared / (area(a) + area(b) - shared);
}
