import type { Claim } from "../claim.ts";
import { inDispute } from "./disputes.ts";
import { agree, indexKey, understand } from "./likeness.ts";

/** Whether two claims say the same thing of the same place in the same image. */
export function sameClaim(a: Claim, b: Claim): boolean {
  const [first, second] = [understand(a), understand(b)];
  return indexKey(first) === indexKey(second) && agree(first, second);
}

/** Whether two claims, each from a round that lacks the other, cannot both be trusted. */
export function contradicts(a: Claim, b: Claim): boolean {
  const parties = [a, b].map((claim, seenIn) => ({ ...understand(claim), seenIn: [`${seenIn}`] }));
  return !sameClaim(a, b) && inDispute(parties).size > 0;
}
