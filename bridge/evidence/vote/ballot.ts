import { evidenceStates, type EvidenceState } from "../../../shared/evidence.ts";
import type { Claim } from "../claim.ts";
import type { Reading } from "../parse/reply.ts";
import type { Relation } from "./likeness.ts";

/** One look, as the vote takes it. */
export interface Look<Said extends Claim> extends Reading<Said> {
  roundId: string;
}

/** One statement, with all that the looks said for it and against it. */
export interface Ballot<Said extends Claim> {
  claim: Said;
  /** The claim, and the other look's that says the same. */
  sayings: Said[];
  seenIn: string[];
  /** The other look's different line about the same thing. */
  partner?: { ballot: Ballot<Said>; relation: Relation };
  /** Of a copied line or row: its place in the whole. Rival readings share one. */
  position?: number;
  /** The other look has this line too, but elsewhere. */
  isMoved?: boolean;
}

export function ballotOf<Said extends Claim>(claim: Said, roundId: string): Ballot<Said> {
  return { claim, sayings: [claim], seenIn: [roundId] };
}

export function second<Said extends Claim>(ballot: Ballot<Said>, other: Ballot<Said>): void {
  ballot.sayings.push(other.claim);
  ballot.seenIn = [...new Set([...ballot.seenIn, ...other.seenIn])];
}

export function link<Said extends Claim>(a: Ballot<Said>, b: Ballot<Said>, relation: Relation) {
  a.partner = { ballot: b, relation };
  b.partner = { ballot: a, relation };
}

/** The more doubtful of the looks' marks. */
export function stateOf({ sayings }: Ballot<Claim>): EvidenceState {
  return evidenceStates.findLast((state) => sayings.some((claim) => claim.state === state))!;
}

/** Adds to the list under `key`. */
export function file<Key, Item>(index: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = index.get(key);
  if (list) list.push(item);
  else index.set(key, [item]);
}
