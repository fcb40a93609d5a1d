// Whether two lines are about the same thing. This decides what is listed once and what a third
// look is asked. It is loose, and so it confirms nothing.
import { isPlaced, isSeen, type Claim } from "../claim.ts";
import { statementOf, type Statement } from "../parse/statement.ts";
import type { Word } from "../parse/words.ts";
import {
  areClose,
  contentOf,
  isExcerpt,
  isMisread,
  isNearMiss,
  leftovers,
  looseKey,
  opposedIn,
  sharedSides,
} from "./differences.ts";
import { pointsInto, samePlace } from "./nearness.ts";

/**
 * `conflict`: at most one is right. `replaced`: a word or two stand for others, which may be
 * synonyms or may not. `reworded`: nothing is found that sets them against each other.
 */
export type Relation = "conflict" | "replaced" | "reworded";

/** Two statements, and what each has that the other lacks. */
interface Pair {
  statements: [Statement, Statement];
  words: [Word[], Word[]];
  extra: [Word[], Word[]];
  /** The same for the words that name the thing, and for those that are said of it. */
  naming: [Word[], Word[]];
  values: [Word[], Word[]];
  /** Both name a thing and then say something of it. */
  hasSubjects: boolean;
  isEstimate: boolean;
}

const denies = ({ isNegated, verdict }: Statement) => isNegated !== (verdict === "fail");
const count = ([a, b]: [Word[], Word[]]) => a.length + b.length;
const weight = (words: Word[]) =>
  words.reduce((sum, { kind }) => sum + (kind === "quote" ? 2 : 1), 0);

/** How two claims of one image, each from a look that lacks the other, stand to each other. */
export function relate(a: Claim, b: Claim): { relation: Relation; score: number } | undefined {
  const pair = pairOf(a, b);
  const { statements, words, extra, naming, values, hasSubjects, isEstimate } = pair;
  const bothPlaced = isPlaced(a) && isPlaced(b);
  const isSamePlace = bothPlaced && samePlace(a, b);
  const isElsewhere = bothPlaced && !isSamePlace && !pointsInto(a, b);
  const opposed = opposedIn(leftovers(...words)).filter((one) => !(isEstimate && areClose(one)));
  const [[odd], [otherOdd]] = extra;
  const isMisspelt =
    count(extra) === 2 && odd && otherOdd && !odd.kind && isNearMiss(odd.key, otherOdd.key);
  const hasMisreading = Boolean(isMisspelt) || opposed.some(isMisread);
  const unshared = weight(extra.flat()) - (hasMisreading ? 3 : Math.min(1, opposed.length));
  const nearness = isSamePlace ? 0.4 : isElsewhere ? -0.1 : 0;
  const score = 1 - unshared / Math.max(1, weight(words.flat())) + nearness;

  // Row 1 and row 2, or "Save" and "Cancel", are two things, unless they are in one place.
  const isSwapped = count(extra) === 0 && isReordered(words);
  const isOtherThing = opposedIn(naming).some(
    (one) => (hasSubjects || one[0].kind === "quote") && !isMisread(one),
  );
  if (isOtherThing && !isSamePlace && !isSwapped) return undefined;
  // A picture has many texts, so "the text reads" twice is of two, unless one is nearly the other.
  const isListing = statements.some(
    ({ link, subject }) => link?.verb === "reads" && subject.at(-1)?.key === "text",
  );
  if (isListing && !hasMisreading && !isSamePlace) return undefined;

  const isSameThing =
    isSamePlace || (hasSubjects ? naming.some(({ length }) => length === 0) : count(extra) <= 3);
  const quotesMore =
    count(extra) === 2 &&
    count(values) === 2 &&
    denies(statements[0]) === denies(statements[1]) &&
    opposed.some(([x, y]) => x.kind === "quote" && isExcerpt(x.text, y.text));
  const conflicts = isElsewhere
    ? count(extra) <= 1
    : !quotesMore && (hasMisreading || isSwapped || (isSameThing && differ(pair, opposed)));
  const isNear = score >= 0.4 || (hasSubjects && count(naming) === 0);
  if (conflicts && isNear && isSeen(a) && isSeen(b)) return { relation: "conflict", score };
  if ((score < 0.5 && !isOtherValue(pair)) || isElsewhere || (opposed.length > 0 && !isSameThing))
    return undefined;
  const isReplaced =
    values.every(({ length }) => length > 0 && length <= 2) ||
    isOtherValue(pair) ||
    opposed.length > 0 ||
    denies(statements[0]) !== denies(statements[1]);
  return { relation: isReplaced ? "replaced" : "reworded", score };
}

function pairOf(a: Claim, b: Claim): Pair {
  const statements: Pair["statements"] = [statementOf(a), statementOf(b)];
  const [first, second] = statements;
  const words: Pair["words"] = [contentOf(first), contentOf(second)];
  const extra = leftovers(...words, looseKey);
  const hasSubjects = statements.every(
    ({ link, subject: [opening] }) => link && opening && opening.kind !== "number",
  );
  return {
    statements,
    words,
    extra,
    naming: hasSubjects ? leftovers(first.subject, second.subject, looseKey) : extra,
    values: hasSubjects ? leftovers(first.value, second.value) : extra,
    hasSubjects,
    isEstimate: a.state === "image_candidate" && b.state === "image_candidate",
  };
}

/** The values of each kind in their order: "red button, blue text" is not "blue button, red text". */
function isReordered(lists: Pair["words"]): boolean {
  // A value is of one kind in both, although only one may quote it.
  const values = lists.flat().filter(({ kind }) => kind);
  const kinds = new Map(values.map((word) => [looseKey(word), word.kind!]));
  const byKind = (a: string, b: string) => kinds.get(a)!.localeCompare(kinds.get(b)!);
  const [a, b] = lists.map((words) => words.map(looseKey).filter((key) => kinds.has(key)));
  return a!.sort(byKind).join("\n") !== b!.sort(byKind).join("\n");
}

/** One thing "is" two values that have no word in common, and are not known to be of two kinds. */
function isOtherValue({ statements, naming, values, hasSubjects }: Pair): boolean {
  const isAllNew = statements.every(
    ({ value, link }, side) =>
      /^(?:is|是|为)$/.test(link?.verb ?? "") &&
      value.length > 0 &&
      values[side]!.length === value.length,
  );
  return hasSubjects && count(naming) === 0 && isAllNew && !values.flat().some(({ kind }) => kind);
}

/** Whether they say different things of one thing. */
function differ(pair: Pair, opposed: [Word, Word][]) {
  const { statements, words, extra, values, hasSubjects, isEstimate } = pair;
  const [first, second] = statements;
  // Chinese shortens a word to its first character, as 关闭 to 关.
  const [short, long] = values.flat().sort((a, b) => a.text.length - b.text.length);
  const isShortened =
    /^\p{sc=Han}$/u.test(short?.text ?? "") && values.every(({ length }) => length === 1);
  if (isShortened && count(extra) === 2 && denies(first) === denies(second))
    return !long!.text.includes(short!.text);
  if (isOtherValue(pair) && values.every(({ length }) => length <= 3)) return true;
  if (first.verdict && second.verdict && first.verdict !== second.verdict) return true;
  if (denies(first) !== denies(second) && count(extra) <= 1) return true;
  const isRival = (one: [Word, Word]) =>
    one[0].kind !== "number" || count(extra) <= 3 || sharedSides(one, ...words) > 0;
  if (opposed.some(isRival)) return true;

  const isShortValue = hasSubjects && first.value.length <= 2 && second.value.length <= 2;
  const [one, other] = values.map((list) => (list.length === 1 ? list[0] : undefined));
  if (one && other && one.kind === other.kind && !(isEstimate && one.kind)) {
    return isShortValue || isNearMiss(one.text, other.text);
  }
  // "Admin" and "admin".
  return (
    isShortValue &&
    count(extra) === 0 &&
    !first.value[0]?.kind &&
    first.value[0]?.text !== second.value[0]?.text
  );
}
