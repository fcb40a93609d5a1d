import { evidenceStates, type EvidenceState } from "../../../shared/evidence.ts";
import { cut, findUnquoted, unwrapCode } from "./cut.ts";
import { parseStatement } from "./statement.ts";

/** A claim's text, with everything in it but the mark. */
export interface Marked {
  text: string;
  state: EvidenceState;
}

const spellings: Record<EvidenceState, string> = {
  visible_fact: "visible_fact|可见事实",
  image_candidate: "image_candidate|图像候选",
  runtime_measurement_required: "runtime_measurement_required",
  unknown: "unknown",
};
const loosely = (names: string) => names.replaceAll("_", String.raw`(?:\\?_|[ -])`);
const recognisers = evidenceStates.map(
  (state) => [state, new RegExp(`^(?:${loosely(spellings[state])})$`, "i")] as const,
);
const name = `(${loosely(Object.values(spellings).join("|"))})`;
const field = String.raw`(?:(?:evidence[_ ])?state ?[=:：] ?|状态[:：] ?)?`;
const emphasis = String.raw`[*_\x60]{0,3}`;
const bracketed = String.raw`${emphasis}[[(（【<]${field}${emphasis}${name}${emphasis}[\])）】>]${emphasis}`;

const bullet =
  /^(?:(?:[-*+•·▪◦]|#{1,6}|>|\d{1,3}[.)]|[a-z]\))\s+|•|\d{1,3}[、）]|\(\d{1,3}\)\s+|（\d{1,3}）|\d{1,3}\.(?=\p{sc=Han}|[*[]|[a-z]+_))/u;
const binding = /^(?:[[(]?media_id ?= ?[\w.-]+[\])]?|\[?media_\d+\]?)[;；:：,，|\s]+/;
const separator = String.raw`\s*(?:[:：|;；]|[-–—]{1,2}(?=\s)|——|=>|->|→)`;
const leading = new RegExp(
  [
    String.raw`^${bracketed}(?:\s*[:：])?`,
    String.raw`^(?:\*\*|\x60)${name}[:：](?:\*\*|\x60)`,
    String.raw`^${field}${emphasis}${name}${emphasis}${separator}`,
    String.raw`^(?:\*\*|\x60)${name}(?:\*\*|\x60)`,
    String.raw`^(?!unknown)${name}(?<=_\w+)(?= |$)`,
  ].join("|"),
  "i",
);
// A bare "unknown" at the end of a line is more often a value than a mark.
const elsewhere = new RegExp(
  String.raw`${bracketed}|(?:[-–—→,，;；:：|]{1,2}|[-=]>|(?<=[.。])|(?=\*\*)) ?${field}${emphasis}(?!unknown)${name}${emphasis}[.。]?$|(?:[—–] ?|state ?= ?|\*\*)(unknown)\*{0,2}$`,
  "gi",
);
const another = new RegExp(String.raw`(?<=[;；。.] ?)(?!unknown)(?=${name}[:：])`, "gi");
const onlyName = new RegExp(`^${name}$`, "i");

export function stateNamed(text: string): EvidenceState | undefined {
  return recognisers.find(([, pattern]) => pattern.test(text))?.[0];
}

/** A line without list markers. A number that starts a statement stays. */
export function unlisted(line: string): string {
  let text = line.trim();
  for (let depth = 0; depth < 3 && !/^[>+] ?\d+(?![.)\d])/.test(text); depth++)
    text = text.replace(bullet, "");
  // The whole line in bold, or as code.
  return /^(\*\*|`)((?:(?!\1).)+)\1$/s.exec(text)?.[2] ?? text;
}

/** The claims of a line: none if it has no mark, and several if the model ran them together. */
export function marked(line: string): Marked[] {
  // A line that is quoted is not the model's own.
  if (/^> ?[a-z]/i.test(line)) return [];
  const text = unlisted(line).replace(/^\| (.*) \|$/, "$1");
  const prefix = binding.exec(text)?.[0] ?? "";
  const lead = leading.exec(text.slice(prefix.length));
  const body = lead ? text.slice(prefix.length + lead[0].length) : unwrapCode(text, onlyName);
  const starts = lead ? findUnquoted(body, another).map(({ start }) => start) : [];
  const own = body.slice(0, starts[0]);

  const others = findUnquoted(own, elsewhere);
  const states = [lead?.slice(1), ...others.map(({ groups }) => groups)].flatMap(
    (groups) => stateNamed(groups?.find(Boolean) ?? "") ?? [],
  );
  // Of two marks on one line, the more doubtful holds.
  const state = evidenceStates.findLast((one) => states.includes(one));
  if (!state) return [];
  const isValue = lead && state === "unknown" && states[0] !== state;
  const said = (isValue ? own : cut(own, others)).trim();
  const first = (lead ? prefix : rankOf(line, said)) + said;
  return [
    { text: starts.length > 0 ? first.replace(/[;；]$/, "") : first, state },
    ...starts.flatMap((start, at) =>
      marked(body.slice(start, starts[at + 1]).replace(/[;；] ?$/, "")),
    ),
  ];
}

/** In "2. Bob (visible_fact)" the number is all that is said of Bob. */
function rankOf(line: string, said: string): string {
  const [rank = ""] = /^\d{1,3}[.)、] ?(?!\d)/.exec(line.trimStart()) ?? [];
  return rank && parseStatement(said).link ? "" : rank;
}

export const isListed = (line: string) => /^\s*(?:[-*+•] |\d+[.)、])/.test(line);

const label =
  /^(?:#{1,6} |- )?\*{0,2}(?:((?:final )?answer|(?:最终)?答案|回答)|summary|总结|摘要)(?:[:：]\*\*(?= |$)|\*{0,2} ?[:：])(.*)/is;

/** What an `answer:` or `summary:` line says, which is "" if it leaves that to the next line. */
export function labelled(line: string): { kind: "value" | "summary"; text: string } | undefined {
  const [, boxed] = /^\${0,2}\\boxed\{(?:\\text\{)?([^{}\\]+)\}?\}\${0,2}$/.exec(line) ?? [];
  if (boxed) return { kind: "value", text: boxed };
  const [top = "", ...body] = line.split("\n");
  const written = top
    .replace(/^\*\*([^*]+[:：][^*]+)\*\*$/, "$1")
    .replace(/^#+ (answer|答案)$/i, "$1:");
  const [, isValue, said] = label.exec(written) ?? [];
  if (said === undefined) return undefined;
  const value = said.trim().replace(/^\*\*([\p{L}\p{N}][^*]*)\*\*([.。]?)$/u, "$1$2");
  const text = [value, ...body].join("\n").replace(/^\s*\n/, "");
  return { kind: isValue ? "value" : "summary", text };
}

const verdicts = "pass|fail|通过|不通过|未通过";
const verdictLine = new RegExp(
  String.raw`^${emphasis}(?:${verdicts})${emphasis}[:：]|(?:[:：|—–→(（]|[-=]>| -) ?(?:[✅❌] ?)?${emphasis}(?:${verdicts})${emphasis}[)）]?[.。]?$|(?:=>|^(?:check|检查).*[:：]) ?(?:passed|failed|unknown)[.。]?$`,
  "gi",
);

/** A check's verdict is voted on even when the model left its mark out. */
export function isVerdict(line: string): boolean {
  const text = unlisted(line);
  const isOverall = /^\W*(?:verdict|overall|result|conclusion|结论|总体|结果)/i.test(text);
  return !isOverall && findUnquoted(text, verdictLine).length > 0;
}
