import type { Quotation } from "./quotes.ts";
import * as vocabulary from "./vocabulary.ts";

export interface Word {
  /** As written. Of a quotation, what is between its marks. */
  text: string;
  /** The same for the ways of writing one word. */
  key: string;
  start: number;
  /** For a word that states a value: "quote", "number", "hex", "name", "symbol" or its family. */
  kind?: string;
}

const { familyOf, numberWords, ordinalWords } = vocabulary;

const token =
  /(#[\da-f]{3,8}\b|rgba?\([\d\s,.%/]{5,40}\))|(\d{4}-\d\d-\d\d|[-−+]?[$€£¥]?\d+(?:[.,:]\d+)*%?)|(\p{sc=Han}{1,200})|((?:(?!\p{sc=Han})[\p{L}\p{M}\p{N}_]){1,200}(?:['’][a-z]+)?)|[^\s,.;:，。；：、()（）\-–—]/giu;

/** The dictionary splits or joins some of the words that matter here, so they are cut out first. */
const knownChinese = new RegExp(
  `(${[
    familyOf.keys(),
    vocabulary.changes,
    vocabulary.negations,
    vocabulary.hedges,
    vocabulary.samenesses,
    vocabulary.nouns,
  ]
    .flatMap((words) => [...words])
    .filter((word) => /^\p{sc=Han}{2}|^[左右]$/u.test(word) && !/^不[可在]$/.test(word))
    .sort((a, b) => b.length - a.length)
    .join("|")})`,
);

let segmenter: Intl.Segmenter | undefined;

function chineseWords(run: string): string[] {
  segmenter ??= new Intl.Segmenter("zh", { granularity: "word" });
  return run
    .split(knownChinese)
    .flatMap((part, at) =>
      at % 2 ? part : Array.from(segmenter!.segment(part), ({ segment }) => segment),
    );
}

/** The words of a text, in order. Each of `literals` is one word. */
export function wordsOf(text: string, literals: Quotation[]): Word[] {
  const words: Word[] = [];
  let from = 0;
  for (const literal of [...literals, undefined]) {
    for (const match of text.slice(from, literal?.start).matchAll(token)) {
      const [written, hex, number, chinese, latin] = match;
      let start = from + match.index;
      if (chinese) {
        for (const part of chineseWords(chinese)) {
          // The 四 of 李四 counts nothing.
          const endsName =
            part.length === 1 &&
            /[^是为有第共][二三四五六七八九十]$/.test(chinese) &&
            start === from + match.index + chinese.length - 1;
          words.push(endsName ? { text: part, key: part, start } : wordOf(part, start));
          start += part.length;
        }
      } else if (latin) words.push(wordOf(latin, start));
      else {
        const kind = hex ? "hex" : number ? "number" : "symbol";
        words.push({ text: written, key: written.toLowerCase().replace("−", "-"), start, kind });
      }
    }
    if (!literal) break;
    const inner = text.slice(literal.start + 1, literal.end - 1);
    words.push({ text: inner, key: inner, start: literal.start, kind: "quote" });
    from = literal.end;
  }
  return words;
}

const chineseDigits = "零一二三四五六七八九十";

function wordOf(text: string, start: number): Word {
  const lower = text.toLowerCase();
  const key = /n['’]t$/.test(lower) ? "not" : lower.replace(/['’]s$/, "");
  const known = familyOf.get(key);
  if (known) return { text, start, key: known.key, kind: known.family };
  const numeral = /^第?([二两三四五六七八九十])[个条件行]?$|^第(一)/.exec(key)?.slice(1).join("");
  const number = numeral
    ? chineseDigits.indexOf(numeral.replace("两", "二"))
    : Math.max(numberWords.indexOf(key), ordinalWords.indexOf(key));
  if (number >= 0) return { text, start, key: String(number), kind: "number" };
  const isName = /[\d_]|\p{Ll}\p{Lu}/u.test(text);
  return isName ? { text, start, key: text, kind: "name" } : { text, start, key };
}
