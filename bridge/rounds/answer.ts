import { statuses, type Status } from "../../shared/evidence.ts";
import { isPlaced, type Claim } from "../evidence/claim.ts";
import type { Reading } from "../evidence/parse/reply.ts";
import { parseStatement, statementOf } from "../evidence/parse/statement.ts";
import type { Finding } from "./findings.ts";
import type { Observation } from "./observe.ts";
import { coordinateOf } from "./packet.ts";

export interface Answer {
  text: string;
  status: Status;
  /** While it is unresolved between two: each of them. */
  readings?: string[];
  /** The looks' answers that `text` does not give. */
  others: Finding[];
}

/** The worse of several. */
export const weakest = (some: Status[]): Status =>
  statuses.findLast((status) => some.includes(status)) ?? "needs_arbitration";

/** Whether a look's answer only introduces its transcript or table, as in "The text is below". */
export function isAboutCopy(
  answer: Claim,
  kind: Reading["answerKind"],
  objective: string,
): boolean {
  const { plain } = parseStatement(objective);
  const asks = /[?？吗哪几]|\b(?:what|which|who|when|where|how|whether)\b|什么|多少|是否/i.test(
    plain,
  );
  const isSentence = statementOf(answer).words.length > 4;
  return (
    kind !== "value" ||
    !asks ||
    (isSentence &&
      /\b(?:text|lines?|transcri\w+|table|rows?)\b|文字|转写|表格/i.test(answer.statement))
  );
}

export function answerOf(
  { findings, rounds, scene }: Observation,
  objective: string,
  isWholeAsked: boolean,
): Answer {
  const { answers, claims, missing } = findings;
  const write = (finding: Finding) => {
    const { claim } = finding;
    if (!isPlaced(claim)) return claim.statement;
    const image = scene.media.length > 1 && claim.mediaId ? `media_id=${claim.mediaId}; ` : "";
    return `${image}${claim.statement} ${JSON.stringify(coordinateOf(finding, scene))}`.trim();
  };
  const own = answers.length > 0 ? chosen(answers, write) : undefined;
  const copies = claims.filter(({ claim, status }) => claim.copy && status !== "rejected");
  if (copies.length === 0) {
    // Words with no claim under them have nothing that could be checked.
    const isBare = claims.length === 0 && rounds.length > 1;
    return own
      ? { ...own, ...(isBare && { status: "unresolved" }) }
      : fromClaims(claims, rounds.length);
  }

  // A line that no look could read leaves the rest as sure as it was.
  const ofLines = [...copies, ...claims.filter(({ state }) => state === "unknown")].map(
    ({ state, status }) => (state === "unknown" ? "needs_arbitration" : status),
  );
  const status = weakest(isWholeAsked && missing.length > 0 ? [...ofLines, "unresolved"] : ofLines);
  const isRemark = rounds.every(
    ({ look }) => !look?.answer || isAboutCopy(look.answer, look.answerKind, objective),
  );
  if (own && (own.status === "confirmed" || !isRemark))
    return { ...own, status: weakest([own.status, status]) };
  const text = copies[0]!.claim.statement.startsWith("a row")
    ? "The table is in rows."
    : "The text is in transcript.";
  return { text, status, others: answers };
}

/** The answer that stands, or else every reading that may still be right. */
function chosen(answers: Finding[], write: (finding: Finding) => string): Answer {
  const byLength = answers.toSorted((a, b) => b.claim.statement.length - a.claim.statement.length);
  const isCalm = answers.every(({ status, ruling }) => status === "needs_arbitration" && !ruling);
  // Of two wordings that do not conflict, the shorter may leave out what matters.
  const best =
    byLength.find(({ status }) => status === "confirmed") ??
    (isCalm || answers.length === 1 ? byLength[0] : undefined);
  if (best)
    return {
      text: write(best),
      status: best.status,
      others: answers.filter((one) => one !== best),
    };
  const readings = answers.map(write);
  const isRejected = answers.every(({ status }) => status === "rejected");
  const text = readings.join(readings.some((one) => one.includes("\n")) ? "\n|\n" : " | ");
  return { text, status: isRejected ? "rejected" : "unresolved", readings, others: [] };
}

/** Past this, claims that stand in for an answer are pointed to and not repeated. */
const longest = 600;

function fromClaims(claims: Finding[], roundCount: number): Answer {
  const standing = claims.filter(({ status }) => status !== "rejected");
  const several = new Set(standing.map(({ claim }) => claim.mediaId)).size > 1;
  const text = standing
    .map(({ claim: { mediaId, statement } }) =>
      several && mediaId ? `${mediaId}: ${statement}` : statement,
    )
    .join("; ");
  const status =
    standing.length > 0 || roundCount < 2
      ? weakest(standing.map((one) => one.status))
      : "unresolved";
  const pointer = `The model gave no answer line. Its ${standing.length} claims are in final_text.`;
  return { text: text && text.length <= longest ? text : pointer, status, others: [] };
}
