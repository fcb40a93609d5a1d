import { inEnglishOrder, withoutPause } from "./chinese-order.ts";
import { isA, isChinese, isLink, isNoun, isPreposition, token } from "./particles.ts";
import { rephrase, type Parts } from "./rephrasing.ts";
import type { Token } from "./tokens.ts";

export interface Clause extends Parts {
  /** The words that it was read from. */
  source: Token[];
}

/** "the header and the footer are red" is one clause; "a red button and 2 links" is two. */
export function clausesOf(tokens: Token[]): Clause[] {
  const whole = withPlaceLast(withoutPause(tokens));
  const chunks: Token[][] = [[]];
  for (const one of whole) {
    if (one.kind === "and") chunks.push([]);
    else chunks.at(-1)!.push(one);
  }
  const ordered = chunks.map(inEnglishOrder);
  const standAlone =
    chunks.length === 1 || ordered.every((chunk) => chunk.some(isLink)) || chunks.every(isListItem);
  return (standAlone ? ordered : [whole]).map(clauseOf);
}

/** "2 links" or "red text", which may follow "there are" or be followed by "are shown". */
function isListItem(chunk: Token[]): boolean {
  const item = withoutOpening(chunk).slice(0, isA(chunk.at(-1), "shown") ? -2 : undefined);
  const [first, ...rest] = item;
  return (
    isA(first, "number", "attribute") &&
    rest.length > 0 &&
    rest.every((one) => isA(one, "word", "part", "whole", "counter", "attribute"))
  );
}

/** "In the header, the logo is blue" and "At the top is a logo". */
function withPlaceLast(tokens: Token[]): Token[] {
  const isBreak = (one?: Token) => isA(one, "and", "there", "is");
  const end = tokens.findIndex(isBreak);
  if (!isPreposition(tokens[0]) || end < 2) return tokens;
  let start = end;
  while (isBreak(tokens[start])) start++;
  const rest = tokens.slice(start);
  if (rest.length === 0 || rest.some((one) => isA(one, "and", "preposition"))) return tokens;
  const link = rest.findIndex(isLink);
  return rest.toSpliced(link < 0 ? rest.length : link, 0, ...tokens.slice(0, end));
}

export function clauseOf(source: Token[]): Clause {
  return { ...rephrase(split(withLink(withoutOpening(withNegationAfterLink(source))))), source };
}

/** 不是 is "is not", and "does not have" is "has no". */
function withNegationAfterLink(tokens: Token[]): Token[] {
  const at = tokens.findIndex((one, index) => one.key === "not" && isLink(tokens[index + 1]));
  if (at < 0) return tokens;
  const link = tokens[at + 1]!;
  const isNone = isPossession(link, tokens.slice(at + 2));
  return tokens.toSpliced(at, 2, link, token(isNone ? "no" : "not"));
}

/** Drops "there is", 有 and 显示. */
function withoutOpening(tokens: Token[]): Token[] {
  const [first, ...rest] = tokens;
  if (isA(first, "there") && isLink(rest[0])) return rest.slice(1);
  const isOpening = isChinese(first) && isA(first, "has", "shows", "shown") && !rest.some(isLink);
  return isOpening ? rest : tokens;
}

/** Supplies the verb of 表格没有行, "3 errors shown" and "Save button disabled". */
function withLink(tokens: Token[]): Token[] {
  if (tokens.some(isLink)) return tokens;
  const no = tokens.findIndex((one) => one.kind === "no" && isChinese(one));
  if (no > 0) return tokens.toSpliced(no, 0, token("has"));
  const shown = tokens.findIndex((one) => one.kind === "shown");
  const endsInState = isA(tokens.at(-1), "attribute") && !tokens.some(isPreposition);
  const predicate = shown < 0 && endsInState ? tokens.length - 1 : shown;
  const at = isA(tokens[predicate - 1], "not") ? predicate - 1 : predicate;
  const hasSubject = at > 0 && (shown >= 0 || isNoun(tokens[at - 1]));
  return hasSubject ? tokens.toSpliced(at, 0, token("is")) : tokens;
}

function split(tokens: Token[]): Parts {
  const at = tokens.findIndex((one, index) => index > 0 && isLink(one));
  if (at < 0) return partsOf(tokens);
  const [subject, rest] = [tokens.slice(0, at), tokens.slice(at + 1)];
  if (isPossession(tokens[at]!, rest)) return possession(subject, rest);

  const isAbsence = isA(rest[0], "not") && isA(rest[1], "shown");
  const presence = rest.slice(0, isAbsence ? 2 : Number(isA(rest[0], "shown")));
  const place = rest.slice(presence.length);
  const isPlace = place.length === 0 || (isPreposition(place[0]) && !subject.some(isPreposition));
  return isPlace
    ? partsOf([...subject, ...place], isAbsence ? presence : [])
    : partsOf(subject, rest);
}

/** "shows" is "has" before a count or an article, and "is" before a value. */
function isPossession(link: Token, [first, second]: Token[]): boolean {
  if (link.kind !== "shows") return link.kind === "has";
  if (isA(first, "number")) return isA(second, "word", "part", "whole", "counter", "attribute");
  const isThing = isChinese(link) && isA(first, "word", "part", "whole");
  return first?.article !== undefined || isA(first, "no") || isThing;
}

/** "The list has 6 entries" is "6 entries are in the list". */
function possession(owner: Token[], owned: Token[]): Parts {
  // 错误有3个
  if (owned.length === 2 && isA(owned[0], "number") && isA(owned[1], "counter")) {
    return partsOf([...owned, ...owner]);
  }
  const isPlain =
    owned.length > 0 &&
    !owner.some((one) => isA(one, "no", "scope")) &&
    !owned.some((one) => isLink(one) || isA(one, "not"));
  return isPlain
    ? partsOf([...owned, token("preposition", "in"), ...owner])
    : partsOf(owner, [token("has"), ...owned]);
}

function partsOf(subject: Token[], says: Token[] = []): Parts {
  const at = subject.findIndex((one, index) => index > 0 && isPreposition(one));
  if (at < 0) return { thing: subject, where: [], says };
  return { thing: subject.slice(0, at), where: subject.slice(at), says };
}
