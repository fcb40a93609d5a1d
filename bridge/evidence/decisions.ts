import type { Claim } from "./claim.ts";

const verdicts = ["confirmed", "rejected", "corrected", "unknown"] as const;

export interface Decision {
  /** Such as "C1". */
  candidateId: string;
  decision: (typeof verdicts)[number];
  correction?: Claim;
}

/** One decision for each candidate that the text decides. */
export function readDecisions(text: string): Decision[] {
  return [...text.matchAll(/(C\d+)[:：]\s*(\w+)/g)].flatMap(([, candidateId = "", word]) => {
    const decision = verdicts.find((name) => name === word);
    return decision ? [{ candidateId, decision }] : [];
  });
}
