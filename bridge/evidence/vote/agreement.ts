import type { Claim } from "../claim.ts";
import { relate } from "./likeness.ts";
import { samePlace } from "./nearness.ts";
import { keyOf } from "./sameness.ts";

/** Whether two claims say the same thing of the same place in the same image. */
export const sameClaim = (a: Claim, b: Claim) => keyOf(a) === keyOf(b) && samePlace(a, b);

/** Whether two claims, each from a look that lacks the other, cannot both be trusted. */
export const contradicts = (a: Claim, b: Claim) =>
  a.mediaId === b.mediaId && !sameClaim(a, b) && relate(a, b)?.relation === "conflict";
