import type { Claim } from "../claim.ts";
import { signatureOf, spelledAlike, type Signature } from "./meaning/signature.ts";
import { samePlace, type Arrangement } from "./nearness.ts";

/** A claim with its meaning worked out, once. */
export interface Understood {
  claim: Claim;
  signature: Signature;
  arrangement: Arrangement;
}

export function understand(claim: Claim, signature = signatureOf(claim.statement)): Understood {
  const isRoute = /\b(?:path|route|trajectory|trace|line|curve)\b|路径|路线|轨迹|线/i.test(
    claim.statement,
  );
  const isCount = signature.clauses.length === 1 && signature.tokens[0]?.kind === "number";
  return { claim, signature, arrangement: isCount ? "set" : isRoute ? "route" : "sequence" };
}

/** A fact and an estimate of the same thing agree. "Only a running program can tell" does not. */
const standing = ({ state }: Claim) => (state === "image_candidate" ? "visible_fact" : state);

/** Claims that agree share this, so only those need comparing. */
export function indexKey({ claim, signature }: Understood): string {
  return `${claim.mediaId} ${standing(claim)} ${signature.key}`;
}

/** For two claims with one `indexKey`. */
export function agree(a: Understood, b: Understood): boolean {
  return together(a, b) && spelledAlike(a.signature, b.signature);
}

export function together(a: Understood, b: Understood): boolean {
  return samePlace(a.claim, b.claim, a.arrangement === b.arrangement ? a.arrangement : "sequence");
}
