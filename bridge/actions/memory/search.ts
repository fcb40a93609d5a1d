// Ten thousand records hold a few megabytes of words. Scanning those for a query's few terms takes
// less time than an index of all terms would take to build.
import type { Entry } from "./entries.ts";

const unspaced = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー`;
const inWord = String.raw`[[\p{L}\p{N}\p{M}]--[${unspaced}]]`;
const tokens = new RegExp(String.raw`([${unspaced}]+)|${inWord}+`, "gv");

const letter = new RegExp(inWord, "v");

const plain = (text: string) => text.normalize("NFKC").toLowerCase();

interface Term {
  text: string;
  /** Which of its ends must be the end of a word. */
  isBound: { start: boolean; end: boolean };
}

/**
 * Words and, in scripts without spaces, each pair of neighbouring characters: a dictionary would
 * cut a query and a text at different places.
 */
function termsOf(query: string): Term[] {
  const terms = new Map<string, Term["isBound"]>();
  for (const [word, run] of plain(query).matchAll(tokens)) {
    const characters = run ? Array.from(run) : [word];
    const pairs = characters.slice(1).map((next, at) => characters[at] + next);
    // "error" finds "errors", but 1500 does not find 15000.
    const isBound = { start: !run, end: !run && !/^\p{L}{4,}$/u.test(word) };
    for (const text of pairs.length > 0 ? pairs : characters) terms.set(text, isBound);
  }
  return [...terms].map(([text, isBound]) => ({ text, isBound }));
}

const texts = new WeakMap<Entry, string>();

function textOf(entry: Entry): string {
  let text = texts.get(entry);
  if (text === undefined) {
    const { answer, note, question, images, claims } = entry;
    // The headline counts twice.
    const parts = [answer, answer, note, note, question, ...images.map(({ name }) => name)];
    text = plain([...parts, ...claims.map(({ statement }) => statement)].join("\n"));
    texts.set(entry, text);
  }
  return text;
}

function countIn(text: string, { text: term, isBound }: Term): number {
  const goesOn = (at: number) => text[at] !== " " && letter.test(text[at] ?? "");
  let count = 0;
  for (let at = text.indexOf(term); at >= 0; at = text.indexOf(term, at + 1)) {
    if (!(isBound.start && goesOn(at - 1)) && !(isBound.end && goesOn(at + term.length))) count++;
  }
  return count;
}

/** The entries that match, the best first: by BM25, times the number of terms that each has. */
export function search(query: string, entries: Entry[]): Entry[] {
  const [saturation, lengthWeight] = [1.2, 0.75];
  const scored = entries.map((entry) => ({ entry, text: textOf(entry), score: 0, terms: 0 }));
  const meanLength = scored.reduce((sum, { text }) => sum + text.length, 0) / scored.length;
  for (const term of termsOf(query)) {
    const counts = scored.map(({ text }) => countIn(text, term));
    const holders = counts.filter(Boolean).length;
    const rarity = Math.log(1 + (scored.length - holders + 0.5) / (holders + 0.5));
    for (const [index, one] of scored.entries()) {
      const count = counts[index]!;
      const length = 1 - lengthWeight + (lengthWeight * one.text.length) / meanLength;
      one.score += (rarity * count * (saturation + 1)) / (count + saturation * length);
      if (count > 0) one.terms++;
    }
  }
  return scored
    .filter(({ terms }) => terms > 0)
    .sort((a, b) => b.score * b.terms - a.score * a.terms || (a.entry.date < b.entry.date ? 1 : -1))
    .map(({ entry }) => entry);
}

/** The entry with only the few claims that have most to do with the query. */
export function excerpt(entry: Entry, query: string): Entry {
  const terms = termsOf(query);
  const claims = entry.claims
    .map((claim) => ({
      claim,
      hits: terms.filter((term) => countIn(plain(claim.statement), term)).length,
    }))
    .filter(({ hits }) => hits > 0)
    .sort((a, b) => b.hits - a.hits);
  return { ...entry, claims: claims.slice(0, 5).map(({ claim }) => claim) };
}
