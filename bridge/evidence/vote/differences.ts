// How two lists of words differ. The loose tests are built on this, and none of them confirms.
import { distance } from "fastest-levenshtein";
import { channelsOf, fromHex } from "../../image/pixels/color.ts";
import { parseStatement, type Statement } from "../parse/statement.ts";
import type { Word } from "../parse/words.ts";

export const contentOf = ({ subject, value }: Statement) => [...subject, ...value];

/** A label is the same thing with its quotes and without. */
export const looseKey = ({ key }: Word) => key.toLowerCase();

/** The words that each list has and the other lacks. */
export function leftovers(a: Word[], b: Word[], keyOf = ({ key }: Word) => key): [Word[], Word[]] {
  const lacking = (words: Word[], others: Word[]) => {
    const counts = new Map<string, number>();
    for (const other of others) counts.set(keyOf(other), (counts.get(keyOf(other)) ?? 0) + 1);
    return words.filter((word) => {
      const count = counts.get(keyOf(word)) ?? 0;
      counts.set(keyOf(word), count - 1);
      return count <= 0;
    });
  };
  return [lacking(a, b), lacking(b, a)];
}

/** Whether one text could be a misreading of the other. */
export function isNearMiss(a: string, b: string): boolean {
  if (a === b) return false;
  const even = (text: string) => text.normalize("NFKC").toLowerCase().replace(/\d/g, "0");
  const [x, y] = [even(a), even(b)];
  const most = Math.max(x.length, y.length);
  if (x === y || most > 2000) return x === y;
  return distance(x, y) <= (most < 4 ? 0 : Math.max(1, most / 5));
}

/** The pairs of words of one kind, such as two numbers or two colours. */
export function opposedIn([a, b]: [Word[], Word[]]): [Word, Word][] {
  const isNumber = ({ kind, key }: Word) => kind === "number" || /^\d+(?:\.\d+)?$/.test(key);
  const others = b.filter(({ kind }) => kind).slice(0, 20);
  return a
    .filter(({ kind }) => kind)
    .slice(0, 20)
    .flatMap((one) =>
      others
        .filter((other) => other.kind === one.kind || (isNumber(one) && isNumber(other)))
        .map((other): [Word, Word] => [one, other]),
    );
}

/** Two estimates that are this close are one estimate, though neither confirms the other. */
export function areClose([a, b]: [Word, Word]): boolean {
  if (/^#[\da-f]{6}$/.test(a.key) && /^#[\da-f]{6}$/.test(b.key)) {
    const other = channelsOf(fromHex(b.key));
    return channelsOf(fromHex(a.key)).every((value, at) => Math.abs(value - other[at]!) <= 24);
  }
  if (a.kind === "hex") return isNearMiss(a.key, b.key);
  const [x, y] = [parseFloat(a.key), parseFloat(b.key)];
  return Math.abs(x - y) <= 0.15 * Math.max(Math.abs(x), Math.abs(y));
}

/** With the words inside its quotations, since an answer seldom quotes. */
export function unquoted(words: Word[]): Word[] {
  return words.flatMap((word) => (word.kind === "quote" ? parseStatement(word.text).words : word));
}

/** Whether one quotation is most of the other, which adds no value and no denial at its ends. */
export function isExcerpt(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  const rest = ` ${long} `.replace(` ${short} `, " ");
  if (rest.length > long.length || !/^[\p{L}\s:]+$/u.test(rest)) return false;
  const { words, isNegated } = parseStatement(rest);
  return !isNegated && words.length < short.split(" ").length && !words.some(({ kind }) => kind);
}

export const isMisread = ([a, b]: [Word, Word]) => a.kind === "quote" && isNearMiss(a.key, b.key);

/** Whether two values stand in the same spot: after the same word, before it, or both. */
export function sharedSides([a, b]: [Word, Word], inA: Word[], inB: Word[]): number {
  const [i, j] = [inA.indexOf(a), inB.indexOf(b)];
  return [-1, 1].filter((step) => inA[i + step]?.key === inB[j + step]?.key).length;
}

export const wordsIn = (statement: Statement) => unquoted(contentOf(statement));
export const keysOf = (words: Word[]) => new Set(words.map(looseKey));
