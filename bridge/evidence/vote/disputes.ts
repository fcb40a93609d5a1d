import { distance } from "fastest-levenshtein";
import { isSeen, type Claim } from "../claim.ts";
import { parseStatement, statementOf } from "../parse/statement.ts";
import type { Word } from "../parse/words.ts";
import type { Ballot } from "./ballot.ts";
import { contentOf, isExcerpt } from "./differences.ts";
import { cellOf } from "./nearness.ts";

/** What a claim settles: `frame` is all of its words but one value, which `value` is. */
interface Slot {
  frame: string;
  value: string;
}

/**
 * The groups of claims that fill one frame with different values, whichever looks made them.
 * "The total is 5" and "the total is 6" are never both confirmed, even if both looks say both.
 */
export function disputesAmong<Party extends Ballot<Claim>>(parties: Party[]): Party[][] {
  const frames = new Map<string, { values: Set<string>; parties: Party[] }>();
  for (const party of parties) {
    for (const { frame, value } of slotsOf(party.claim)) {
      const group = frames.get(frame) ?? { values: new Set(), parties: [] };
      frames.set(frame, group);
      group.values.add(value);
      group.parties.push(party);
    }
  }
  return [...frames.values()]
    .filter(({ values, parties }) => values.size > 1 && !areLines(parties))
    .map(({ parties }) => parties);
}

/** The one text that each claim quotes as its value, or "". */
const textsOf = (ballots: Ballot<Claim>[]) =>
  ballots.map(({ claim }) => {
    const { value, isNegated } = statementOf(claim);
    return value.length === 1 && value[0]!.kind === "quote" && !isNegated ? value[0]!.text : "";
  });

/**
 * Whether a dispute may be none: a look's answer lists all of its texts, or one text is only more
 * of the other. Such claims are not confirmed, and they are no conflict.
 */
export function mayAllHold(ballots: Ballot<Claim>[], answers: Ballot<Claim>[]): boolean {
  const texts = textsOf(ballots);
  if (texts.length > 50 || texts.includes("")) return false;
  if (texts.length === 2 && isExcerpt(texts[0]!, texts[1]!)) return true;
  const lists = ({ claim, seenIn: looks }: Ballot<Claim>) =>
    !statementOf(claim).isHedged &&
    looks.some((look) => ballots.every(({ seenIn }) => seenIn.includes(look))) &&
    texts.every((text) => claim.statement.includes(text));
  const isDistinct = (text: string) => texts.filter((other) => other.includes(text)).length === 1;
  return texts.every(isDistinct) && answers.some(lists);
}

/** One look quotes a message line by line: several phrases, of which none is a reading of another. */
function areLines(ballots: Ballot<Claim>[]): boolean {
  if (ballots.length > 20) return false;
  const texts = textsOf(ballots).map((text) => text.slice(0, 500));
  const isApart = (a: string, b: string) => distance(a, b) > 0.6 * Math.max(a.length, b.length);
  return (
    ballots[0]!.seenIn.some((look) => ballots.every(({ seenIn }) => seenIn.includes(look))) &&
    texts.every((text) => parseStatement(text).words.length > 3) &&
    texts.every((text, at) => texts.slice(0, at).every((other) => isApart(text, other)))
  );
}

function slotsOf(claim: Claim): Slot[] {
  if (!isSeen(claim) || claim.copy) return [];
  const statement = statementOf(claim);
  const { subject, value, link, isNegated, verdict, plain } = statement;
  const words = contentOf(statement);
  const scope = [claim.mediaId, claim.section, claim.context, cellOf(claim)];
  const slot = (name: string, open: Word[], given = open.map(({ key }) => key).join("\n")) => {
    const hidden = new Set(open);
    const frame = words.flatMap((word) => (hidden.has(word) ? [] : word.key));
    return { frame: JSON.stringify([scope, name, frame]), value: given };
  };
  const isDenied = isNegated !== (verdict === "fail");
  const isOneOfMany = /^(?:an?|some|another|one) /i.test(plain);
  const truth = isOneOfMany && value.length > 0 ? [] : [slot("", [], String(isDenied))];
  if (isNegated || verdict === "fail" || isOneOfMany) return truth;

  // "3 errors are shown" and "there are 3 errors" count. "There is a red car" leaves room for more.
  const saysItExists = link && (subject.length === 0 || value.length === 0);
  const counted = words.slice(0, 1).filter(({ kind }) => kind === "number");
  const last = words
    .slice(1)
    .slice(-1)
    .filter(({ kind }) => kind !== "quote" && kind !== "number");
  const said = saysItExists ? counted : link ? value : last;
  const isCopula = /^(?:is|是|为)$/.test(link?.verb ?? "");
  const isOneText =
    isCopula && said.length === 1 && !/^(?:text|文字|文本)$/.test(subject.at(-1)?.key ?? "");
  const kinds = new Set(said.flatMap(({ kind }) => kind ?? []));
  const isName =
    isCopula &&
    said.length > 0 &&
    said.every(
      ({ kind, text }) =>
        !kind && (/^\p{Lu}/u.test(text) || /[是为]\p{sc=Han}{2,3}(?<!的)$/u.test(plain)),
    );
  if (isName) truth.push(slot("proper name", said));
  // "A" is left of "B", and "B" is left of "A".
  const things = words.filter(({ kind }) => kind === "quote").map(({ key }) => key);
  if (things.length === 2 && words.some(({ kind }) => kind === "across" || kind === "upright")) {
    const quotes = words.filter(({ kind }) => kind === "quote");
    truth.push(slot(`order of ${things.toSorted().join("\n")}`, quotes));
  }
  if (!isOneText) kinds.delete("quote");
  // Two estimates of one value always differ a little.
  if (claim.state === "image_candidate") for (const kind of ["number", "hex"]) kinds.delete(kind);
  if (!isCopula && link) for (const kind of kinds) if (kind !== "number") kinds.delete(kind);
  return [
    ...truth,
    ...[...kinds].map((kind) =>
      slot(
        kind,
        said.filter((word) => word.kind === kind),
      ),
    ),
  ];
}
