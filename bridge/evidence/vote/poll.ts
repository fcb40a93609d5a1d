import { isSeen, type Claim } from "../claim.ts";
import { pairAnswers } from "./answers.ts";
import { stateOf, type Ballot, type Look } from "./ballot.ts";
import { disputesAmong, mayAllHold } from "./disputes.ts";
import { pairClaims } from "./pairing.ts";
import { alignCopies } from "./sequences.ts";

/** What one or two looks say, side by side. */
export interface Poll<Said extends Claim> {
  looks: Look<Said>[];
  /** None, one, or two that differ. */
  answers: Ballot<Said>[];
  claims: Ballot<Said>[];
}

/** Something for the third look to decide. */
export interface Candidate<Said extends Claim = Claim> {
  id: string;
  ballot: Ballot<Said>;
  isAnswer: boolean;
}

export function pollOf<Said extends Claim>(looks: Look<Said>[]): Poll<Said> {
  return {
    looks,
    answers: pairAnswers(looks),
    claims: [...alignCopies(looks), ...pairClaims(looks)],
  };
}

/**
 * What to ask a third look: both readings of each conflict or, with `isThorough`, all that is open.
 * `isSettled` leaves out what a cheaper witness has decided.
 */
export function candidatesOf<Said extends Claim>(
  { looks, answers, claims }: Poll<Said>,
  isThorough: boolean,
  isSettled: (ballot: Ballot<Said>) => boolean = () => false,
): Candidate<Said>[] {
  if (looks.length < 2 || claims.length === 0) return [];
  const isAlone = ({ seenIn, isMoved }: Ballot<Said>) => seenIn.length < 2 && !isMoved;
  const disputed = new Set(
    disputesAmong(claims).flatMap((group) => (mayAllHold(group, answers) ? [] : group)),
  );
  const inConflict = (ballot: Ballot<Said>) =>
    isAlone(ballot) &&
    isSeen(ballot.claim) &&
    (ballot.partner?.relation === "conflict" || disputed.has(ballot));
  const isOpen = (ballot: Ballot<Said>) => isAlone(ballot) || stateOf(ballot) === "unknown";
  const all = [...answers, ...claims].filter((ballot) => !isSettled(ballot));
  const conflicts = all
    .filter(inConflict)
    .flatMap((ballot) =>
      ballot.partner?.relation === "conflict" ? [ballot, ballot.partner.ballot] : [ballot],
    );
  // Conflicts first, since a prompt may not have room for all.
  return [...new Set([...conflicts, ...(isThorough ? all.filter(isOpen) : [])])].map(
    (ballot, at) => ({
      id: `C${at + 1}`,
      ballot,
      isAnswer: answers.includes(ballot),
    }),
  );
}
