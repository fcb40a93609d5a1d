import type { Claim } from "../claim.ts";
import { readDecisions, type Decision } from "../parse/decisions.ts";
import { samePlace } from "./nearness.ts";
import type { Ballot } from "./ballot.ts";
import type { Candidate } from "./poll.ts";
import { answerKeyOf, keyOf } from "./sameness.ts";

export interface ThirdLook<Said extends Claim> {
  roundId: string;
  text: string;
  /** The candidates that its prompt had. */
  asked: Candidate<Said>[];
  /** What it wrote after a verdict as a claim, or nothing if that breaks a rule. */
  read(text: string, about: Candidate<Said>): Said | undefined;
}

export interface Ruling<Said extends Claim> extends Decision {
  roundId: string;
  corrected?: Said;
}

/** Whether a claim of the third look says just what a candidate does. */
export function restates(claim: Claim, { ballot, isAnswer }: Omit<Candidate, "id">): boolean {
  const { section, context } = ballot.claim;
  const key = isAnswer ? answerKeyOf : keyOf;
  return (
    key({ ...claim, section, context }) === key(ballot.claim) && samePlace(claim, ballot.claim)
  );
}

export function rulingsOf<Said extends Claim>(
  third: ThirdLook<Said>,
): Map<Ballot<Said>, Ruling<Said>> {
  const asked = new Map(third.asked.map((candidate) => [candidate.id, candidate]));
  const decisions = readDecisions(third.text, (id, text) => {
    const candidate = asked.get(id);
    const claim = candidate && third.read(text, candidate);
    return Boolean(claim && restates(claim, candidate));
  });
  // A correction under an id that was not asked may be meant for any candidate.
  if (decisions.some(({ candidateId, correction }) => correction && !asked.has(candidateId)))
    for (const one of decisions) if (one.decision === "confirmed") one.decision = "unknown";
  return new Map(
    decisions.flatMap(({ correction, ...decision }) => {
      const candidate = asked.get(decision.candidateId);
      if (!candidate) return [];
      const corrected = correction ? third.read(correction, candidate) : undefined;
      // A correction that changes nothing shows that the third look did not understand.
      const ruling: Ruling<Said> =
        corrected && restates(corrected, candidate)
          ? { ...decision, roundId: third.roundId, decision: "unknown" }
          : { ...decision, roundId: third.roundId, corrected, correction: corrected?.statement };
      return [[candidate.ballot, ruling] as const];
    }),
  );
}
