import { isA, isChinese, isLink, isNoun, keysOf, token } from "./particles.ts";
import type { Token } from "./tokens.ts";
import { converses } from "./vocabulary.ts";

/** "The Save button | in the header | is blue" */
export interface Parts {
  thing: Token[];
  /** Begins with a preposition. */
  where: Token[];
  /** Empty if the clause only says that the thing is there. */
  says: Token[];
}

/**
 * Words keep their order, so that no swap goes unseen, except where one of these rules knows that
 * another order means the same. A rule returns nothing where it does not apply.
 */
const rules = [
  valueLast,
  countFirst,
  compounds,
  withoutAttributeName,
  absence,
  looksLast,
  oneDirection,
  attributesInOrder,
];

export function rephrase(parts: Parts): Parts {
  return rules.reduce((result, rule) => rule(result) ?? result, parts);
}

const isScoped = (tokens: Token[]) => tokens.some((one) => isA(one, "scope", "not", "no", "and"));
const isPhrase = (tokens: Token[]) =>
  tokens.length > 0 &&
  !isScoped(tokens) &&
  !tokens.some((one) => isLink(one) || isA(one, "preposition", "of"));

/** "Inbox" is the title → the title is "Inbox" */
function valueLast({ thing, where, says }: Parts): Parts | undefined {
  const isValue =
    thing.length === 1 && where.length === 0 && isA(thing[0], "quote", "number", "code");
  const namesThing = isPhrase(says) && (says[0]!.article !== undefined || isNoun(says.at(-1)));
  return isValue && namesThing ? { thing: says, where, says: thing } : undefined;
}

/** the number of errors is 3 → 3 errors */
function countFirst({ thing, where, says }: Parts): Parts | undefined {
  const [count, ...rest] = says;
  if (!count || count.kind !== "number" || rest.some((one) => one.kind !== "counter"))
    return undefined;
  if (thing[0]?.text === "number" && isA(thing[1], "of")) {
    return { thing: [count, ...thing.slice(2)], where, says: [] };
  }
  const name = thing.at(-1);
  if (thing.length < 2 || !/^(?:count|数量|个数)$/.test(name!.text)) return undefined;
  const counter = isChinese(name) ? [token("counter", "个")] : [];
  return { thing: [count, ...counter, ...ownerOf(thing)], where, says: [] };
}

const ownerOf = (thing: Token[]) => thing.slice(0, isA(thing.at(-2), "owns") ? -2 : -1);

function compounds({ thing, where: [relation, ...rest], says }: Parts): Parts {
  if (!relation) return { thing: compound(thing), where: [], says };
  const object = compound(rest);
  if (!isA(object.at(-1), "place") || !/^(?:in|on|at)$/.test(relation.key) || !isPhrase(object)) {
    return { thing: compound(thing), where: [relation, ...object], says };
  }
  // on the left of the page → at the left
  const isOfImage = object.length === 2 && /^(?:image|page|screen)$/.test(object[0]!.key);
  const where = [token("preposition", "at"), ...object.slice(Number(isOfImage))];
  return { thing: compound(thing), where, says };
}

/** the border of the button, the button's border → the button border */
function compound(tokens: Token[]): Token[] {
  const of = tokens.findIndex((one) => one.kind === "of");
  const [owned, owner] = [tokens.slice(0, of), tokens.slice(of + 1)];
  const isOwned = of > 0 && owned.every((one) => isA(one, "word", "part", "whole", "place"));
  const ordered =
    isOwned && isPhrase(owner) && !isA(owner[0], "number")
      ? [...owner, token("owns"), ...owned]
      : tokens;
  // After an attribute or a count, the possessive says which noun that belongs to.
  const bound = ordered.findIndex((one) => isA(one, "attribute", "number"));
  return labelFirst(ordered.filter((one, at) => one.kind !== "owns" || (bound >= 0 && bound < at)));
}

/** button "Save" → "Save" button */
function labelFirst(tokens: Token[]): Token[] {
  const isQuote = (one: Token) => one.kind === "quote";
  const at = tokens.findIndex(isQuote);
  const isLabel =
    at === tokens.findLastIndex(isQuote) && isNoun(tokens[at - 1]) && !isNoun(tokens[at + 1]);
  return isLabel ? tokens.toSpliced(at - 1, 2, tokens[at]!, tokens[at - 1]!) : tokens;
}

/** the link colour is red → the link is red; the text on the link is "Go" → the link is "Go" */
function withoutAttributeName({ thing, where, says }: Parts): Parts | undefined {
  const value = says.at(-1);
  const name = thing.at(-1);
  if (!value || !name || !isNoun(name)) return undefined;
  const isText = value.kind === "quote" && name.key === "text";
  if (isText && thing.length === 1 && where[0]?.key === "on" && isPhrase(where.slice(1))) {
    return { thing: where.slice(1), where: [], says };
  }
  const owner = ownerOf(thing);
  const isState = name.key === "state" && value.attribute !== undefined;
  const isColor = name.key === "color" && value.attribute === "color" && owner.length > 0;
  return isColor || ((isText || isState) && isNoun(owner.at(-1)))
    ? { thing: owner, where, says }
    : undefined;
}

/** no spinner → the spinner is not shown */
function absence({ thing: [first, ...thing], where, says }: Parts): Parts | undefined {
  if (!isA(first, "no") || says.length > 0 || isScoped(thing)) return undefined;
  return { thing, where, says: [token("not"), token("shown")] };
}

/** a red link → a link is red. Not states: "the open button" may be the one that opens. */
function looksLast({ thing, where, says }: Parts): Parts | undefined {
  const at = isA(thing[0], "number") ? (isA(thing[1], "counter") ? 2 : 1) : 0;
  const looks = thing[at];
  const [first, ...rest] = thing.toSpliced(at, 1);
  if (says.length > 0 || !/^(?:color|hex|shape|size)$/.test(looks?.attribute ?? ""))
    return undefined;
  if (at === thing.length - 1 || isScoped([...thing, ...where])) return undefined;
  if (thing.some((one) => isA(one, "owns", "of"))) return undefined;
  return { thing: [at ? first! : { ...first!, article: "a" }, ...rest], where, says: [looks!] };
}

/** B is right of A → A is left of B */
function oneDirection({ thing, where: [relation, ...object], says }: Parts): Parts | undefined {
  if (!relation || says.length > 0 || !isPhrase(object) || !isPhrase(thing)) return undefined;
  const isReversed = relation.key === "beside" && keysOf(object) < keysOf(thing);
  const converse = isReversed ? "beside" : converses.get(relation.key);
  return converse
    ? { thing: object, where: [token("preposition", converse), ...thing], says }
    : undefined;
}

/** round and red → red, round. Not red and blue, which may be stripes in that order. */
function attributesInOrder({ thing, where, says }: Parts): Parts | undefined {
  const values = says.filter((one) => one.kind !== "and");
  const attributes = new Set(values.map((one) => one.attribute));
  if (attributes.has(undefined) || attributes.size < values.length) return undefined;
  return { thing, where, says: values.toSorted((a, b) => (a.key < b.key ? -1 : 1)) };
}
