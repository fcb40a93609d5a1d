import { quotationsIn } from "../../parse/quotes.ts";
import { chineseWords } from "./chinese-words.ts";
import { figure, latinWords } from "./latin-words.ts";
import { lexicon, type Meaning } from "./lexicon.ts";

export interface Token extends Meaning {
  /** As written, without quotation marks. */
  text: string;
  /** How closely the other claim's token must be spelled like this one, beyond its key. */
  spelling?: "exact" | "anyCase";
  article?: "the" | "a";
}

/** A statement's words, numbers and quotations, each with what the lexicon knows of it. */
export function tokensOf(statement: string): Token[] {
  const tokens: Token[] = [];
  const quotations = quotationsIn(statement);
  let from = 0;
  for (const quoted of [...quotations, undefined]) {
    const prose = statement.slice(from, quoted?.start);
    const lead = (quotations.length > 0 ? lineBreak : verbatimLead).exec(prose);
    const end = lead ? lead.index + lead[0].length : prose.length;
    readProse(prose.slice(0, end), tokens);
    if (lead) {
      const rest = statement.slice(from + end);
      if (rest) tokens.push(quotation(rest.replace(/^\n|(?<=^.*[\p{L}\d])[.。]$/u, "")));
      break;
    }
    if (quoted) tokens.push(quotation(statement.slice(quoted.start + 1, (from = quoted.end) - 1)));
  }
  return tokens;
}

// Text is also transcribed without a pair of quotation marks: on lines of its own, after "reads",
// as a numbered line, after a mark that is never closed, or as mere punctuation, as in
// "the emoticon is :)".
const lineBreak = /(?=\n)/;
const verbatimLead =
  /(?=\n)|(?:\b(?:reads|says)\b|写着|^[Ll]ine \d+ is\b|^第 ?\d+ ?行[是为])[:：]? *|(?<!\d)["“]|(?:\bis |[是为])(?=[\p{P}\p{Sm} ]{1,8}$)/u;

function quotation(text: string): Token {
  // "Save" may equal Save and "$5" may equal $5, but "bold" is not bold.
  const inner: Token[] = [];
  if (/^[A-Z\d$€£¥#+-][!-~]{0,40}$/.test(text)) readProse(text, inner);
  const key = inner.length === 1 && inner[0]!.text === text ? inner[0]!.key : `"${text}"`;
  return { kind: "quote", key, text, spelling: "exact" };
}

const wordy = String.raw`(?:[^\P{L}\p{sc=Han}]|[\p{M}\d_])+`;
const pieces = new RegExp(
  [
    String.raw`(\p{sc=Han}+)`,
    // A word, a number or a code, with the signs that belong to it.
    String.raw`((?:(?<![\w)])[-+.](?=[\d$€£¥.])|[$€£¥#]){0,3}${wordy}(?:(?:[-./@'\\]|(?<=\d)[,:](?=\d))${wordy})*%?)`,
    String.raw`=>|->|\.{2,}|\*+|\S`,
  ].join("|"),
  "gu",
);
const plainWord = /^(?![A-Z]+-[A-Z])[\p{L}\p{M}-]+$/u;

const punctuation = new Map(
  Object.entries({ and: ", ; 、 。 . ( ) &", is: ": = => | — –", about: "~ ≈" }).flatMap(
    ([word, marks]) => marks.split(" ").map((mark) => [mark, lexicon.get(word)!] as const),
  ),
);

function readProse(prose: string, tokens: Token[]) {
  let words: string[] = [];
  for (const [text, chinese, run] of [...plain(prose).matchAll(pieces), []]) {
    if (run && plainWord.test(run)) {
      for (const word of run.split("-")) words.push(word);
      continue;
    }
    for (const one of latinWords(words, tokens.length === 0)) tokens.push(one);
    words = [];
    if (chinese) for (const one of chineseWords(chinese)) tokens.push(one);
    else if (run) tokens.push(...figure(run));
    else if (text)
      tokens.push({
        kind: "symbol",
        key: text,
        ...(punctuation.get(text) ?? lexicon.get(text)),
        text,
      });
  }
}

/** Each pattern, and the one spelling that it gets. */
const typography: [RegExp, string][] = [
  [/(?<=\w)\(([^()]*)\)(;$)?/g, "⟨$1$2⟩"], // A call, whose brackets and semicolon are code.
  [/(?<!\*)\*\*(?!\*)(?<!\d\*\*(?=\d))|(?<=\p{L})!$/gu, ""],
  [/[−–](?=[$€£¥]?\d)|\b(?:minus|negative) (?=\d)|负 ?(?=\d)/g, "-"],
  [/(?<=\d) ?(?:%|percent\b)/g, "%"],
  [/百分之(\d[\d.]*)/g, "$1%"],
  [/(?<=[$€£¥]) (?=\d)/g, ""],
  [/\(([$€£¥]?\d[\d,.]*)\)/g, "⟨$1⟩"], // These brackets may be an accountant's minus.
  [/(?<=第 ?[\d一二三四五六七八九十百]{1,6} ?)行为/g, "行是"], // Not the word for behaviour.
  [/第 ?(\d+)/g, " $1th "],
  [/n['’]t\b/g, " not"],
  [/\b(there|it)['’]s\b/gi, "$1 is"],
  [/(?<=\w)['’]s\b|(?<=s)['’](?= )/g, "的"],
  [/(?<=\p{L}{2}) - (?=\p{L}{2})/gu, ": "],
];

function plain(prose: string): string {
  // Not NFKC, which would also turn m² into m2.
  const narrow = prose.replace(/[！-～￥]/g, (wide) =>
    wide === "，" ? ", " : wide.normalize("NFKC"),
  );
  return typography.reduce((text, [pattern, spelling]) => text.replace(pattern, spelling), narrow);
}
