// An answer is not confirmed against its own claims.
import { isSeen, type Claim } from "../claim.ts";
import { parseStatement, statementOf, type Statement } from "../parse/statement.ts";
import type { Word } from "../parse/words.ts";
import { contentOf, isNearMiss, looseKey, unquoted } from "./differences.ts";

/** A claim of a look that gave the answer, and how it fared. */
export interface Ground {
  claim: Claim;
  isConfirmed: boolean;
  /** Rejected, disputed, or contradicted by the image. */
  hasFallen: boolean;
}

/** `against`: its claims say otherwise. `unfounded`: they do not show how it was come by. */
export type Objection = "against" | "unfounded";

const allOf = (claim: Claim) => unquoted(contentOf(statementOf(claim)));
const keysOf = (words: Word[]) => new Set(words.map(looseKey));

export function objectionTo(
  answer: Claim,
  grounds: Ground[],
  objective: string,
): Objection | undefined {
  const [said, question] = [statementOf(answer), parseStatement(objective)];
  const opening =
    /^(yes|no|pass|fail|是的?|否|不是|有|没有|通过|不通过)(?=$|[\s]*[.,;!。，])/i.exec(
      said.text,
    )?.[1];
  const values = opening === said.text.replace(/[.。]$/, "") ? [] : allOf(answer);
  const own = keysOf(values);
  const mentions = ({ claim }: Ground) => allOf(claim).some((word) => own.has(looseKey(word)));
  const stated = (ones: Ground[]) => keysOf(ones.flatMap(({ claim }) => allOf(claim)));

  // Which claims it rests on is not known, so it is safe from a fallen one only if others carry it.
  const fallen = grounds.filter(({ hasFallen }) => hasFallen);
  const confirmed = stated(grounds.filter(({ isConfirmed }) => isConfirmed));
  const isCarried = own.size > 0 && [...own].every((key) => confirmed.has(key));
  if (fallen.some(mentions) || (fallen.length > 0 && !isCarried)) return "against";

  const seen = grounds.filter(({ claim }) => isSeen(claim));
  const claims = seen.map(({ claim }) => statementOf(claim));
  const verdicts = new Set(grounds.map(({ claim }) => statementOf(claim).verdict));
  if (opening) {
    const isYes = /^(?:yes|pass|是|有|通过)/i.test(opening);
    const isVerdict = /^(?:pass|fail)|通过/i.test(opening);
    if (isYes && (verdicts.has("fail") || verdicts.has("unknown"))) return "against";
    if (!isYes && isVerdict && verdicts.has("pass") && !verdicts.has("fail")) return "against";
    const replies = isVerdict ? [] : claims.flatMap((claim) => replyTo(question, claim) ?? []);
    if (replies.length > 0 && !replies.includes(isYes)) return "against";
  }

  const objection = objectionToValues(values, said, claims, question);
  if (objection) return objection;
  // What a look could not see, or could only suppose, it cannot answer.
  const seenKeys = stated(seen);
  const asked = keysOf(unquoted(contentOf(question)));
  const isSupposed = grounds.some(({ claim }) => {
    if (isSeen(claim)) return false;
    const words = allOf(claim)
      .map(looseKey)
      .filter((key) => key !== "uncertain");
    return opening
      ? words.every((key) => asked.has(key))
      : words.some((key) => own.has(key) && !seenKeys.has(key));
  });
  return isSupposed || seen.length === 0 ? "unfounded" : undefined;
}

/** What a claim makes of a yes-or-no question, if it is in the question's own words. */
function replyTo(question: Statement, claim: Statement): boolean | undefined {
  if (question.isNegated || claim.verdict) return undefined;
  const asked = unquoted(contentOf(question));
  const keys = keysOf(asked);
  const [other, ...more] = unquoted(contentOf(claim)).filter((word) => !keys.has(looseKey(word)));
  if (!other) return !claim.isNegated;
  const isOpposite =
    more.length === 0 &&
    !claim.isNegated &&
    other.kind &&
    asked.some(({ kind }) => kind === other.kind);
  return isOpposite && other.kind !== "number" ? false : undefined;
}

function objectionToValues(
  values: Word[],
  said: Statement,
  claims: Statement[],
  question: Statement,
) {
  const affirmed = claims.filter(({ isNegated, verdict }) => !isNegated && verdict !== "fail");
  const assertedIn = (claim: Statement) => unquoted(claim.link ? claim.value : claim.subject);
  const asserted = affirmed.flatMap(assertedIn);
  const anywhere = affirmed.flatMap((claim) => unquoted(contentOf(claim)));
  const [keys, texts] = [keysOf(anywhere), new Set(anywhere.map(({ text }) => text))];
  const asked = keysOf(unquoted(contentOf(question)));
  const isShort = values.length > 0 && values.length <= 3;

  const [only] = values;
  if (values.length === 1 && only?.kind === "number") {
    const counts = countsIn(affirmed, question);
    if (counts.length > 0) return counts.includes(only.key) ? undefined : "against";
  }
  // The whole of a short answer against the whole of a value: "Admin" and "admin", "env" and ".env".
  const bare = said.text.replace(/^["“]|["”]?[.。]?$/g, "");
  const wholes = affirmed.flatMap(({ value }) =>
    value.filter(({ kind }) => kind === "quote").map(({ text }) => text),
  );
  if (
    isShort &&
    !wholes.includes(bare) &&
    wholes.some((text) => isNearMiss(text, bare) && !/\d/.test(bare))
  )
    return "against";

  // A claim about the very thing that was asked for must give the answer's value.
  const isAsked = ({ subject, value }: Statement) =>
    value.length > 0 &&
    subject.length > 0 &&
    unquoted(subject).every((word) => asked.has(looseKey(word)));
  const lacking = values.filter((word) => !keys.has(looseKey(word)) && !asked.has(looseKey(word)));
  const direct = affirmed.filter(isAsked);
  const own = keysOf(values);
  if (
    isShort &&
    direct.length === 1 &&
    !said.isNegated &&
    values.some((word) => !asked.has(looseKey(word)))
  ) {
    const isGiven = unquoted(contentOf(direct[0]!)).some((word) => own.has(looseKey(word)));
    const kinds = new Set(assertedIn(direct[0]!).map(({ kind }) => kind));
    if (!isGiven && values.some(({ kind }) => kinds.has(kind))) return "against";
  }
  const denied = keysOf(claims.filter(({ isNegated }) => isNegated).flatMap(assertedIn));
  if (
    isShort &&
    !said.isNegated &&
    values.every((word) => denied.has(looseKey(word)) && !keys.has(looseKey(word)))
  )
    return "against";

  let objection: Objection | undefined;
  for (const word of (isShort ? values.filter(({ text }) => !texts.has(text)) : lacking).slice(
    0,
    50,
  )) {
    if (word.kind && keys.has(looseKey(word))) continue;
    const rivals = [
      ...keysOf(
        asserted.filter(({ kind, key }) => kind === word.kind && !own.has(key.toLowerCase())),
      ),
    ];
    if (!word.kind) {
      const isMisspelt =
        isShort && !keys.has(looseKey(word)) && rivals.some((key) => isNearMiss(key, word.key));
      if (isMisspelt) return "against";
    } else if (
      rivals.length > 0 &&
      word.kind !== "symbol" &&
      !isDerived(word, asserted, affirmed.length)
    ) {
      // A sentence may well name a colour or a place that no claim has.
      if (!isShort && word.kind !== "number" && word.kind !== "name") continue;
      if (isShort && rivals.length === 1) return "against";
      objection = "unfounded";
    }
  }
  return objection;
}

/** The counts that claims give of what was asked, outright or by listing "item 1", "item 2" and so on. */
function countsIn(claims: Statement[], question: Statement): string[] {
  if (!/\bhow many\b|\bcount\b|\bnumber of\b|多少[个条张]|几|数一/i.test(question.plain)) return [];
  const asked = keysOf(contentOf(question));
  const items = claims.filter(({ plain }) => /^item \d+ |^第 ?\d+ ?个/i.test(plain));
  const outright = claims.flatMap((claim) => {
    const words = contentOf(claim).filter(
      ({ key }) => !/^(?:number|count|total|数量|共)$/.test(key),
    );
    const [number, another] = words.filter(({ kind }) => kind === "number");
    const isOfAsked = words.every((word) => word === number || asked.has(looseKey(word)));
    return number && !another && isOfAsked && !items.includes(claim) ? number.key : [];
  });
  const listed = new Set(items.map(({ plain }) => /\d+/.exec(plain)![0])).size;
  return outright.length > 0 ? outright : listed > 0 ? [String(listed)] : [];
}

/** A sum, a difference, or how many claims there are. */
function isDerived({ key, kind }: Word, asserted: Word[], claimCount: number): boolean {
  const amount = (text: string) => Number(text.replace(/[^\d.-]/g, ""));
  const numbers = asserted.filter((word) => word.kind === "number").map((word) => amount(word.key));
  const some = numbers.slice(0, 30);
  const sums = some.flatMap((x, at) => some.slice(at + 1).flatMap((y) => [x + y, Math.abs(x - y)]));
  const results = [
    ...sums,
    numbers.reduce((sum, x) => sum + x, 0),
    ...(claimCount > 1 ? [claimCount] : []),
  ];
  return kind === "number" && results.some((result) => Math.abs(result - amount(key)) < 1e-6);
}
