import { isLeadIn } from "./asides.ts";
import { unlisted } from "./marks.ts";

export interface Decision {
  /** Such as "C1". */
  candidateId: string;
  decision: "confirmed" | "rejected" | "corrected" | "unknown";
  /** What the third look says instead, if it says so. */
  correction?: string;
}

const wordings: [Decision["decision"], string][] = [
  ["confirmed", "confirmed|已?确认"],
  ["rejected", "rejected|incorrect|已?(?:拒绝|否决|驳回)|不正确"],
  ["corrected", "corrected(?: to)?|已?(?:更正|修正|纠正)为?"],
  ["unknown", "unknown|uncertain|未知|不确定|无法确认"],
];
const head = String.raw`(?:decision ?[=:：] ?)?(C\d{1,6}) ?(?:[:：=|→]|[-=]>| ) ?`;
const verdict = `(?:${wordings.map(([, words]) => `(${words})`).join("|")})(?![a-z])`;
const decisionLine = new RegExp(`^${head}(?:${verdict})?(.*)$`, "is");
const bare = `${head}${verdict}`;
const severalBare = new RegExp(`^(?:${bare}[,;，； ]{0,3}){2,500}$`, "i");

/**
 * The decisions of a third look. It confirms only by a bare verdict, or by one whose remainder
 * `restates` the candidate. A reply that has anything in it but decisions confirms nothing, since
 * any such line may take a verdict back.
 */
export function readDecisions(
  text: string,
  restates: (candidateId: string, text: string) => boolean,
): Decision[] {
  const decisions = new Map<string, Decision>();
  const mentioned = new Set<string>();
  let hasOtherText = false;
  for (const [at, line] of linesOf(text).entries()) {
    const [, id, ...fields] = decisionLine.exec(line) ?? [];
    if (!id) {
      hasOtherText ||= at > 0 || !isLeadIn(line);
      continue;
    }
    const candidateId = id.toUpperCase();
    const rest = fields.pop()!.replace(/^\s*(?:[-=]>|[:：;；,，|—–→]|[-.。](?= |$))?\s*/, "");
    const said = wordings[fields.findIndex(Boolean)]?.[0] ?? "unknown";
    const isQualified = said === "confirmed" && rest !== "" && !restates(candidateId, rest);
    const earlier = decisions.get(candidateId)?.decision ?? said;
    const decision = isQualified || earlier !== said ? "unknown" : said;
    const isCorrection =
      decision === "corrected"
        ? /[\p{L}\p{N}]/u.test(rest)
        : decision === "rejected" && /[\d"“]/.test(rest);
    decisions.set(candidateId, {
      candidateId,
      decision,
      ...(isCorrection && { correction: rest }),
    });
    if (decision === "confirmed") continue;
    for (const [other] of rest.matchAll(/\bC\d+\b/g)) mentioned.add(other);
    // The text that it quotes runs on, so the lines below may be the image's.
    hasOtherText ||= /[:：]$/.test(rest) || rest.split(/["“”]/).length % 2 === 0;
  }
  return [...decisions.values()].map((one) =>
    one.decision === "confirmed" && (hasOtherText || mentioned.has(one.candidateId))
      ? { ...one, decision: "unknown" }
      : one,
  );
}

/** Without fences, a table's frame, and emphasis on an id or a verdict. */
function linesOf(text: string): string[] {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  const isRule = (line = "") => /^\|[-:| ]+$/.test(line);
  const isHeader = (line: string, at: number) => isRule(lines[at + 1]) && !/C\d/i.test(line);
  return lines
    .filter((line, at) => !/^(?:`{3,}\w*)?$/.test(line) && !isRule(line) && !isHeader(line, at))
    .map((line) =>
      (line.startsWith(">") ? line : unlisted(line))
        .replace(/ ?[✅❌]$/u, "")
        .replace(/^\| ?(.*?) ?\|$/, "$1")
        .replace(/^[CＣ][０-９\d]+/, (id) => id.normalize("NFKC"))
        .replace(/^(\*\*|`)(C\d+[:：]?(?: \w+)?)\1/, "$2")
        .replace(/^(C\d+[:：] ?)(\*\*|`)(\p{L}+)\2/u, "$1$3"),
    )
    .flatMap((line) => (severalBare.test(line) ? line.match(new RegExp(bare, "gi"))! : line));
}
