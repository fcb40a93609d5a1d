import { isPlaced, type Claim } from "../claim.ts";
import { statementOf, type Statement } from "../parse/statement.ts";
import type { Word } from "../parse/words.ts";
import { ballotOf, link, second, type Ballot, type Look } from "./ballot.ts";
import {
  contentOf,
  isMisread,
  leftovers,
  looseKey,
  opposedIn,
  sharedSides,
  unquoted,
} from "./differences.ts";
import type { Relation } from "./likeness.ts";
import { samePlace } from "./nearness.ts";
import { answerKeyOf, isLabelOf } from "./sameness.ts";

/** None, one, or two that differ. */
export function pairAnswers<Said extends Claim>(looks: Look<Said>[]): Ballot<Said>[] {
  const ballots = looks.flatMap(({ answer, roundId }) =>
    answer ? [ballotOf(answer, roundId)] : [],
  );
  const [a, b] = ballots;
  if (!a || !b) return ballots;
  const [x, y] = [a.claim, b.claim];
  const isSame = answerKeyOf(x) === answerKeyOf(y) || isLabelOf(x, y) || isLabelOf(y, x);
  if (isSame && x.mediaId === y.mediaId && samePlace(x, y)) {
    second(a, b);
    // What only the longer has, such as a full stop, is one look's.
    return [{ ...a, claim: y.statement.length < x.statement.length ? y : x }];
  }
  const areValues = looks.every(
    ({ answerKind, claims }) =>
      answerKind === "value" || (answerKind === "prose" && !claims[0]?.copy),
  );
  // A paragraph that one look adds below the same value is no other value.
  const isAddedTo = (short: Claim, long: Claim) =>
    long.statement.startsWith(`${short.statement}\n\n`);
  link(a, b, isAddedTo(x, y) || isAddedTo(y, x) ? "reworded" : relateAnswers(x, y, areValues));
  return ballots;
}

const saysYes = ({ words: [opening] }: Statement) => opening?.key === "true";

/** Two answers are about the same thing by definition. Summaries may say it in any words. */
function relateAnswers(a: Claim, b: Claim, areValues: boolean): Relation {
  const [first, later] = [statementOf(a), statementOf(b)];
  const [quotedA, quotedB] = [contentOf(first), contentOf(later)];
  if (isPlaced(a) && isPlaced(b) && !samePlace(a, b)) return "conflict";
  const ofFlags = relateFlags(a.statement, b.statement);
  if (ofFlags) return ofFlags;
  if (opposedIn(leftovers(quotedA, quotedB)).some(isMisread)) return "conflict";

  // A currency sign that only one look writes makes no other amount.
  const marks = [a, b].every(({ statement }) => /\p{Sc}/u.test(statement)) ? /^$/ : /^\p{Sc}/u;
  const amounts = (words: Word[]) =>
    unquoted(words).map((word) => ({ ...word, key: word.key.replace(marks, "") }));
  const [wordsA, wordsB] = [amounts(quotedA), amounts(quotedB)];
  const extra = leftovers(wordsA, wordsB, looseKey).map(({ length }) => length);
  const [fewest, most] = [Math.min(...extra), Math.max(...extra)];
  const isShort = areValues && Math.max(wordsA.length, wordsB.length) <= 4;
  // In a sentence, two values are rivals only if they stand in the same spot.
  const isOpposed = opposedIn(leftovers(wordsA, wordsB)).some((pair) => {
    if (/^[→>/·]$/.test(pair[0].text)) return false;
    const sides = sharedSides(pair, wordsA, wordsB);
    return isShort || sides > (areValues || most <= 2 ? 0 : pair[0].kind === "number" ? 1 : 2);
  });
  const isDenied =
    first.isNegated !== later.isNegated && (most <= 1 || saysYes(first) || saysYes(later));
  if (isOpposed || isDenied || first.verdict !== later.verdict) return "conflict";
  if (!areValues) return fewest > 0 && most <= 2 ? "replaced" : "reworded";

  const items = ({ plain }: Statement) => plain.split(/[,，、\n]| and |和/).length;
  // Whole sentences are a quotation, which one look may begin earlier or end later.
  const isText =
    !(a.statement + b.statement).includes("\n") &&
    (wordsA.length > 8 * items(first) || wordsB.length > 8 * items(later));
  const areLists =
    wordsA.length * wordsB.length > 0 &&
    !isText &&
    !saysYes(first) &&
    items(first) !== items(later);
  // "503, Service Unavailable" says more of one item, and is no list of two.
  const isOfOneKind = leftovers(wordsA, wordsB, looseKey)
    .flat()
    .some(
      ({ kind }) =>
        wordsA.some((one) => one.kind === kind) && wordsB.some((one) => one.kind === kind),
    );
  const isLongerList = fewest === 0 && most > 0 && areLists && isOfOneKind;
  const isShortFor = a.statement.includes(b.statement) || b.statement.includes(a.statement);
  const isOtherWord =
    fewest > 0 &&
    !(isShortFor && /\p{sc=Han}/u.test(a.statement)) &&
    (isShort || most === 1 || (most <= 2 && a.statement.includes("\n")));
  return isLongerList || isOtherWord || isRearranged(first, later) ? "conflict" : "reworded";
}

/** JSON with `true` and `false`, and the same with words for them: one word throughout for each, or not. */
function relateFlags(a: string, b: string): Relation | undefined {
  const pattern = (json: string, value: RegExp) => {
    const values = [...new Set(json.match(value))];
    return json.replace(value, (one) => `#${values.indexOf(one)}`);
  };
  const [flags, words] = (/": ?(?:true|false)/.test(a) ? [a, b] : [b, a]).map((json) =>
    json.replace(/\s/g, ""),
  );
  const [x, y] = [pattern(flags!, /(?<=":)(?:true|false)/g), pattern(words!, /(?<=":)"\p{L}+"/gu)];
  if (!x.includes('":#0') || x.replace(/#\d+/g, "") !== y.replace(/#\d+/g, "")) return undefined;
  return x === y ? "replaced" : "conflict";
}

/** With the same words, what differs is order, case, a mark or the depth of a line. */
function isRearranged(a: Statement, b: Statement): boolean {
  const bag = ({ words }: Statement) =>
    unquoted(words)
      .map(({ text }) => text.toLowerCase())
      .sort()
      .join();
  const skeleton = ({ text, words }: Statement) => {
    const even = text.replace(
      /["“”]|[.。]$|(?<=\S)(?:[ ,，、;；：（）]|: | [-–—] | \(|\)(?= |,|$))+/g,
      "",
    );
    return words.length === 1 &&
      words[0]!.kind &&
      words[0]!.kind !== "name" &&
      words[0]!.kind !== "quote"
      ? even.toLowerCase()
      : even;
  };
  return bag(a) === bag(b) && skeleton(a) !== skeleton(b);
}
