import { lexicon } from "./lexicon.ts";
import type { Token } from "./tokens.ts";

const phraseStarts = new Set(
  [...lexicon.keys()].flatMap((phrase) => /^\S+(?= )/.exec(phrase) ?? []),
);

/** Consecutive words, of which the longest known phrase is taken at each step. */
export function latinWords(words: string[], opensStatement: boolean): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; at < words.length;) {
    let length = phraseStarts.has(words[at]!.toLowerCase()) ? Math.min(4, words.length - at) : 1;
    const phrase = () => words.slice(at, at + length).join(" ");
    while (length > 1 && !lexicon.has(phrase().toLowerCase())) length--;
    tokens.push(wordOf(phrase(), opensStatement && at === 0));
    at += length;
  }
  return tokens;
}

/** The kinds that keep their meaning when capitalised. Any other word is then a label. */
const capitalisable = new Set(["attribute", "place", "part", "whole"]);

function wordOf(text: string, isFirst: boolean): Token {
  const lower = text.toLowerCase();
  const singular = lower.endsWith("s")
    ? lower.replace(/(?<=..)ies$/, "y").replace(/(?<=x|ch|sh|ss)es$|(?<=..[^su])s$/, "")
    : lower;
  const noun = lexicon.get(singular);
  const known =
    lexicon.get(lower) ?? (noun?.kind === "part" || noun?.kind === "whole" ? noun : undefined);
  if (text === lower) return { kind: "word", key: singular, ...known, text };

  const isCode = text.length === 1 || /\S\p{Lu}/u.test(text);
  const isShouted = known?.kind === "not" || known?.attribute === "verdict";
  if (known && (isShouted || (isFirst && (!isCode || text === "A")))) return { ...known, text };
  const spelling = isCode ? "exact" : "anyCase";
  if (known && capitalisable.has(known.kind)) return { ...known, text, spelling };
  return { kind: isCode ? "code" : "name", key: singular, text, spelling };
}

const units = /^(?:px|pt|r?em|m?s|k?g|[kcm]?m|[KMGT]B|k?Hz|)$/;

/** Anything with a digit or an inner sign. 12.5 is not 12.50, because 1.1 is not version 1.10. */
export function figure(text: string): Token[] {
  const [, amount, suffix = ""] = /^([-+$€£¥.]*\d(?:[\d.,:/-]*\d)?%?)([a-zA-Z]*)$/.exec(text) ?? [];
  if (amount && /^(?:st|nd|rd|th)$/.test(suffix)) {
    return [{ kind: "ordinal", key: `第${amount}`, text }];
  }
  if (amount && units.test(suffix)) {
    const isGrouped = /^[-+$€£¥]*[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?%?$/.test(amount);
    const key = isGrouped ? amount.replaceAll(",", "") : amount;
    return [{ kind: "number", key, text: amount }, ...(suffix ? [wordOf(suffix, false)] : [])];
  }
  if (/^#(?:[\da-f]{6}|[\dA-F]{6})$/.test(text)) {
    return [{ kind: "attribute", attribute: "hex", key: text.toLowerCase(), text }];
  }
  return [{ kind: "code", key: text, text, spelling: "exact" }];
}
