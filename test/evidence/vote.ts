import { readAnswer } from "../../bridge/evidence/parse/answer.ts";
import { arbitrationPrompt } from "../../bridge/evidence/prompts/images.ts";
import { openCandidates, tally } from "../../bridge/evidence/vote/voting.ts";

/** Votes on two answers. `judge` plays the third round: it gets each candidate's line of the prompt. */
export function vote(a: string, b: string, judge = (_line: string) => "unknown") {
  const rounds = [
    { roundId: "A", ...readAnswer(a) },
    { roundId: "B", ...readAnswer(b) },
  ] as const;
  const candidates = openCandidates(...rounds);
  const prompt = arbitrationPrompt({ objective: "Look", language: "en", pictures: [], candidates });
  const text = [...prompt.matchAll(/^(C\d+): (.*)$/gm)]
    .map(([, id, line]) => `${id}: ${judge(line)}`)
    .join("\n");
  const third = candidates.length > 0 ? { roundId: "C", text } : undefined;
  const result = tally({ rounds: [...rounds], third, language: "en" });
  const confirmed = result.claims
    .filter(({ status }) => status === "confirmed")
    .map(({ claim }) => claim.statement);
  return { ...result, candidates, confirmed, sends: third ? 3 : 2 };
}

export const facts = (...statements: string[]) =>
  statements.map((statement) => `visible_fact: ${statement}`).join("\n");

export const confirmAll = () => "confirmed";
