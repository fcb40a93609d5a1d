import { isPlaced, type Claim } from "../claim.ts";
import { statementOf } from "../parse/statement.ts";
import { ballotOf, file, link, second, type Ballot, type Look } from "./ballot.ts";
import { contentOf, looseKey } from "./differences.ts";
import { relate } from "./likeness.ts";
import { cellOf, cellsAround, samePlace, shift } from "./nearness.ts";
import { partsOf } from "./parts.ts";
import { keyOf } from "./sameness.ts";

/** The claims of one or two looks, each statement once, in the first look's order. */
export function pairClaims<Said extends Claim>([a, b]: Look<Said>[]): Ballot<Said>[] {
  const [first, later] = [a, b].map((look) => (look ? ballotsOf(look) : [])) as [
    Ballot<Said>[],
    Ballot<Said>[],
  ];
  const finders = [finderIn(first), finderIn(later)] as const;
  const own = later.filter((ballot) => {
    const same = finders[0](keyOf(ballot.claim), ballot.claim);
    if (same) second(same, ballot);
    return !same;
  });

  // Where one look says all that the other does and more, both say the shorter.
  const longer = new Set<Ballot<Said>>();
  for (const [side, ballots] of [own, first].entries()) {
    for (const ballot of ballots.filter(isAlone)) {
      for (const key of b ? keysWithin(ballot.claim) : []) {
        const find = finders[side]!;
        const shorter = find(key, ballot.claim) ?? find(key, { boxes: [], points: [] });
        if (!shorter) continue;
        second(shorter, ballot);
        longer.add(ballot);
        break;
      }
    }
  }
  const isOpen = (ballot: Ballot<Said>) => isAlone(ballot) && !longer.has(ballot);
  linkAlike(first.filter(isOpen), own.filter(isOpen));
  const known = new Set([...first, ...own].map(({ claim }) => keyOf(claim)));
  return [...first.flatMap((ballot) => [...commonPart(ballot, known), ballot]), ...own];
}

function keysWithin(claim: Claim): string[] {
  const parts = partsOf(claim).map((part) => keyOf(claim, part));
  return isPlaced(claim) ? [...parts, keyOf(claim)] : parts;
}

/** Of two lines that each add something of their own, the most that both say. */
function commonPart<Said extends Claim>(ballot: Ballot<Said>, known: Set<string>): Ballot<Said>[] {
  const { claim, partner } = ballot;
  const other = partner?.ballot;
  if (!other || partner.relation === "conflict" || !samePlace(claim, other.claim)) return [];
  const theirs = new Set(partsOf(other.claim).map((part) => keyOf(other.claim, part)));
  const [part] = partsOf(claim)
    .filter((one) => theirs.has(keyOf(claim, one)) && !known.has(keyOf(claim, one)))
    .sort((x, y) => y.text.length - x.text.length);
  if (!part) return [];
  known.add(keyOf(claim, part));
  const statement = part.verdict ? `${part.text} => ${part.verdict}` : part.text;
  const shared = { ...claim, statement };
  return [
    {
      claim: shared,
      sayings: [shared, claim, other.claim],
      seenIn: [...ballot.seenIn, ...other.seenIn],
    },
  ];
}

const isAlone = ({ seenIn }: Ballot<Claim>) => seenIn.length < 2;

/** A look that repeats itself has one vote. */
function ballotsOf<Said extends Claim>({ claims, roundId }: Look<Said>): Ballot<Said>[] {
  const ballots = new Map<string, Ballot<Said>>();
  for (const claim of claims.filter(({ copy }) => !copy)) {
    const key = JSON.stringify([keyOf(claim), claim.boxes, claim.points]);
    const earlier = ballots.get(key);
    if (earlier) earlier.sayings.push(claim);
    else ballots.set(key, ballotOf(claim, roundId));
  }
  return [...ballots.values()];
}

type Place = Pick<Claim, "boxes" | "points">;

/** Finds the ballot with a key that no other look has seconded, and that is nearest to a place. */
function finderIn<Said extends Claim>(ballots: Ballot<Said>[]) {
  const index = new Map<string, Ballot<Said>[]>();
  for (const ballot of ballots) file(index, keyOf(ballot.claim) + cellOf(ballot.claim), ballot);
  return (key: string, place: Place) => {
    const near = cellsAround(place).flatMap((cell) => {
      const list = index.get(key + cell) ?? [];
      while (list[0] && !isAlone(list[0])) list.shift();
      return list.slice(0, 4 * mostTried);
    });
    return near
      .filter((ballot) => isAlone(ballot) && samePlace(ballot.claim, place))
      .sort((x, y) => shift(x.claim, place) - shift(y.claim, place))[0];
  };
}

/** Each claim is set against this many of the other look's, so that the time stays linear. */
const mostTried = 12;

/** Links the claims that are about the same thing, the most alike first. */
function linkAlike<Said extends Claim>(first: Ballot<Said>[], later: Ballot<Said>[]): void {
  const featuresOf = ({ claim }: Ballot<Said>) =>
    [
      "",
      ...(isPlaced(claim) ? [cellOf(claim)] : []),
      ...new Set(contentOf(statementOf(claim)).map(looseKey)),
    ].map((feature) => `${claim.mediaId} ${feature}`);
  const index = new Map<string, Ballot<Said>[]>();
  for (const ballot of later)
    for (const feature of featuresOf(ballot)) file(index, feature, ballot);

  const pairs = first.flatMap((ballot, at) => {
    const tried = new Set<Ballot<Said>>();
    const lists = featuresOf(ballot).map((feature) => index.get(feature) ?? []);
    // The rarest words first. Of a common word's claims, those about as far down the list.
    for (const list of lists.sort((x, y) => x.length - y.length)) {
      const room = mostTried - tried.size;
      if (room <= 0) break;
      const middle = Math.round((at * list.length) / first.length - room / 2);
      const from = Math.max(0, Math.min(middle, list.length - room));
      for (const other of list.slice(from, from + room)) tried.add(other);
    }
    return [...tried].flatMap((other) => {
      const found = relate(ballot.claim, other.claim);
      return found ? [{ ballot, other, ...found }] : [];
    });
  });
  for (const { ballot, other, relation } of pairs.sort((x, y) => y.score - x.score)) {
    if (!ballot.partner && !other.partner) link(ballot, other, relation);
  }
}
