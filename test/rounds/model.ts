import { scriptedEngine } from "../scripted-engine.ts";

/** The `[id, text]` of each candidate in a third round's prompt. */
export const candidatesIn = (prompt) =>
  [...prompt.matchAll(/^(C\d+): (.*)$/gm)].map(([, id, text]) => [id, text]);

/** A third round that goes by the words in each candidate. */
export function decide(prompt, { confirm = [], reject = [] } = {}) {
  const has = (text, words) => words.some((word) => text.includes(word));
  return candidatesIn(prompt)
    .map(([id, text]) => {
      if (has(text, reject)) return `${id}: rejected`;
      return `${id}: ${has(text, confirm) ? "confirmed" : "unknown"}`;
    })
    .join("\n");
}

/** A model whose rounds answer `a`, `b` and then by `third`. An error is thrown, not answered. */
export const rounds =
  (a, b = a, third = {}) =>
  ({ prompt }, index) => {
    const answer = [a, b, third instanceof Error ? third : decide(prompt, third)][index % 3];
    if (answer instanceof Error) throw answer;
    return answer;
  };

export const statements = (result, status) =>
  result.consensus.claims.filter((claim) => claim.status === status).map((one) => one.statement);

export const codes = (result) => result.warnings.map((warning) => warning.code);

export const warningOf = (result, code) =>
  result.warnings.find((warning) => warning.code === code)?.message;

/** A scripted engine whose results come in full, unless a request says otherwise. */
export function detailedEngine(...script) {
  const engine = scriptedEngine(...script);
  return {
    ...engine,
    call: (request, caller?) => engine.call({ detail: "full", ...request }, caller),
  };
}
