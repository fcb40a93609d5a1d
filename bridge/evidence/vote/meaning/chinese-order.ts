import { isA, isChinese, isLink, token } from "./particles.ts";
import type { Token } from "./tokens.ts";

/** With no object, 左侧 is a place rather than a relation. */
const sides = new Map([
  ["left of", "left"],
  ["right of", "right"],
  ["above", "top"],
  ["below", "bottom"],
]);

const isLocative = (one?: Token) => isA(one, "postposition", "place") && isChinese(one);

/** The comma of 在页眉中，图标是蓝色 ends no clause. */
export function withoutPause(tokens: Token[]): Token[] {
  const isComma = (one: Token) => one.kind === "and";
  const at = tokens.findIndex(isComma);
  if (!isLocative(tokens[at - 1]) || at !== tokens.findLastIndex(isComma)) return tokens;
  const hasSubject = tokens.slice(1, at).some((one) => isLink(one) || one.kind === "at");
  return hasSubject ? tokens : tokens.toSpliced(at, 1);
}

/** Puts a Chinese clause in the order of an English one, so that one grammar reads both. */
export function inEnglishOrder(clause: Token[]): Token[] {
  return clause.some(isChinese) ? withPreposition(withCopula(clause)) : clause;
}

/** 按钮未居中 has no word for "is". */
function withCopula(clause: Token[]): Token[] {
  const start = clause.findLastIndex((one) => one.kind !== "attribute") + 1;
  if (start === clause.length) return clause;
  const negation = isA(clause[start - 1], "not", "no") ? [token("not")] : [];
  const subject = clause.slice(0, start - negation.length);
  if (subject.length === 0 || subject.some(isLink) || isA(subject.at(-1), "owns")) return clause;
  return [...subject, token("is"), ...negation, ...clause.slice(start)];
}

function withPreposition(clause: Token[]): Token[] {
  const end = clause.findIndex(isLocative);
  const start = clause.findIndex((one) => one.kind === "at");
  if (end < 0 || end !== clause.findLastIndex(isLocative) || start > end) return clause;
  const object = clause.slice(start + 1, isA(clause[end - 1], "owns") ? end - 1 : end);
  const where = placePhrase(clause[end]!, object);
  const after = clause.slice(end + 1);
  if (!where || object.some((one) => isLink(one) || isA(one, "not", "no", "scope"))) return clause;

  // X 在 Y 左侧
  if (start > 0) {
    const subject = clause.slice(0, start);
    const negation = isA(subject.at(-1), "not") ? subject.splice(-1) : [];
    while (isA(subject.at(-1), "shows", "shown", "is")) subject.pop();
    const link = after.length === 0 || negation.length > 0 ? [token("is")] : [];
    return [...subject, ...link, ...negation, ...where, ...after];
  }
  // Y 上写着“X”
  if (where[0]!.key === "on" && isA(after[0], "reads", "shows") && isA(after[1], "quote")) {
    return [...object, ...after];
  }
  // Y 左侧有 X, and Y 左侧的 X 是…
  const rest = isLink(after[0]) || isA(after[0], "owns", "shown") ? after.slice(1) : after;
  const link = rest.findIndex((one) => isLink(one) || isA(one, "not", "shown"));
  if (rest.length === 0 || link === 0) return clause;
  return link < 0 ? [...rest, ...where] : rest.toSpliced(link, 0, ...where);
}

function placePhrase(locative: Token, object: Token[]): Token[] | undefined {
  const at = token("preposition", "at");
  if (locative.kind === "place") {
    return object.length > 0 ? [at, locative, token("of"), ...object] : [at, locative];
  }
  if (object.length > 0) return [token("preposition", locative.key), ...object];
  const side = sides.get(locative.key);
  return side ? [at, token("place", side)] : undefined;
}
