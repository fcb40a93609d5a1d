import type { Status } from "../evidence/vote/voting.ts";
import type { Findings } from "./findings.ts";
import { isContradicted } from "./pixel-checks.ts";

/** Short enough for the first page of any result, in any script. */
const longest = 600;

interface Answer {
  answer: string;
  status: Status;
}

/** The headline. A model that gave none still said something: its claims, or else its prose. */
export function answerOf(findings: Findings, texts: string[]): Answer {
  if (findings.answer) return { answer: findings.answer, status: findings.answerStatus };
  const standing = findings.claims.filter(({ status }) => status !== "rejected");
  const unverified = texts.length > 1 ? "unresolved" : "needs_arbitration";
  const confirmed = standing.filter(({ status }) => status === "confirmed");
  const best = confirmed.length > 0 ? confirmed : standing;
  if (best.length === 0) {
    const prose = [...new Set(texts.map((text) => text.trim()))];
    const answer = prose.map((text) => opening(text, longest / prose.length)).join(" | ");
    return { answer, status: unverified };
  }
  const several = new Set(best.map(({ claim }) => claim.mediaId)).size > 1;
  const statements = best.map(({ claim: { mediaId, statement } }) =>
    several && mediaId ? `${mediaId}: ${statement}` : statement,
  );
  const settled = confirmed.length === standing.length;
  const status = settled ? "confirmed" : standing.some(isContradicted) ? "unresolved" : unverified;
  return { answer: opening(statements.join("; "), longest), status };
}

function opening(text: string, length: number): string {
  const characters = Array.from(text.slice(0, 2 * length + 1));
  return characters.length > length ? `${characters.slice(0, length).join("")}…` : text;
}
