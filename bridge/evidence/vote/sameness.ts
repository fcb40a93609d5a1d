// The only rules by which two lines say the same. Each drops a difference that cannot change what
// is meant. Whatever else differs, by one character, is another statement.
import type { Claim } from "../claim.ts";
import { parseStatement, statementOf, type Statement } from "../parse/statement.ts";
import { familyOf, nouns, numberWords, pointers, quantifiers } from "../parse/vocabulary.ts";
import type { Word } from "../parse/words.ts";

/** Stands for a literal while the words around it are evened out. */
const slot = "\uE000";
const nounBeforeLabel = new RegExp(`^(${nouns.join("|")})( ?)(${slot}\\d+${slot})$`);
const countInWords = new RegExp(
  `(?<=^|^there are )(?:${numberWords.slice(2).join("|")})(?= [a-z])`,
  "i",
);
const colors = [...familyOf].filter(([, { family }]) => family === "color").map(([word]) => word);
export const color = `(?:(?:dark|light|pale|solid) |[深浅淡])?(?:${colors.join("|")})`;
const isColor = new RegExp(`^(?:${color}|(?:about )?#[\\da-f]{6})$`, "i");
const articleBeforeColor = new RegExp(`^an? (?=${color} )`);

/** Equal for two claims that say the same of the same image, wherever they place it. */
export const keyOf = (claim: Claim, statement = statementOf(claim)) =>
  JSON.stringify([claim.mediaId, claim.section, claim.context, wordingOf(statement)]);

export function wordingOf({ text, literals, link, verdict }: Statement): string {
  if (text.includes(slot)) return `${verdict} ${text}`;
  const withSlots = (from: number, to: number) => {
    let [shape, at] = ["", from];
    for (const [index, { start, end }] of literals.entries()) {
      if (start < from || end > to) continue;
      shape += `${text.slice(at, start)}${slot}${index}${slot}`;
      at = end;
    }
    // A space beside a Chinese character.
    return (shape + text.slice(at, to))
      .trim()
      .replace(/(?<=\p{sc=Han}) (?!\p{sc=Han})|(?<!\p{sc=Han}) (?=\p{sc=Han})/gu, "");
  };
  const literalAt = (index: string) => {
    const { start, end } = literals[Number(index)]!;
    return text.slice(start, end).replace(/^["“「]([^]*)["”」]$/, '"$1"');
  };
  const filled = (shape: string, write = literalAt) =>
    shape.replace(/\uE000(\d+)\uE000/g, (_, index: string) => write(index));

  // The capital and the "the" that begin a sentence, and a count that begins it in words.
  const opening = withSlots(0, link?.start ?? text.length)
    .replace(/^(?:The|There|An?(?= [a-z]))\b/, (word) => word.toLowerCase())
    .replace(/^the /, "")
    .replace(countInWords, (word) => String(numberWords.indexOf(word.toLowerCase())));
  const said = link ? withoutStop(withSlots(link.end, text.length)) : "";
  const isCopula = /^(?:is|是|为)$/.test(link?.verb ?? "");
  // "The route is" and "the route", each before its coordinates.
  if (!link || (said === "" && link.verb !== "为" && isCopula)) {
    return JSON.stringify([verdict, filled(withoutStop(opening))]);
  }

  // The order of a label and its noun, the ways to say whose a thing is, and the quotes around a label's own words.
  const subject = filled(
    opening
      .replace(nounBeforeLabel, "$3$2$1")
      .replace(/^([a-z]+) of the ((?:(?! of | in | on ).)+)$/, "$2 $1")
      .replace(/ colou?r$/, (word) => (isColor.test(said) ? "" : word))
      .replace(/的(?=\p{sc=Han}{2,}$)/u, (word) => (said.startsWith(slot) ? "" : word))
      .replace(/(?<=[a-z])['’]s(?= )|的(?=边框|背景|颜色|文字|标题)/g, ""),
    (index) =>
      literalAt(index).replace(/^"(.+)"$/, (all, label: string) =>
        isPlainLabel(label) ? label : all,
      ),
  );
  // Before a quotation these verbs are one. 是…的 is 是, and in it 、 is 且.
  const quoted = said.replace(/^[:：] ?(?=\uE000)/, "");
  const isReading = quoted.startsWith(slot) && /^(?:reads|says|写着|显示为)$/.test(link.verb);
  const value = quoted
    .replace(articleBeforeColor, "")
    .replace(/^[\p{sc=Han}、]{2,}的$/u, (all) =>
      isCopula ? all.slice(0, -1).replaceAll("、", "且") : all,
    );
  return JSON.stringify([
    verdict,
    subject,
    isCopula || isReading ? "is" : link.verb,
    filled(value),
  ]);
}

/** Without its quotes it is still a name. "No", "All" or "Left" would become grammar. */
function isPlainLabel(label: string): boolean {
  if (!/^(?:\p{Lu}\p{L}+(?: \p{L}+)*|[^\P{sc=Han}上下前后中第]{2,})$/u.test(label)) return false;
  const { words, isNegated, link } = parseStatement(label);
  const isGrammar = ({ key, kind }: Word) => kind ?? (pointers.has(key) || quantifiers.has(key));
  return !isNegated && !link && !words.some(isGrammar);
}

const withoutStop = (text: string) => text.replace(/(?<=[^.。\s])[.。]$/, "");

/** An answer is a value, so not even its "the" may differ. */
export function answerKeyOf(answer: Claim): string {
  const text = withoutStop(answer.statement);
  if (/^(?:yes|no|pass|fail)$/i.test(text) || isColor.test(text)) return text.toLowerCase();
  if (text === "是的" || text === "不是") return text === "是的" ? "是" : "否";
  if (isJson(text)) return text.replace(/("(?:[^"\\]|\\.)*")|\s+/g, "$1");
  const quotation = /["“`]([^"“”`]+)["”`]/g;
  // Quotes around the whole, and the dash between two quotations.
  if (/^\uE000(?: [-–—] \uE000)*$/.test(text.replace(quotation, slot))) {
    return Array.from(text.matchAll(quotation), ([, inner]) => inner).join(slot);
  }
  return text;
}

const labelledThing = new RegExp(`^(?:[Tt]he )?["“]([^"“”]+)["”] ?(?:${nouns.join("|")})[.。]?$`);

/** `the "Save" button` says `Save`, and more. */
export const isLabelOf = (label: Claim, thing: Claim) =>
  labelledThing.exec(thing.statement)?.[1] === answerKeyOf(label);

export function isJson(text: string): boolean {
  try {
    return /^[[{]/.test(text) && Boolean(JSON.parse(text));
  } catch {
    return false;
  }
}
