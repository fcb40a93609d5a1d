import { clausesOf, type Clause } from "./clauses.ts";
import { isA, isChinese, isLink, isNoun, keysOf, settleParticles, token } from "./particles.ts";
import { tokensOf, type Token } from "./tokens.ts";

/** What a statement says, free of how it says it. */
export interface Signature {
  /** Statements with different keys differ. Those with one key must still be `spelledAlike`. */
  key: string;
  tokens: Token[];
  clauses: Clause[];
  /** Of a check: "pass" or "fail". The clauses are then what was checked. */
  verdict?: string;
}

export function signatureOf(statement: string): Signature {
  const { rest, verdict } = takeVerdict(tokensOf(statement));
  const clauses = clausesOf(settleParticles(rest));
  const parts = clauses.map(flatten);
  if (mayTradePlaces(clauses)) parts.sort((a, b) => (keysOf(a) < keysOf(b) ? -1 : 1));
  const tokens = parts.flatMap((part, index) => (index ? [token("and"), ...part] : part));
  if (verdict) tokens.push(token("symbol", `=>${verdict}`));
  const key = tokens.length > 0 ? tokens.map((one) => one.key).join("\0") : statement;
  return { key, tokens, clauses, verdict };
}

/** For two signatures with one key: whether their labels, codes and quotations match too. */
export function spelledAlike(a: Signature, b: Signature): boolean {
  if (a.tokens.length !== b.tokens.length) return false;
  return a.tokens.every((one, at) => {
    const other = b.tokens[at]!;
    if (one.spelling === "exact" || other.spelling === "exact") return one.text === other.text;
    return !(one.spelling ?? other.spelling) || one.text.toLowerCase() === other.text.toLowerCase();
  });
}

function takeVerdict(tokens: Token[]): { rest: Token[]; verdict?: string } {
  const isMark = (one?: Token) =>
    one?.kind !== "quote" && /^(?:[:(,;|—–→]|[-=]>)$/.test(one?.text ?? "");
  const isVerdict = (one?: Token) => one?.attribute === "verdict";
  const end = tokens.findLastIndex((one) => one.kind !== "and");
  if (isVerdict(tokens[end]) && isMark(tokens[end - 1])) {
    return { rest: tokens.slice(0, end - 1), verdict: tokens[end]!.key };
  }
  if (isVerdict(tokens[0]) && isMark(tokens[1]) && tokens[1]!.kind !== "and") {
    return { rest: tokens.slice(2), verdict: tokens[0]!.key };
  }
  return { rest: tokens };
}

/**
 * Two facts, or counts of two things, may come in either order. "Red circle, blue square" may
 * report an order, and a third clause may lean on the second.
 */
function mayTradePlaces(clauses: Clause[]): boolean {
  if (clauses.length !== 2) return false;
  const [first, second] = clauses.map(({ thing }) => thing.at(-1)?.key);
  const isCount = ({ thing }: Clause) => isA(thing[0], "number");
  if (clauses.some(({ source }) => source.some((one) => one.kind === "scope"))) return false;
  return clauses.every(isCount)
    ? first !== second
    : clauses.every(({ source }) => source.some(isLink));
}

function flatten({ thing, where, says }: Clause): Token[] {
  // A value is read text even without quotation marks: Admin is not admin, nor orders order.
  const isCounted = says.some((one) => one.kind === "number");
  const values = says.map((one): Token => {
    if (one.kind === "name") return { ...one, spelling: "exact" };
    return one.kind === "word" && !isCounted ? { ...one, spelling: "anyCase" } : one;
  });
  // the title is "Orders" → the "Orders" title
  const isLabel =
    says.length === 1 &&
    isA(says[0], "quote", "name") &&
    !/^[^\p{L}"]/u.test(says[0]!.key) &&
    where.length === 0 &&
    isNoun(thing.at(-1)) &&
    !thing.some((one) => one.kind === "quote");
  if (isLabel) return joinWords(thing.toSpliced(-1, 0, ...values));
  const boundary = where.length > 0 && says.length > 0 ? [token("is")] : [];
  return joinWords([...thing, ...where, ...boundary, ...values]);
}

function joinWords(tokens: Token[]): Token[] {
  const joined: Token[] = [];
  for (const [at, one] of tokens.entries()) {
    const last = joined.at(-1);
    if (one.kind === "word" && last?.kind === "word" && isChinese(one) && isChinese(last)) {
      // The segmenter does not always cut the same characters alike.
      joined[joined.length - 1] = token("word", last.key + one.key);
    } else if (isA(one, "reads", "shows")) joined.push(token("is"));
    else joined.push(isNoun(tokens[at + 1]) ? asLabel(one) : one);
  }
  return joined;
}

/** “保存”按钮 is 保存按钮, but the "3" button is not 3 buttons, nor the orders tab the order tab. */
function asLabel(one: Token): Token {
  if (one.kind === "word") return { ...one, spelling: "anyCase" };
  if (one.kind !== "quote") return one;
  if (/^\p{sc=Han}+$/u.test(one.text)) return { ...one, key: one.text };
  return /^\p{L}/u.test(one.text) ? one : { ...one, key: `"${one.text}"` };
}
