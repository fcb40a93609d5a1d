import { writeClaim, type Claim } from "../claim.ts";
import { readDecisions, type Decision } from "../parse/decisions.ts";
import { inDispute } from "./disputes.ts";
import { isUndermined } from "./grounds.ts";
import { canBothHold } from "./headlines.ts";
import type { Language } from "../prompts/language.ts";
import { agree, indexKey, understand } from "./likeness.ts";
import { pairUp, type Entry, type Round } from "./pairing.ts";
import { answerOf, nextCheckOf, summarise, type Doubt } from "./summary.ts";

export type { Round };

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

interface Votes {
  /** A alone, or A and B. */
  rounds: Round[];
  /** The reply to the candidates that `openCandidates` gave for the same rounds. */
  third?: { roundId: string; text: string };
  /** Whether the pixels speak against a claim. */
  contradicted?: (claim: Claim) => boolean;
  language: Language;
}

/** An entry on its way to a status. */
interface Ballot extends Entry {
  support: string[];
  decision?: Decision & { roundId: string };
  doubt?: Doubt;
}

const isOpen = ({ claim, seenIn }: Entry) => seenIn.length < 2 || claim.state === "unknown";
const isConfirmed = (ballot: Ballot) => statusOf(ballot) === "confirmed";
const idAt = (index: number) => `C${index + 1}`;

/** What a third round must decide. With none, two sends are enough. */
export function openCandidates(a: Round, b: Round): Candidate[] {
  const { headlines, claims } = pairUp([a, b]);
  return [...headlines, ...claims].filter(isOpen).map((entry, at) => ({
    id: idAt(at),
    claim: entry.claim,
    isHeadline: headlines.includes(entry),
  }));
}

export function tally(votes: Votes): Tally {
  const { rounds, third, language } = votes;
  const paired = pairUp(rounds);
  const [headlines, claims] = [paired.headlines.map(ballotOf), paired.claims.map(ballotOf)];
  const open = [...headlines, ...claims].filter(isOpen);
  const decisions = third ? decide(open, third) : [];

  const answers = settle(headlines, votes);
  const [first, second] = answers.filter(isConfirmed);
  if (first && second && !canBothHold(first, second)) first.doubt = second.doubt = "conflict";
  const settled = settle(claims, votes);
  const grounds = settled.map((ballot) => ({
    ...ballot,
    isConfirmed: isConfirmed(ballot),
    hasFallen: statusOf(ballot) === "rejected" || ballot.doubt === "pixels",
  }));
  for (const ballot of answers.filter(isConfirmed)) {
    if (isUndermined(ballot, grounds)) ballot.doubt = "conflict";
  }
  const readings = answers.map((ballot) => ({
    text:
      rounds.find(({ roundId }) => roundId === ballot.seenIn[0])?.headline ??
      writeClaim(ballot.claim),
    status: statusOf(ballot),
  }));
  const result = {
    ...answerOf(readings, rounds.length),
    claims: settled.map((ballot) => votedClaim(ballot, votes)),
  };
  const unmarked = rounds.filter((round) => round.claims.length === 0);
  return {
    outcome: rounds.length < 2 ? "single" : outcomeOf(headlines, claims),
    ...result,
    finalText: summarise(result, language),
    missingClaimRounds: unmarked.map(({ roundId }) => roundId),
    decisions,
  };
}

function outcomeOf(headlines: Ballot[], claims: Ballot[]): Tally["outcome"] {
  const all = [...headlines, ...claims];
  const open = all.filter(isOpen);
  if (claims.length === 0 || !all.some(isConfirmed)) return "no-consensus";
  if (open.length === 0) return "agreed";
  if (!open.some(({ decision }) => decision)) return "merged";
  // A rejection, where each round said something of its own, shows a conflict in any wording.
  const isOverruled =
    new Set(open.map(({ seenIn }) => seenIn[0])).size > 1 &&
    open.some((one) => statusOf(one) === "rejected");
  const isConflict = headlines.length > 1 || isOverruled || [...inDispute(claims)].some(isOpen);
  return isConflict ? "arbitrated" : "merged";
}

function votedClaim(ballot: Ballot, { rounds, third, language }: Votes): VotedClaim {
  const { claim, support, decision, doubt } = ballot;
  const status = statusOf(ballot);
  const nextCheck = nextCheckOf({ claim, status, doubt }, language);
  const roundIds = (third ? [...rounds, third] : rounds).map(({ roundId }) => roundId);
  return {
    claim,
    status,
    supportCount: support.length,
    sourceRoundIds: roundIds.filter((roundId) => support.includes(roundId)),
    decisions: decision ? [decision] : [],
    ...(nextCheck && { nextCheck }),
  };
}

const ballotOf = (entry: Entry): Ballot => ({ ...entry, support: [...entry.seenIn] });

/** Enters the third round's decisions on the open ballots. */
function decide(open: Ballot[], { roundId, text }: NonNullable<Votes["third"]>): Decision[] {
  const ballots = new Map(open.map((ballot, at) => [idAt(at), ballot]));
  const asked = new Map([...ballots].map(([id, { claim }]) => [id, claim.statement]));
  const decisions = readDecisions(text, asked).filter(({ candidateId }) =>
    ballots.has(candidateId),
  );
  for (const decision of decisions) {
    const ballot = ballots.get(decision.candidateId)!;
    ballot.decision = { ...decision, roundId };
    if (decision.decision === "confirmed") ballot.support.push(roundId);
    if (decision.decision === "unknown") ballot.doubt = "undecided";
  }
  return decisions;
}

/** Adds the corrections, and doubts what a rival or the pixels speak against. */
function settle(ballots: Ballot[], { contradicted, third }: Votes): Ballot[] {
  const all = withCorrections(ballots);
  const disputed = [...inDispute(all.filter(isConfirmed))];
  // A correction cannot outweigh two rounds, but it undoes the third round's own confirmation.
  if (third && all.length > ballots.length) {
    disputed.push(...inDispute(all.filter(({ support }) => support.includes(third.roundId))));
  }
  for (const ballot of disputed.filter(isConfirmed)) ballot.doubt = "conflict";
  for (const ballot of all) {
    if (statusOf(ballot) !== "rejected" && contradicted?.(ballot.claim)) ballot.doubt = "pixels";
  }
  return all;
}

function withCorrections(ballots: Ballot[]): Ballot[] {
  if (!ballots.some(({ decision }) => decision?.correction)) return ballots;
  const known = new Map<string, Ballot[]>();
  const remember = (ballot: Ballot) =>
    known.set(indexKey(ballot), [...(known.get(indexKey(ballot)) ?? []), ballot]);
  for (const ballot of ballots) remember(ballot);
  return ballots.flatMap((ballot) => {
    const { claim, decision } = ballot;
    if (!decision?.correction) return [ballot];
    const { mediaId = claim.mediaId, statement } = decision.correction;
    const corrected = understand({
      ...decision.correction,
      statement: statement || claim.statement,
      ...(mediaId && { mediaId }),
    });
    const same = known.get(indexKey(corrected))?.find((other) => agree(other, corrected));
    if (same === ballot) ballot.doubt = "undecided";
    if (same) return [ballot];
    const correction = { ...corrected, seenIn: [decision.roundId], support: [decision.roundId] };
    remember(correction);
    return [ballot, correction];
  });
}

function statusOf({ claim, support, decision, doubt }: Ballot): Status {
  if (doubt) return "unresolved";
  if (decision && decision.decision !== "confirmed") return "rejected";
  if (support.length < 2) return "needs_arbitration";
  return claim.state === "unknown" ? "unresolved" : "confirmed";
}
