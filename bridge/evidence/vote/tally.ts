import type { EvidenceState, Status } from "../../../shared/evidence.ts";
import type { Claim } from "../claim.ts";
import { statementOf } from "../parse/statement.ts";
import { ballotOf, file, stateOf, type Ballot } from "./ballot.ts";
import { disputesAmong, mayAllHold } from "./disputes.ts";
import { objectionTo } from "./grounds.ts";
import { relate } from "./likeness.ts";
import { roughlySamePlace } from "./nearness.ts";
import type { Poll } from "./poll.ts";
import { keyOf } from "./sameness.ts";
import { restates, type Ruling } from "./third-look.ts";

/** Why a claim is not confirmed, where that is more than a lack of witnesses. */
export type Doubt = "conflict" | "contradicted" | "undecided" | "order";

export interface Vote<Said extends Claim = Claim> {
  claim: Said;
  state: EvidenceState;
  status: Status;
  /** The rounds that say it, and `localReading`. */
  witnesses: string[];
  doubt?: Doubt;
  ruling?: Ruling<Said>;
  /** The other look's line about the same thing, which is not listed on its own. */
  otherWording?: Said;
  /** Of a copied line or row. */
  position?: number;
}

export const localReading = "local_reading";

export interface Tally<Said extends Claim = Claim> {
  outcome: "single" | "agreed" | "merged" | "arbitrated" | "no-consensus";
  answers: Vote<Said>[];
  claims: Vote<Said>[];
  rulings: Ruling<Said>[];
}

/** The witnesses other than the first two looks. */
export interface Witnesses<Said extends Claim> {
  objective: string;
  /** Of the third look. */
  rulings?: Map<Ballot<Said>, Ruling<Said>>;
  /** Whether the pixels, or the text read from them, speak against a claim. */
  contradicts?: (claim: Said) => boolean;
  /** Whether the image leaves no ground to believe a claim, although nothing speaks against it. */
  withholds?: (claim: Said) => boolean;
  /** Whether local reading has this very line or row. */
  reads?: (claim: Said) => boolean;
}

export function tally<Said extends Claim>(
  poll: Poll<Said>,
  witnesses: Witnesses<Said>,
): Tally<Said> {
  const {
    objective,
    rulings = new Map<Ballot<Said>, Ruling<Said>>(),
    contradicts = () => false,
    reads = () => false,
    withholds = () => false,
  } = witnesses;
  const hedged = new Set(
    poll.looks.filter(({ isHedged }) => isHedged).map(({ roundId }) => roundId),
  );
  const corrects = new Map<Ballot<Said>, Ballot<Said>>();
  const withCorrections = (ballots: Ballot<Said>[], isAnswer: boolean) =>
    ballots.flatMap((ballot) => {
      const { corrected, roundId } = rulings.get(ballot) ?? {};
      const partner = ballot.partner?.ballot;
      const isKnown = (other?: Ballot<Said>) =>
        corrected && other && restates(corrected, { ballot: other, isAnswer });
      if (!corrected || isKnown(partner) || isKnown(partner && corrects.get(partner)))
        return [ballot];
      corrects.set(ballot, { ...ballotOf(corrected, roundId!), position: ballot.position });
      return [ballot, corrects.get(ballot)!];
    });
  const [answers, claims] = [
    withCorrections(poll.answers, true),
    withCorrections(poll.claims, false),
  ];

  const decisionOn = (ballot: Ballot<Said>) => rulings.get(ballot)?.decision;
  const isContradicted = ({ sayings }: Ballot<Said>) =>
    sayings.some((claim) => claim.fault || contradicts(claim));
  const isRead = (ballot: Ballot<Said>) => settlesByReading(ballot, reads, contradicts);
  const isOverruled = (ballot: Ballot<Said>) =>
    decisionOn(ballot) === "rejected" ||
    decisionOn(ballot) === "corrected" ||
    Boolean(ballot.partner && isRead(ballot.partner.ballot));
  const witnessesOf = (ballot: Ballot<Said>) => [
    ...ballot.seenIn,
    ...(decisionOn(ballot) === "confirmed" ? [rulings.get(ballot)!.roundId] : []),
    ...(isRead(ballot) ? [localReading] : []),
  ];

  // Of rivals, one stands only if the others have fallen, or the third look sided with it alone.
  const disputed = new Set<Ballot<Said>>();
  const corrections = new Set(corrects.values());
  const isBacked = (ballot: Ballot<Said>) => decisionOn(ballot) === "confirmed";
  const rivalries = [...answers, ...claims].flatMap((ballot) => {
    const { ballot: other, relation } = ballot.partner ?? {};
    const areRivals =
      relation === "conflict" || (relation === "replaced" && isBacked(ballot) && isBacked(other!));
    // A correction undoes the third look's own confirmation of something else.
    const undoing = (isBacked(ballot) ? [...corrections].slice(0, 50) : []).filter(({ claim }) =>
      answers.includes(ballot)
        ? corrects.get(other!)?.claim === claim && !claim.statement.includes(ballot.claim.statement)
        : claim.mediaId === ballot.claim.mediaId &&
          relate(ballot.claim, claim)?.relation === "conflict",
    );
    return [...(areRivals ? [[ballot, other!]] : []), ...undoing.map((one) => [ballot, one])];
  });
  const disputes = disputesAmong(claims);
  const open = new Set(disputes.filter((group) => mayAllHold(group, poll.answers)));
  const unsure = new Set([...open].flat());
  for (const rivals of [...rivalries, ...disputes.filter((group) => !open.has(group))]) {
    const standing = rivals.filter((one) => !isOverruled(one) && !isContradicted(one));
    const strong = standing.filter((one) => witnessesOf(one).length > 1 || corrections.has(one));
    const winner = strong.length === 1 && isBacked(strong[0]!) ? strong[0] : undefined;
    if (standing.length > 1) for (const one of standing) if (one !== winner) disputed.add(one);
  }

  function voteOn(ballot: Ballot<Said>): Vote<Said> {
    const { claim, position, seenIn, isMoved } = ballot;
    const [state, witnesses] = [stateOf(ballot), witnessesOf(ballot)];
    const vote = { claim, state, witnesses, position, ruling: rulings.get(ballot) };
    const doubted = (doubt: Doubt): Vote<Said> => ({ ...vote, status: "unresolved", doubt });
    if (isOverruled(ballot))
      return seenIn.length > 1 ? doubted("conflict") : { ...vote, status: "rejected" };
    if (isContradicted(ballot)) return doubted("contradicted");
    if (disputed.has(ballot)) return doubted("conflict");
    if (decisionOn(ballot) === "unknown") return doubted("undecided");
    if (witnesses.length < 2)
      return { ...vote, status: "needs_arbitration", ...(isMoved && { doubt: "order" }) };
    const isGuess = !claim.copy && !answers.includes(ballot) && statementOf(claim).isHedged;
    if (isGuess || unsure.has(ballot) || withholds(claim))
      return { ...vote, status: "needs_arbitration", doubt: "undecided" };
    const isSound = witnesses.filter((witness) => !hedged.has(witness)).length > 1;
    const isSeen = state === "visible_fact" || state === "image_candidate";
    return isSound && isSeen ? { ...vote, status: "confirmed" } : doubted("undecided");
  }
  const votes = new Map([...answers, ...claims].map((ballot) => [ballot, voteOn(ballot)]));

  // Two rough placings of one thing leave the answer unconfirmed, and do not speak against it.
  const isRough = ({ claim, partner }: Ballot<Said>) =>
    partner?.relation === "conflict" &&
    keyOf(claim) === keyOf(partner.ballot.claim) &&
    roughlySamePlace(claim, partner.ballot.claim);
  const byLook = new Map<string, Ballot<Said>[]>();
  for (const ballot of claims) for (const roundId of ballot.seenIn) file(byLook, roundId, ballot);
  for (const ballot of answers) {
    const vote = votes.get(ballot)!;
    const own = [...new Set(ballot.seenIn.flatMap((roundId) => byLook.get(roundId) ?? []))];
    const grounds = own.map((one) => {
      const { claim, state, status, doubt } = votes.get(one)!;
      const isDisputed = doubt === "conflict" && !isRough(one);
      return {
        claim: state === claim.state ? claim : { ...claim, state },
        isConfirmed: status === "confirmed",
        hasFallen: status === "rejected" || isDisputed || doubt === "contradicted",
      };
    });
    const isShaken = grounds.some(({ claim }) => contradicts(claim));
    if (vote.status !== "confirmed" && !(vote.status === "needs_arbitration" && isShaken)) continue;
    const objection = objectionTo(ballot.claim, grounds, objective);
    if (objection === "against") Object.assign(vote, { status: "unresolved", doubt: "conflict" });
    else if (objection || own.some(isRough) || grounds.every(({ claim }) => withholds(claim)))
      vote.status = "needs_arbitration";
  }

  const all = [...votes.values()];
  return {
    outcome: outcomeOf(poll, all, rivalries.length > 0 || disputed.size > 0),
    answers: answers.map((ballot) => votes.get(ballot)!),
    claims: listedOnce(claims, votes),
    rulings: [...rulings.values()],
  };
}

/** Local reading is the second witness of a copied line, unless the other look's reading may be right too. */
export function settlesByReading<Said extends Claim>(
  { claim, partner, isMoved }: Ballot<Said>,
  reads: (claim: Said) => boolean,
  contradicts: (claim: Said) => boolean,
): boolean {
  const rival = partner?.ballot.claim;
  return Boolean(claim.copy) && !isMoved && reads(claim) && (!rival || contradicts(rival));
}

function outcomeOf(
  { looks, claims }: Poll<Claim>,
  votes: Vote[],
  hasRivals: boolean,
): Tally["outcome"] {
  if (looks.length < 2) return "single";
  if (claims.length === 0 || !votes.some(({ status }) => status === "confirmed"))
    return "no-consensus";
  if (votes.every(({ status, ruling }) => status === "confirmed" && !ruling)) return "agreed";
  const isDecided = votes.some(({ ruling }) => ruling);
  return isDecided && (hasRivals || votes.some(({ status }) => status === "rejected"))
    ? "arbitrated"
    : "merged";
}

/** Two wordings of one thing that nothing has checked are one line. */
function listedOnce<Said extends Claim>(
  ballots: Ballot<Said>[],
  votes: Map<Ballot<Said>, Vote<Said>>,
) {
  const folded = new Set<Ballot<Said>>();
  return ballots.flatMap((ballot): Vote<Said>[] => {
    if (folded.has(ballot)) return [];
    const [vote, other] = [votes.get(ballot)!, ballot.partner?.ballot];
    const isUnchecked = (one: Ballot<Said>) => votes.get(one)!.status === "needs_arbitration";
    if (!other || ballot.claim.copy || !isUnchecked(ballot) || !isUnchecked(other)) return [vote];
    folded.add(other);
    return [{ ...vote, otherWording: other.claim }];
  });
}
