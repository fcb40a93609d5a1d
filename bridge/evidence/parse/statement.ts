import type { Claim } from "../claim.ts";
import { quotationsIn, type Quotation } from "./quotes.ts";
import * as vocabulary from "./vocabulary.ts";
import { wordsOf, type Word } from "./words.ts";

/** The one reading of a statement, which the vote and the checks share. */
export interface Statement {
  /** Without its verdict. */
  text: string;
  /** Text from the image, in which nothing is grammar. */
  literals: Quotation[];
  /** `text` with the inside of each literal blanked. */
  plain: string;
  /** Where the verb that joins a thing to its value stands. */
  link?: { start: number; end: number; verb: string };
  /** All of them. */
  words: Word[];
  /** Those that say something, negations apart: before the link, and after it. */
  subject: Word[];
  value: Word[];
  /** Of a check. */
  verdict?: "pass" | "fail" | "unknown";
  isNegated: boolean;
  /** It guesses, or takes something back. */
  isHedged: boolean;
  /** It is said with a condition, or of another time. */
  isLimited: boolean;
  /** Whether it says that something differs between images, or that it does not. */
  change?: "changed" | "unchanged";
}

const verdictAtEnd =
  /(?:=>|->|→|[:：|—–]) ?[*✅❌ ]{0,4}(pass(?:ed)?|fail(?:ed)?|(?<==> ?)unknown|[不未]?通过)\*{0,2}[.。]?$/i;
const verb =
  /(?<=^|\s)(?:is|are|reads|says|has|have|holds|contains|lists|shows|became)(?=[\s:]|$)|写着|显示为|变为|是(?!否)|(?<![因作成认名改称较]|[^\d ]行)为|(?<![所只具含])有/;

export function parseStatement(written: string): Statement {
  const ending = verdictAtEnd.exec(written.slice(-40));
  const text = ending ? written.slice(0, -ending[0].length).trimEnd() : written;
  const literals = literalsIn(text);
  let plain = "";
  for (const { start, end } of literals) {
    plain += text.slice(plain.length, start + 1) + "░".repeat(end - start - 2);
  }
  plain += text.slice(plain.length);

  const found = verb.exec(plain);
  const link = found && { start: found.index, end: found.index + found[0].length, verb: found[0] };
  const words = wordsOf(text, literals);
  // At the end of a statement "on" is a state, and no preposition.
  const last = words.at(-1);
  if (last && !last.kind && /^(?:on|off)$/.test(last.key)) last.kind = "power";
  const own = words.filter(({ kind }) => kind !== "quote");
  const has = (set: Set<string>) =>
    own.some(({ key, text }) => set.has(key) || set.has(text.toLowerCase()));
  const isNegated = own.some(isNegation);
  const content = words.filter(
    (word) =>
      word.kind === "quote" ||
      word.kind === "power" ||
      !(
        isFiller(word) ||
        isNegation(word) ||
        (link && word.start >= link.start && word.start < link.end)
      ),
  );
  const isChange = has(vocabulary.changes) || /\bno longer\b/.test(plain);
  const isSame = has(vocabulary.samenesses);
  return {
    text,
    literals,
    plain,
    ...(link && { link }),
    words,
    subject: content.filter(({ start }) => !link || start < link.start),
    value: content.filter(({ start }) => link && start >= link.end),
    ...(ending && { verdict: verdictOf(ending[1]!) }),
    isNegated,
    // "May" is a month.
    isHedged: own.some(({ key, text }) => vocabulary.hedges.has(key) && text !== "May"),
    isLimited: has(vocabulary.conditions),
    ...((isChange || isSame) && { change: changeOf(own, isChange) }),
  };
}

const parsed = new WeakMap<Claim, Statement>();

export function statementOf(claim: Claim): Statement {
  let statement = parsed.get(claim);
  if (!statement) parsed.set(claim, (statement = parseStatement(claim.meaning ?? claim.statement)));
  return statement;
}

/** "A" is an article only in lower case, or at the start. */
const isFiller = ({ text, key, start }: Word) =>
  vocabulary.fillers.has(key) && (text !== "A" || start === 0);

export const isNegation = ({ key, kind }: Word) =>
  kind === undefined && (vocabulary.negations.has(key) || /^[不没][^同变锈断仅过]/.test(key));

function verdictOf(word: string): Statement["verdict"] {
  if (/unknown/i.test(word)) return "unknown";
  return /^(?:pass|通过)/i.test(word) ? "pass" : "fail";
}

/** A negation counts only before the word: "it changed and nothing else did" tells of a change. */
function changeOf(words: Word[], isChange: boolean): Statement["change"] {
  const cues = isChange ? vocabulary.changes : vocabulary.samenesses;
  const at = words.findIndex(({ text }) => cues.has(text.toLowerCase()));
  const isDenied = at >= 0 && words.slice(isChange ? 0 : Math.max(0, at - 2), at).some(isNegation);
  return isChange === isDenied ? "unchanged" : "changed";
}

/**
 * The quotations. Code has marks of its own, as in "a.split(",")", and nothing tells which mark
 * closes which. So unless each one stands as in prose, all from the first to the last is one.
 */
function literalsIn(text: string): Quotation[] {
  const quotations = quotationsIn(text);
  if (quotations.length < 2) return quotations;
  const isProse = ({ start, end }: Quotation) =>
    !/[=([{\\+] ?$/.test(text.slice(Math.max(0, start - 2), start)) &&
    !/^[\s)\]},;]|[\s([{=,]$/.test(text.slice(start + 1, end - 1));
  if (quotations.every(isProse)) return quotations;
  return [{ start: quotations[0]!.start, end: quotations.at(-1)!.end }];
}
