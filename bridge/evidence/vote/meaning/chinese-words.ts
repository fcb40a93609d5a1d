import { chineseNumerals, lexicon } from "./lexicon.ts";
import type { Token } from "./tokens.ts";

const numeral = "[零〇一二两三四五六七八九十百千万亿]{1,12}";
const counter = "[个件条张只项处枚辆颗根台行列页次种位名人层步组段本元秒天]";
const words = [...lexicon.keys()]
  .filter((word) => /^\p{sc=Han}{2,}$/u.test(word))
  .toSorted((a, b) => b.length - a.length);
const known = new RegExp(`(第${numeral}|${numeral}(?=${counter}|$)|${words.join("|")})`);
const wholeNumeral = new RegExp(`^(第?)(${numeral})$`);
/** Made at first use: it takes longer to load than all the rest of voting. */
let segmenter: Intl.Segmenter | undefined;

/**
 * Known words of several characters are cut out first, since the segmenter often cuts through them.
 * It then decides whether a single character stands alone: the 下 of 下载 is no place.
 */
export function chineseWords(run: string): Token[] {
  return run
    .split(known)
    .flatMap((text, index) => (index % 2 ? [text] : segments(text)))
    .map(wordOf);
}

function segments(text: string): string[] {
  if (text.length < 2) return text ? [text] : [];
  const cutter = (segmenter ??= new Intl.Segmenter("zh", { granularity: "word" }));
  // The segmenter's time grows with the square of its input.
  return text.match(/.{1,100}/gu)!.flatMap((piece) =>
    Array.from(cutter.segment(piece)).flatMap(({ segment }) => {
      const characters = Array.from(segment);
      return characters.every((one) => lexicon.has(one)) ? characters : [segment];
    }),
  );
}

function wordOf(text: string): Token {
  const [, ordinal, digits] = wholeNumeral.exec(text) ?? [];
  if (!digits) return { kind: "word", key: text, ...lexicon.get(text), text };
  const key = ordinal + (chineseNumerals.get(digits) ?? digits);
  return { kind: ordinal ? "ordinal" : "number", key, text };
}
