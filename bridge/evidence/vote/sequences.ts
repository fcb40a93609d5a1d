import { diffArrays } from "diff";
import { distance } from "fastest-levenshtein";
import { isSeen, type Claim } from "../claim.ts";
import { ballotOf, file, link, second, type Ballot, type Look } from "./ballot.ts";

/** Past this many differences two copies have no order in common, and aligning them takes long. */
const mostEdits = 400;
/** How far down the other look's unmatched lines a line's counterpart is sought. */
const reach = 6;

/** The width of a gap between two words is not text, unless it is inside a string. */
const even = (text: string) => (/["'`]/.test(text) ? text : text.replace(/(?<=\S) {2,}/g, " "));
const textOf = ({ claim }: Ballot<Claim>) => claim.copy!.map(even).join("\t");
const unspaced = (ballot: Ballot<Claim>) => textOf(ballot).replace(/"? \/ "?| /g, "");
const keyOf = (ballot: Ballot<Claim>) =>
  JSON.stringify([ballot.claim.section, ballot.claim.context, ballot.claim.copy!.map(even)]);

/** The lines or rows that one or two looks copied, aligned as sequences, image by image. */
export function alignCopies<Said extends Claim>(looks: Look<Said>[]): Ballot<Said>[] {
  const images = new Map<string | undefined, Ballot<Said>[]>();
  for (const { claims, roundId } of looks) {
    for (const claim of claims)
      if (claim.copy) file(images, claim.mediaId, ballotOf(claim, roundId));
  }
  const groups = [...images.values()].flatMap((ballots) => {
    const isFirst = ({ seenIn }: Ballot<Said>) => seenIn[0] === looks[0]!.roundId;
    return align(
      ballots.filter(isFirst),
      ballots.filter((ballot) => !isFirst(ballot)),
    );
  });
  return groups.flatMap((group, position) =>
    group.map((ballot) => Object.assign(ballot, { position })),
  );
}

/** Each group is one line: a ballot, or two rival readings. */
function align<Said extends Claim>(a: Ballot<Said>[], b: Ballot<Said>[]): Ballot<Said>[][] {
  // Under columns that changed places, the same cells say something else.
  const [top, otherTop] = [a, b].map((rows) => rows[0]?.claim.copy ?? []);
  if (
    String(top) !== String(otherTop) &&
    String(top!.toSorted()) === String(otherTop!.toSorted())
  ) {
    link(a[0]!, b[0]!, "conflict");
    return [
      [a[0]!, b[0]!],
      ...align(a.slice(1), []),
      ...align(
        [],
        b.slice(1).filter((row) => !a.some((other) => keyOf(other) === keyOf(row))),
      ),
    ];
  }
  // Of two lines that changed places a diff keeps one. Run the other way, it keeps the other.
  const backward = new Map(common(b, a).map(([inB, inA]) => [inA, inB]));
  const forward = common(a, b);
  // Of a line that recurs, the two runs may keep different copies, but must keep as many.
  const surplus = new Map<string, number>();
  for (const [inA] of forward) surplus.set(keyOf(inA), (surplus.get(keyOf(inA)) ?? 0) + 1);
  for (const [inA] of backward) surplus.set(keyOf(inA), (surplus.get(keyOf(inA)) ?? 0) - 1);
  const anchors = new Map(
    forward.filter(([inA]) => backward.has(inA) || surplus.get(keyOf(inA))! <= 0),
  );
  const anchored = new Set(anchors.values());

  const elsewhere = new Map<string, Ballot<Said>[]>();
  for (const ballot of b.filter((one) => !anchored.has(one)))
    file(elsewhere, keyOf(ballot), ballot);
  const twins = new Set<Ballot<Said>>();
  for (const ballot of a.filter((one) => !anchors.has(one))) {
    const twin = elsewhere.get(keyOf(ballot))?.pop();
    if (twin) twins.add(twin);
    ballot.isMoved = Boolean(twin);
  }

  const groups: Ballot<Said>[][] = [];
  let [from, next] = [0, 0];
  for (let at = 0; at <= a.length; at++) {
    const twin = a[at] && anchors.get(a[at]!);
    if (at < a.length && !twin) continue;
    const until = twin ? b.indexOf(twin, next) : b.length;
    const others = b.slice(next, until).filter((one) => !twins.has(one));
    for (const group of between(a.slice(from, at), others)) groups.push(group);
    if (twin) groups.push([agreed(a[at]!, twin)]);
    [from, next] = [at + 1, until + 1];
  }
  return groups;
}

/** Of two ways to space a line, both looks say the narrower. */
function agreed<Said extends Claim>(a: Ballot<Said>, b: Ballot<Said>): Ballot<Said> {
  second(a, b);
  if (b.claim.statement.length < a.claim.statement.length) a.claim = b.claim;
  return a;
}

/** The longest run of lines that both have in the same order. */
function common<Item extends Ballot<Claim>>(a: Item[], b: Item[]): [Item, Item][] {
  const shared = (list: Item[], other: Item[]) => {
    const keys = new Set(other.map(keyOf));
    return list.filter((one) => keys.has(keyOf(one)));
  };
  const [x, y] = [shared(a, b), shared(b, a)];
  const pairs: [Item, Item][] = [];
  let [i, j] = [0, 0];
  for (const change of diffArrays(x.map(keyOf), y.map(keyOf), { maxEditLength: mostEdits }) ?? []) {
    if (change.removed) i += change.count;
    else if (change.added) j += change.count;
    else for (let left = change.count; left > 0; left--) pairs.push([x[i++]!, y[j++]!]);
  }
  return pairs;
}

/** What lies between two lines that both looks have. */
function between<Said extends Claim>(a: Ballot<Said>[], b: Ballot<Said>[]): Ballot<Said>[][] {
  const groups: Ballot<Said>[][] = [];
  let next = 0;
  for (let at = 0; at < a.length; at++) {
    const ballot = a[at]!;
    const near = ballot.isMoved ? [] : b.slice(next, next + reach);
    const joinsOthers = near.map((_, skip) => partsOf(ballot, b, next + skip));
    const isJoined = near.map((other) => partsOf(other, a, at));
    let skip = near.findIndex((_, index) => joinsOthers[index] || isJoined[index]);
    if (skip < 0)
      skip =
        a.length === b.length && near[0] && next === at
          ? 0
          : near.findIndex((other) => isAlike(ballot, other));
    for (const other of near.slice(0, Math.max(0, skip))) groups.push([other]);
    const other = near[skip];
    const parts = joinsOthers[skip] ?? isJoined[skip];
    if (!other) groups.push([ballot]);
    else if (parts) {
      for (const part of parts) second(part, joinsOthers[skip] ? ballot : other);
      groups.push(...parts.map((part) => [part]));
    } else {
      const isSpacing = unspaced(ballot) === unspaced(other);
      const isLegible = isSeen(ballot.claim) && isSeen(other.claim);
      link(ballot, other, isSpacing || !isLegible ? "replaced" : "conflict");
      groups.push([ballot, other]);
    }
    if (other) next += skip + (joinsOthers[skip]?.length ?? 1);
    if (parts && !joinsOthers[skip]) at += parts.length - 1;
  }
  return [...groups, ...b.slice(next).map((other) => [other])];
}

/** In code, where a line ends is part of what it says. */
const isLabel = (text: string) => /[\p{L}\p{N}]/u.test(text) && !/[/\\=;{}<>]|(?:^| )-/.test(text);

/** The lines from `from` on that make up `whole`, where one look ran side-by-side labels together. */
function partsOf<Item extends Ballot<Claim>>(whole: Item, lines: Item[], from: number) {
  if (whole.claim.copy!.length > 1) return undefined;
  const wanted = textOf(whole);
  let joined = "";
  for (let at = from; lines[at] && !lines[at]!.isMoved && isLabel(textOf(lines[at]!)); at++) {
    joined += `${at > from ? " " : ""}${textOf(lines[at]!)}`;
    if (joined === wanted && at > from) return lines.slice(from, at + 1);
    if (!wanted.startsWith(joined)) break;
  }
  return undefined;
}

function isAlike(a: Ballot<Claim>, b: Ballot<Claim>): boolean {
  const [x, y] = [textOf(a).slice(0, 500), textOf(b).slice(0, 500)];
  return distance(x, y) <= Math.max(x.length, y.length) / 2;
}
