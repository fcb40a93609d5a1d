import * as vocabulary from "./vocabulary.ts";

export type Kind =
  | keyof typeof vocabulary.grammar
  | "part"
  | "whole"
  | "attribute"
  | "place"
  | "preposition"
  | "postposition"
  | "number"
  | "ordinal"
  | "quote"
  | "code"
  | "name"
  | "symbol";

export interface Meaning {
  kind: Kind;
  /** Equal for all the ways to say it. */
  key: string;
  /** Of an attribute: which one this is a value of. */
  attribute?: string;
}

/** By lower-case spelling. The words of a phrase are parted by one space. */
export const lexicon = new Map<string, Meaning>();

function learn(list: string, meaning: Omit<Meaning, "key">) {
  for (const synonyms of list.split(",")) {
    const spellings = synonyms.trim().split("/");
    const key = spellings[0]!;
    // A postposition is listed under the preposition that it means, which it must not replace.
    for (const spelling of spellings.slice(meaning.kind === "postposition" ? 1 : 0)) {
      lexicon.set(spelling, { ...meaning, key });
    }
  }
}

const { grammar, attributes } = vocabulary;
for (const kind of Object.keys(grammar) as (keyof typeof grammar)[]) learn(grammar[kind], { kind });
for (const [attribute, values] of Object.entries(attributes)) {
  learn(values, { kind: "attribute", attribute });
}
learn(vocabulary.parts, { kind: "part" });
learn(vocabulary.wholes, { kind: "whole" });
learn(vocabulary.places, { kind: "place" });
learn(vocabulary.prepositions, { kind: "preposition" });
learn(vocabulary.postpositions, { kind: "postposition" });

// Numerals are spelled out into a table rather than parsed, so that none can be misread.
const small = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
  fifteen sixteen seventeen eighteen nineteen`.split(/\s+/);
const tens = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const ordinals = "first second third fourth fifth sixth seventh eighth ninth tenth".split(" ");
const digits = "零一二三四五六七八九";

function inEnglish(value: number): string {
  if (value < 20) return small[value]!;
  return tens[Math.floor(value / 10) - 2] + (value % 10 ? ` ${small[value % 10]}` : "");
}

function inChinese(value: number): string {
  const [hundreds, ten, one] = [Math.floor(value / 100), Math.floor(value / 10) % 10, value % 10];
  const last = one || !value ? digits[one]! : "";
  if (hundreds) return `${digits[hundreds]}百${ten ? `${digits[ten]}十` : last && "零"}${last}`;
  return `${ten > 1 ? digits[ten] : ""}${ten ? "十" : ""}${last}`;
}

/** Kept out of the lexicon, because 一 or 十 is a number only before a counter. */
export const chineseNumerals = new Map([
  ["两", "2"],
  ["两百", "200"],
  ["两千", "2000"],
]);
for (let value = 0; value < 1000; value++) chineseNumerals.set(inChinese(value), `${value}`);
for (let value = 0; value < 100; value++) learn(`${value}/${inEnglish(value)}`, { kind: "number" });
for (let value = 1; value < 10; value++) {
  chineseNumerals.set(`${digits[value]}千`, `${value}000`);
  learn(`${value}00/${small[value]} hundred, ${value}000/${small[value]} thousand`, {
    kind: "number",
  });
}
for (const [index, ordinal] of ordinals.entries()) {
  learn(`第${index + 1}/${ordinal}`, { kind: "ordinal" });
}
