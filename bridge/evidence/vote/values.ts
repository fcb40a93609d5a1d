// Whether the values of an answer are those that its claims give.
import { parseStatement, type Statement } from "../parse/statement.ts";
import { nouns } from "../parse/vocabulary.ts";
import type { Word } from "../parse/words.ts";
import { isNearMiss, keysOf, looseKey, unquoted, wordsIn } from "./differences.ts";
import { isJson } from "./sameness.ts";

/** `against`: its claims say otherwise. `unfounded`: they do not show how it was come by. */
export type Objection = "against" | "unfounded";

const assertedIn = (claim: Statement) => (claim.link ? claim.value : claim.subject);
const quotedIn = (claim: Statement) =>
  assertedIn(claim)
    .filter(({ kind }) => kind === "quote")
    .map(({ text }) => text);
const bare = (text: string) => text.trim().replace(/^["“`]|["”`]?[.。]?$/g, "");
const bagOf = (text: string) => [...keysOf(wordsIn(parseStatement(text)))].sort().join();

export function objectionToValue(
  said: Statement,
  claims: Statement[],
  question: Statement,
): Objection | undefined {
  const affirmed = claims.filter(({ isNegated, verdict }) => !isNegated && verdict !== "fail");
  const [values, asked] = [wordsIn(said), keysOf(wordsIn(question))];
  const [own, stated] = [keysOf(values), keysOf(affirmed.flatMap(wordsIn))];
  const asserted = unquoted(affirmed.flatMap(assertedIn));
  const isShort = values.length > 0 && values.length <= 3;
  const isWorkedOut = (word: Word) => word.kind === "number" && isDerived(word, asserted);

  const counts =
    values.length === 1 && values[0]!.kind === "number" ? countsIn(affirmed, question) : [];
  if (counts.length > 0) return counts.includes(values[0]!.key) ? undefined : "against";
  const lists = listsIn(said.text);
  if (lists.flat().some((item) => isMiscopied(item, affirmed))) return "against";
  if (lists.some((items) => isOutOfOrder(items, affirmed))) return "against";

  // A claim about the very thing that was asked for must give the answer's value.
  const direct = affirmed.filter(({ subject, value }) => {
    const name = unquoted(subject).filter(({ key }) => !nouns.includes(key) || asked.has(key));
    return value.length > 0 && name.length > 0 && name.every((word) => asked.has(looseKey(word)));
  });
  const news = values.filter((word) => !asked.has(looseKey(word)) && !isWorkedOut(word));
  const [given, kinds] = [
    keysOf(direct.flatMap(wordsIn)),
    new Set(unquoted(direct.flatMap(assertedIn)).map(({ kind }) => kind)),
  ];
  const isOther =
    news.some(({ kind }) => kinds.has(kind)) && !news.some((word) => given.has(looseKey(word)));
  const denied = keysOf(unquoted(claims.filter(({ isNegated }) => isNegated).flatMap(assertedIn)));
  const isDenied = values.every(
    (word) => denied.has(looseKey(word)) && !stated.has(looseKey(word)),
  );
  if (isShort && !said.isNegated && (isOther || isDenied)) return "against";

  const lacking = news.filter((word) => !stated.has(looseKey(word))).slice(0, 50);
  const rivalCounts = lacking
    // A sentence may well name a colour or a place that no claim has.
    .filter(
      ({ kind }) => kind && kind !== "symbol" && (isShort || kind === "number" || kind === "name"),
    )
    .map(
      ({ kind }) =>
        keysOf(asserted.filter((word) => word.kind === kind && !own.has(looseKey(word)))).size,
    );
  if (isShort && rivalCounts.includes(1)) return "against";
  // A name that no claim has, where the claims quote others.
  const isName =
    isShort &&
    lacking.length === values.length &&
    /^(?:(?!An? )\p{Lu}|\p{sc=Han})/u.test(bare(said.text));
  const isUnread =
    isName &&
    !values.some(({ kind }) => kind) &&
    affirmed.some((claim) => claim.link && quotedIn(claim).length > 0);
  return isUnread || rivalCounts.some((count) => count > 0) ? "unfounded" : undefined;
}

/** An answer whole and item by item or, of JSON, the strings of each array. Its brackets are no text. */
function listsIn(text: string): string[][] {
  if (!isJson(text))
    return [
      [bare(text)],
      text
        .split(/[,;] |(?<=\.) |[、；\n]/, 50)
        .map(bare)
        .filter(Boolean),
    ];
  const lists: string[][] = [[]];
  for (const [, string, colon] of [...text.matchAll(/("(?:[^"\\]|\\.)*")(\s*:)?|\]/g)].slice(
    0,
    200,
  )) {
    if (!string) lists.push([]);
    else if (!colon) lists.at(-1)!.push(String(JSON.parse(string)));
  }
  return lists;
}

/** Nearly what a claim quotes, and not what any does: "5 GB" beside "5 MB", "env" beside ".env". */
function isMiscopied(item: string, claims: Statement[]): boolean {
  if (/^[\d.]+$/.test(item) || item.length > 2000) return false;
  const texts = claims.slice(0, 200).flatMap((claim) => {
    const quoted = quotedIn(claim);
    return (quoted.length > 0 || !claim.link ? quoted : [claim.text.slice(claim.link.end)]).map(
      bare,
    );
  });
  const isWithin = (text: string) =>
    ` ${text} `.includes(` ${item} `) || ` ${item} `.includes(` ${text} `);
  const isLike = (text: string) =>
    isNearMiss(text, item) || (bagOf(item).includes(",") && bagOf(text) === bagOf(item));
  const isColor = parseStatement(item).words.every(
    ({ kind }) => kind === "color" || kind === "hex",
  );
  return !isColor && !texts.some(isWithin) && texts.some(isLike);
}

/** "Build, Test" beside `step 1 is "Test"` and `step 2 is "Build"`. */
function isOutOfOrder(items: string[], claims: Statement[]): boolean {
  const ranks = items.flatMap((item) => {
    const claim = claims.find((one) => one.link && bare(one.text.slice(one.link.end)) === item);
    return (
      claim?.subject.filter(({ kind }) => kind === "number").map(({ key }) => Number(key)) ?? []
    );
  });
  return (
    new Set(items).size === items.length && ranks.some((rank, at) => rank < (ranks[at - 1] ?? rank))
  );
}

/** The counts that claims give of what was asked: outright, or by numbered items. */
function countsIn(claims: Statement[], question: Statement): string[] {
  if (!/\bhow many\b|\bcount\b|\bnumber of\b|多少[个条张]|几|数一/i.test(question.plain)) return [];
  const asked = keysOf(wordsIn(question));
  const items = claims.filter(({ plain }) => /^item \d+ |^第 ?\d+ ?个/i.test(plain));
  const outright = claims.flatMap((claim) => {
    const words = wordsIn(claim).filter(({ key }) => !/^(?:number|count|total|数量|共)$/.test(key));
    const [number, another] = words.filter(({ kind }) => kind === "number");
    const isOfAsked = words.every((word) => word === number || asked.has(looseKey(word)));
    return number && !another && isOfAsked && !items.includes(claim) ? number.key : [];
  });
  const listed = new Set(items.map(({ plain }) => /\d+/.exec(plain)![0])).size;
  return outright.length > 0 ? outright : listed > 0 ? [String(listed)] : [];
}

/** A sum or a difference. */
function isDerived({ key }: Word, asserted: Word[]): boolean {
  const amount = (text: string) => Number(text.replace(/[^\d.-]/g, ""));
  const numbers = asserted.filter(({ kind }) => kind === "number").map((word) => amount(word.key));
  const some = numbers.slice(0, 30);
  const pairs = some.flatMap((x, at) =>
    some.slice(at + 1).flatMap((y) => [x + y, Math.abs(x - y)]),
  );
  const results = numbers.length > 1 ? [...pairs, numbers.reduce((sum, x) => sum + x)] : [];
  return results.some((result) => Math.abs(result - amount(key)) < 1e-6);
}
