import type { Edges } from "./coordinates.ts";

/** Its edges are out of order when the two do not meet. */
export function intersection(a: Edges, b: Edges): Edges {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}
