import { contradicts, sameClaim } from "./agreement.ts";
import { writeClaim, type Claim } from "./claim.ts";
import { readDecisions, type Decision } from "./decisions.ts";
import type { Language } from "./language.ts";

/** What one look at the images found. */
export interface Round {
  roundId: string;
  headline?: string;
  claims: Claim[];
}

/** Something for the third round to decide. */
export interface Candidate {
  id: string;
  claim: Claim;
  isHeadline: boolean;
}

export type Status = "confirmed" | "rejected" | "unresolved" | "needs_arbitration";

export interface VotedClaim {
  /** The very object that a round gave, or the third round's correction. */
  claim: Claim;
  status: Status;
  supportCount: number;
  sourceRoundIds: string[];
  decisions: (Decision & { roundId: string })[];
  /** Absent only from a confirmed visible fact. */
  nextCheck?: string;
}

export interface Tally {
  outcome: "single" | "agreed" | "merged" | "arbitrated" | "no-consensus";
  /** Absent if no round gave a headline. */
  answer?: string;
  answerStatus: Status;
  claims: VotedClaim[];
  /** The answer and the claims by status. */
  finalText: string;
  /** The rounds that marked no claim. */
  missingClaimRounds: string[];
  /** All that the third round decided. */
  decisions: Decision[];
}

function pair(rounds: Round[]) {
  const entries: { claim: Claim; isHeadline: boolean; roundIds: string[] }[] = [];
  for (const { roundId, headline, claims } of rounds) {
    const head: Claim[] = headline
      ? [{ statement: headline, state: "visible_fact", boxes: [], points: [] }]
      : [];
    for (const claim of [...head, ...claims]) {
      const isHeadline = claim === head[0];
      const same = entries.find(
        (entry) => entry.isHeadline === isHeadline && sameClaim(entry.claim, claim),
      );
      if (!same) entries.push({ claim, isHeadline, roundIds: [roundId] });
      else if (!same.roundIds.includes(roundId)) same.roundIds.push(roundId);
    }
  }
  return entries;
}

/** What a third round must decide. With none, two sends are enough. */
export function openCandidates(a: Round, b: Round): Candidate[] {
  return pair([a, b])
    .filter(({ claim, roundIds }) => roundIds.length < 2 || claim.state === "unknown")
    .map(({ claim, isHeadline }, index) => ({ id: `C${index + 1}`, claim, isHeadline }));
}

export function tally(votes: {
  /** A alone, or A and B. */
  rounds: Round[];
  /** The reply to the candidates that `openCandidates` gave for the same rounds. */
  third?: { roundId: string; text: string };
  /** Whether the pixels speak against a claim. */
  contradicted?: (claim: Claim) => boolean;
  language: Language;
}): Tally {
  const { rounds, third, contradicted } = votes;
  const [a, b] = rounds;
  const open = a && b ? openCandidates(a, b) : [];
  const decisions = third ? readDecisions(third.text) : [];
  const voted = pair(rounds).map(({ claim, isHeadline, roundIds }) => {
    const id = open.find((one) => one.isHeadline === isHeadline && sameClaim(one.claim, claim))?.id;
    const own = decisions
      .filter((one) => one.candidateId === id)
      .map((one) => ({ ...one, roundId: third!.roundId }));
    const sourceRoundIds =
      own[0]?.decision === "confirmed" ? [...roundIds, own[0].roundId] : roundIds;
    let status: Status = own[0] ? "unresolved" : "needs_arbitration";
    if (sourceRoundIds.length > 1)
      status = claim.state === "unknown" || contradicted?.(claim) ? "unresolved" : "confirmed";
    if (own[0]?.decision === "rejected") status = "rejected";
    return {
      claim,
      isHeadline,
      status,
      supportCount: sourceRoundIds.length,
      sourceRoundIds,
      decisions: own,
    };
  });
  const confirmed = voted.filter((one) => one.status === "confirmed");
  for (const one of confirmed) {
    if (
      confirmed.some(
        (other) =>
          other !== one &&
          (one.isHeadline ? other.isHeadline : contradicts(one.claim, other.claim)),
      )
    )
      one.status = "unresolved";
  }
  const heads = voted.filter((one) => one.isHeadline);
  const winner = heads.find((one) => one.status === "confirmed");
  const claims = voted.filter((one) => !one.isHeadline);
  const settled = claims.some((one) => one.status === "confirmed");
  return {
    outcome: !b ? "single" : !settled ? "no-consensus" : open.length > 0 ? "arbitrated" : "agreed",
    answer: (winner ? [winner] : heads).map((one) => one.claim.statement).join(" | ") || undefined,
    answerStatus: winner ? "confirmed" : b ? "unresolved" : "needs_arbitration",
    claims,
    finalText: claims.map((one) => `${one.status}: ${writeClaim(one.claim)}`).join("\n"),
    missingClaimRounds: rounds
      .filter((round) => round.claims.length === 0)
      .map((round) => round.roundId),
    decisions,
  };
}
