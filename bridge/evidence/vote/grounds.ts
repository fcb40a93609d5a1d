// An answer is not confirmed against its own claims.
import { isSeen, type Claim } from "../claim.ts";
import { parseStatement, statementOf, type Statement } from "../parse/statement.ts";
import { keysOf, wordsIn } from "./differences.ts";
import { objectionToValue, type Objection } from "./values.ts";

/** A claim of a look that gave the answer, and how it fared. */
export interface Ground {
  claim: Claim;
  isConfirmed: boolean;
  /** Rejected, disputed, or contradicted by the image. */
  hasFallen: boolean;
}

const yesOrNo = /^(?:(yes|pass|是的?|有|通过)|no|fail|否|不是|没有|不通过)(?=$|\s*[.,;!。，])/i;

export function objectionTo(
  answer: Claim,
  grounds: Ground[],
  objective: string,
): Objection | undefined {
  const [said, question] = [statementOf(answer), parseStatement(objective)];
  const [opening, yes] = yesOrNo.exec(said.text) ?? [];
  const isBare = opening === said.text.replace(/[.。]$/, "");
  const own = keysOf(isBare ? [] : wordsIn(said));
  const keysIn = ({ claim }: Ground) => [...keysOf(wordsIn(statementOf(claim)))];

  // Which claims it rests on is not known, so it is safe from a fallen one only if others carry it.
  const fallen = grounds.filter(({ hasFallen }) => hasFallen).map(keysIn);
  const confirmed = new Set(grounds.filter(({ isConfirmed }) => isConfirmed).flatMap(keysIn));
  const isCarried = own.size > 0 && [...own].every((key) => confirmed.has(key));
  if (fallen.some((keys) => !isCarried || keys.some((key) => own.has(key)))) return "against";

  const isSure = ({ claim }: Ground) => isSeen(claim) && !statementOf(claim).isHedged;
  const claims = grounds.filter(isSure).map(({ claim }) => statementOf(claim));
  if (opening) {
    const verdicts = new Set(grounds.map(({ claim }) => statementOf(claim).verdict));
    const isVerdict = /^(?:pass|fail)|通过/i.test(opening);
    if (yes && (verdicts.has("fail") || verdicts.has("unknown"))) return "against";
    if (!yes && isVerdict && verdicts.has("pass") && !verdicts.has("fail")) return "against";
    const passed = claims.filter(({ verdict }) => verdict).length;
    if (yes && passed > 0 && passed < checksIn(question)) return "unfounded";
    const replies = isVerdict ? [] : claims.flatMap((claim) => replyTo(question, claim) ?? []);
    if (replies.length > 0 && !replies.includes(Boolean(yes))) return "against";
  }
  const objection = isBare ? undefined : objectionToValue(said, claims, question);
  if (objection) return objection;

  // What a look could not see, or could only suppose, it cannot answer.
  const [sure, asked] = [
    new Set(grounds.filter(isSure).flatMap(keysIn)),
    keysOf(wordsIn(question)),
  ];
  const isSupposed = grounds.some((ground) => {
    const keys = isSure(ground) ? [] : keysIn(ground).filter((key) => key !== "uncertain");
    const isAsked = keys.length > 0 && !isCarried && keys.every((key) => asked.has(key));
    return isAsked || keys.some((key) => own.has(key) && !sure.has(key));
  });
  return isSupposed || claims.length === 0 || (said.isHedged && !isCarried)
    ? "unfounded"
    : undefined;
}

/** How many checks a task lists, by its numbers or else by what parts them. */
function checksIn({ plain }: Statement): number {
  const numbered = plain.match(/(?:^|[\s:：;；])\d{1,2}[.)、] ?(?!\d)/g)?.length ?? 0;
  return numbered > 1
    ? numbered
    : plain.split(/[;；]\s*\S|,(?: and)? (?=that |the |there )|，(?=[^，]*[是有已])/).length;
}

/** What a claim makes of a yes-or-no question, if it speaks to it. */
function replyTo(question: Statement, claim: Statement): boolean | undefined {
  if (question.isNegated || claim.verdict) return undefined;
  const asked = wordsIn(question).filter(({ key, kind }) => kind !== "symbol" && key !== "any");
  const [words, keys] = [wordsIn(claim), keysOf(asked)];
  const others = words.filter((word) => !keys.has(word.key.toLowerCase()));
  if (others.length === 0) return !claim.isNegated;
  if (claim.isNegated) return undefined;
  // "Is there an error?" and "the error message is …".
  const named = keysOf(claim.subject);
  if (
    /\b(?:is|are) there\b|有没有|是否有/i.test(question.plain) &&
    asked.every(({ key }) => named.has(key))
  )
    return true;
  const isBound =
    /\b(?:more|less|fewer|least|most|over|under|than)\b|[多少大小]于|至[少多]|超过/i.test(
      question.plain,
    );
  const own = keysOf(words);
  const isOfIt = asked.some(({ key, kind }) => !kind && own.has(key));
  const isOpposite = others.some(
    ({ kind }) =>
      kind &&
      asked.some((word) => word.kind === kind && !own.has(word.key)) &&
      !(kind === "number" && isBound),
  );
  return isOfIt && isOpposite ? false : undefined;
}
