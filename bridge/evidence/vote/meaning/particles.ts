import type { Kind } from "./lexicon.ts";
import type { Token } from "./tokens.ts";

export const token = (kind: Kind, key: string = kind): Token => ({ kind, key, text: key });
export const keysOf = (tokens: Token[]) => tokens.map((one) => one.key).join(" ");

export function isA(one: Token | undefined, ...kinds: Kind[]): boolean {
  return one !== undefined && kinds.includes(one.kind);
}

export const isNoun = (one?: Token) => isA(one, "part", "whole");
export const isLink = (one?: Token) => isA(one, "is", "reads", "shows", "has");
export const isPreposition = (one?: Token) => one?.kind === "preposition";
export const isChinese = (one?: Token) => one !== undefined && /^\p{sc=Han}/u.test(one.text);

const asWord = (one: Token): Token => ({ ...one, kind: "word", key: one.text.toLowerCase() });
const endsClause = (next?: Token) => !next || next.kind === "and";

/** Settles what each small word means where it stands, and drops those that mean nothing there. */
export function settleParticles(tokens: Token[]): Token[] {
  const settled: Token[] = [];
  let article: Token["article"];
  for (const [at, written] of tokens.entries()) {
    const [last, next] = [settled.at(-1), tokens[at + 1]];
    // The A of "A 按钮" is a label, but a quotation in any script takes an article.
    const isArticle =
      !endsClause(next) && !isLink(next) && (!isChinese(next) || isA(next, "quote"));
    if ((written.kind === "the" || written.kind === "a") && isArticle) {
      article = written.kind;
      continue;
    }
    const one = article ? { ...written, article } : written;
    // "the display", "the visible rows": after an article these are no verbs.
    const isNominal = article && (isLink(one) || isA(one, "shown", "labelled", "no", "filler"));
    const settle = isNominal ? asWord : senses[one.kind];
    const meant = settle ? settle(one, last, next) : one;
    article = undefined;
    if (meant?.attribute === "color" && last?.attribute === "shade") {
      settled[settled.length - 1] = {
        ...last,
        attribute: "color",
        key: `${last.key} ${meant.key}`,
      };
    } else if (meant) settled.push(meant);
  }
  while (isA(settled.at(-1), "and")) settled.pop();
  return withoutFrame(withPlainLook(settled));
}

type Sense = (one: Token, last?: Token, next?: Token) => Token | undefined;

const link: Sense = (one, last, next) => {
  if (isLink(last) && /^[:是为]$/.test(one.text)) return undefined;
  const needsSubject = /^(?:show|display|read)$/i.test(one.text);
  if (needsSubject && (!last || isLink(last) || isA(last, "preposition", "of"))) return asWord(one);
  if (!endsClause(next) && !isA(next, "owns")) return one;
  return one.kind === "shows" ? token("shown") : asWord(one);
};

const senses: Partial<Record<Kind, Sense>> = {
  is: link,
  reads: link,
  shows: link,
  a: (one) => ({ ...one, kind: "code", spelling: "exact" }),
  and: (one, last, next) =>
    !last || isLink(last) || isA(last, "and") || isLink(next) ? undefined : one,
  filler: (one, _, next) => (endsClause(next) && !isChinese(one) ? asWord(one) : undefined),
  labelled: (one, last, next) => (isNoun(last) && isA(next, "quote", "name") ? undefined : one),
  aspect: (one, _, next) =>
    isA(next, "attribute", "aspect", "shown", "shows") ? undefined : asWord(one),
  owns: (one, last, next) =>
    endsClause(next) || isLink(next) || isA(last, "attribute", "quote") ? undefined : one,
  counter: (one, last) => (isA(last, "number", "ordinal") ? one : asWord(one)),
  no(one, _, next) {
    if (endsClause(next)) return asWord(one);
    return isChinese(one) && isA(next, "shown", "shows", "aspect", "at") ? token("not") : one;
  },
  // "An icon appears" is no hedge, unlike "it appears blue".
  scope: (one, _, next) =>
    one.key === "appears" && (endsClause(next) || isPreposition(next)) ? token("shown") : one,
  // "switched on" and "signed in" name states, as "off" and "out" do.
  preposition: (one, _, next) => (/^[io]n$/.test(one.text) && endsClause(next) ? asWord(one) : one),
  // 'shows the text "Saved"' says no more than 'shows "Saved"'.
  part: (one, last, next) =>
    one.key === "text" && one.article !== "a" && isA(last, "shows", "reads") && isA(next, "quote")
      ? undefined
      : one,
  // 处于禁用状态 says no more than 禁用.
  whole: (one, last, next) =>
    one.text === "状态" && endsClause(next) && isA(last, "attribute") ? undefined : one,
};

/** "is in red", "is red in colour" and "has a red colour" are "is red". */
function withPlainLook(tokens: Token[]): Token[] {
  const [a, b, c] = tokens.slice(-3);
  const isLook = (one?: Token) => /^(?:color|weight)$/.test(one?.attribute ?? "");
  const before = tokens.slice(0, -3);
  if (isA(a, "is") && b?.text === "in" && isLook(c)) return [...before, a!, c!];
  if (c?.key !== "color") return tokens;
  if (isLook(a) && b?.text === "in") return [...before, a!];
  return isA(a, "has") && isLook(b)
    ? [...before, token("is"), { ...b!, article: undefined }]
    : tokens;
}

const isFrame = (one?: Token) =>
  one?.kind === "whole" &&
  /^(?:image|page|screen)$/.test(one.key) &&
  one.article !== "a" &&
  !one.spelling;
const isWithin = (one?: Token) => one?.key === "in" || one?.key === "on";

/** Drops "the image shows" and "in the image": every claim is about the image. */
function withoutFrame(tokens: Token[]): Token[] {
  const [first, second, third, ...rest] = tokens.slice(isA(tokens[0], "at") ? 1 : 0);
  const opensWithPlace = isChinese(second)
    ? isFrame(first) && isWithin(second)
    : isWithin(first) && isFrame(second) && isA(third, "and", "there");
  if (third && opensWithPlace) return isA(third, "and", "owns") ? rest : [third, ...rest];
  // What the image "has", other than a number of things, may be its own: a red border.
  if (
    third &&
    isFrame(first) &&
    (isA(second, "shows") || (isA(second, "has") && isA(third, "number")))
  ) {
    return [token("there"), token("is"), third, ...rest];
  }
  const endsWithPlace = isFrame(tokens.at(-1)) && isWithin(tokens.at(-2));
  return endsWithPlace && !isA(tokens.at(-3), "is", "not") ? tokens.slice(0, -2) : tokens;
}
