import { oneLine, type Claim } from "../claim.ts";
import { atomKinds } from "./ledger.ts";
import { findUnquoted, type TextRange } from "./cut.ts";
import { claimOf } from "./fields.ts";
import { marked, unlisted } from "./marks.ts";

export interface Decision {
  /** Such as "C1". */
  candidateId: string;
  decision: "confirmed" | "rejected" | "corrected" | "unknown";
  /** What the third round says instead, if it says so. */
  correction?: Claim;
}

const wordings: [Decision["decision"], string][] = [
  // "correct: 5 errors" confirms nothing, so these words count only when they stand first and alone.
  ["confirmed", "confirmed|已?确认|已?证实|^(?:confirm|verified|correct|正确|属实|成立)(?![:：])"],
  [
    "rejected",
    "rejected|已?(?:拒绝|否决|驳回)|^(?:reject|refuted|incorrect|wrong|错误|不正确|不属实|不成立)",
  ],
  ["corrected", "corrected|correction|已?(?:更正|修正|纠正)"],
  [
    "unknown",
    String.raw`unknown|uncertain|unclear|unsure|un(?:confirm|verifi)ed|未知|不确定|(?:无法|不能|未|部分)(?:确认|确定|判断|证实)` +
      String.raw`|(?:not|cannot be|can't be|cannot|partly|partially|probably|likely) (?:confirm|verif|reject)\w*`,
  ],
];
const anyWording = wordings.map(([, words]) => `(${words})`).join("|");
const separator = String.raw`[:：=|｜;；,，.。()（）[\]【】—–→/]|[-=]>| - `;
const padding = String.raw`[\s✅❌✓✗]{0,8}`;
/** A decision is a field of its own: the word inside a sentence decides nothing. */
const decisionField = new RegExp(
  String.raw`(?<=(?:^|${separator})${padding})(?:${anyWording})(?=${padding}(?:$|${separator})| (?:because|since|as)\b|(?<=corrected) |(?<=正)为)`,
  "gi",
);
const reservation =
  /[?？]|\b(?:but|however|except|although|though|actually|should be|instead|false|wrong|incorrect|no\.?$)\b|但|不过|然而|除了|应为|实际[为是上]|有误|否$/gi;

const ids = String.raw`C\d{1,6}(?:(?: ?[,，、&/~–-] ?| and |和)C\d{1,6}){0,200}`;
const label = String.raw`(?:decision ?[=:：] ?|candidate |候选 ?)`;
const subjects = new RegExp(
  String.raw`^[|｜\s]{0,9}${label}?[[(【]?(${ids})\b[\])】]?|(?:[,，;；|] ?)?${label}?\b(${ids})(?= ?[:：=])`,
  "gi",
);
const grouped = new RegExp(String.raw`^(\S+?) ?[:：] ?(${ids})[.。]?$`, "i");
const emphasised = new RegExp(
  String.raw`(\*\*|__|\x60)(${label}?${ids}[:：]?(?: ?\w+)?|(?:${anyWording})[:：.]?)\1`,
  "gi",
);

/**
 * One decision for each candidate that the text decides. Two different ones for a candidate, or a
 * confirmation with a "but", are `unknown`. `asked` holds the candidates' statements by id, so that
 * one that is repeated, such as "status: confirmed", is not taken for a decision.
 */
export function readDecisions(text: string, asked = new Map<string, string>()): Decision[] {
  const decisions = new Map<string, Decision>();
  for (const { list, reply, isAside } of text.split(/\r\n?|\n/).flatMap(repliesIn)) {
    for (const candidateId of expand(list)) {
      const read = decide(reply, oneLine(asked.get(candidateId) ?? ""));
      const earlier = decisions.get(candidateId);
      if (!read || earlier?.decision === read.decision) continue;
      if (isAside && read.decision === "confirmed" && !earlier) continue;
      decisions.set(candidateId, { candidateId, ...(earlier ? { decision: "unknown" } : read) });
    }
  }
  return [...decisions.values()];
}

/** An aside stands in the middle of a sentence. It can withdraw a confirmation, but not give one. */
function repliesIn(written: string): { list: string; reply: string; isAside?: boolean }[] {
  const line = unlisted(written)
    .replace(/^[CＣ][０-９\d]+/, (id) => id.normalize("NFKC"))
    .replace(emphasised, "$2");
  const [, word, list] = grouped.exec(line) ?? [];
  if (word && list) return [{ list, reply: word }];
  const found = findUnquoted(line, subjects);
  const isAside = found[0]?.start !== 0 && !/decision ?=/i.test(line);
  // A correction runs to the end of its line, and may speak of a spreadsheet's cell C2.
  const replies = found.filter(
    ({ end }, at) => at === 0 || fieldsOf(line.slice(end, found[at + 1]?.start)).length > 0,
  );
  return replies.map(({ end, groups }, at) => ({
    list: groups.find(Boolean)!,
    reply: line
      .slice(end, replies[at + 1]?.start)
      .replace(/^\s*(?:[:：=.)|｜]|is )/, "")
      .trim(),
    isAside,
  }));
}

/** "C1, C3-C5" */
function expand(list: string): string[] {
  return [...list.matchAll(/C(\d+)(?: ?[~–-] ?C(\d+))?/gi)].flatMap(([, from, to = from]) => {
    const length = Math.min(Number(to) - Number(from) + 1, 1000);
    return Array.from({ length }, (_, offset) => `C${Number(from) + offset}`);
  });
}

function fieldsOf(reply: string) {
  return findUnquoted(reply, decisionField).map(({ groups, ...span }) => ({
    ...span,
    decision: wordings[groups.findIndex(Boolean)]![0],
  }));
}

function decide(reply: string, statement: string): Omit<Decision, "candidateId"> | undefined {
  const echo = reply.indexOf(statement);
  const isOwn = ({ start, end }: TextRange) =>
    echo < 0 || start < echo || end > echo + statement.length || end - start === reply.length;
  const fields = fieldsOf(reply).filter(isOwn);
  const correction = fields.find(({ decision }) => decision !== "rejected");
  if (correction?.decision === "corrected") {
    return { decision: "corrected", ...correctionIn(reply.slice(correction.end)) };
  }
  const decision = fields[0]?.decision;
  const isDoubtful =
    fields.some((field) => field.decision !== decision) ||
    (decision === "confirmed" &&
      (findUnquoted(reply, reservation).some(isOwn) || givesOtherValue(reply, statement)));
  return decision && { decision: isDoubtful ? "unknown" : decision };
}

const anyAtom = new RegExp(String.raw`\b(?:${atomKinds.join("|")})=.*`);

/** "confirmed (I count 4)" does not confirm 3. */
function givesOtherValue(reply: string, statement: string): boolean {
  const [atom] = anyAtom.exec(reply) ?? [];
  if (atom && !atom.startsWith(statement)) return true;
  const words = reply.replace(/\[\[[^a-z]*?\]\]|\b(?:C|media_)\d\w*/gi, "");
  return [/\d+(?:[.,]\d+)*/g, /(?<=["“])[^"“”]+(?=["”])/g].some((kind) => {
    const [given, claimed] = [words, statement].map((text): string[] => text.match(kind) ?? []);
    return (
      given!.length > 0 && claimed!.length > 0 && !given!.some((one) => claimed!.includes(one))
    );
  });
}

function correctionIn(rest: string): { correction?: Claim } {
  const text = rest
    .replace(/^\s*(?:[-=]>|[:：=|｜;；,，—–→]|[-.。](?= )|to\b:?|为[:：]?)?/, "")
    .replace(/^\s*(?:correction|statement) ?[=:：]|[|｜]$/g, "")
    .trim()
    .replace(/^[(（]([^()（）]*)[)）]$/, "$1");
  if (!/[\p{L}\p{N}]/u.test(text)) return {};
  const [line] = marked(text);
  return { correction: claimOf(line?.text ?? text, line?.state ?? "image_candidate").claim };
}
