import { statuses, type Status } from "../../shared/evidence.ts";
import { oneLine } from "../evidence/claim.ts";
import { roundPoint } from "../evidence/coordinates.ts";
import { parseStatement, statementOf } from "../evidence/parse/statement.ts";
import type { Bilingual, Language } from "../evidence/prompts/language.ts";
import { leftovers, wordsIn } from "../evidence/vote/differences.ts";
import type { Answer } from "./answer.ts";
import type { Finding } from "./findings.ts";
import type { Observation } from "./observe.ts";

const titles: Record<Status, Bilingual> = {
  confirmed: { en: "Confirmed:", zh: "已确认：" },
  needs_arbitration: { en: "Seen once, not checked:", zh: "仅一轮看到，未经核查：" },
  unresolved: { en: "Unresolved:", zh: "未决：" },
  rejected: { en: "Rejected:", zh: "已否决：" },
};

/** After one round, its reply. After several, all that they said which `answer` does not give. */
export function finalTextOf(
  observation: Observation,
  { text: answer, others: otherAnswers }: Answer,
  language: Language,
): string {
  const { rounds, findings, scene } = observation;
  const looks = rounds.filter(({ look }) => look);
  if (rounds.length === 1 && !observation.isReadLocally) return rounds[0]!.text;
  if (
    findings.outcome === "no-consensus" &&
    !findings.rulings.length &&
    !findings.claims.some(({ doubt, otherWording }) => doubt === "contradicted" || otherWording)
  ) {
    const texts = looks.filter(({ text }, at) => at === 0 || text !== looks[0]!.text);
    return texts
      .map(({ roundId, text }) => `## ${roundId} (unverified)\n${unfenced(text)}`)
      .join("\n\n");
  }

  const remarks = [...new Set(looks.flatMap(({ look }) => look!.remarks))];
  const sections = statuses.flatMap((status) => {
    const ofStatus = findings.claims.filter((one) => one.status === status);
    const copied = ofStatus.filter(({ claim }) => claim.copy && status !== "rejected");
    const unit = copied[0]?.claim.statement.startsWith("a row") ? "rows" : "lines of transcript";
    const lines = [
      ...otherAnswers
        .filter((one) => one.status === status && !isRetold(answer, one))
        .map(({ claim }) => `answer: ${differenceFrom(answer, claim.statement)}`),
      ...(copied.length > 0
        ? [`${new Set(copied.map(({ position }) => position)).size} ${unit}`]
        : []),
      ...ofStatus
        .filter(({ claim }) => !claim.copy || status === "rejected")
        .map((one) => lineOf(one, scene.media.length > 1)),
      ...(status === "needs_arbitration" ? remarks.map((text) => `remark: ${text}`) : []),
    ];
    return lines.length > 0
      ? [titles[status][language], ...lines.map((line) => `- ${indented(line)}`)]
      : [];
  });
  return sections.join("\n");
}

/** Without the fence that the prompt asks for. */
const unfenced = (reply: string) => /^```\n((?:(?!```)[^])*)\n```$/.exec(reply)?.[1] ?? reply;

/** No line of a quotation can pass for an item or a title. */
const indented = (text: string) => text.replace(/\r\n|[\n\r\v\f\u0085\u2028\u2029]/g, "\n    ");

function lineOf({ claim, state, checks, otherWording }: Finding, namesImage: boolean): string {
  const { mediaId, section, statement, at, nextCheck } = claim;
  const { inOther } = checks;
  const list = (name: string, places: number[][]) =>
    places.length > 0 && `${name}=${JSON.stringify(places.length > 1 ? places : places[0])}`;
  return [
    namesImage && mediaId && `${mediaId}:`,
    section && `${oneLine(section)}:`,
    statement,
    otherWording &&
      otherWording.statement !== statement &&
      `(or: ${differenceFrom(statement, otherWording.statement)})`,
    list("box_px", checks.boxes),
    inOther &&
      (inOther.boxes.flat().every((edge, side) => Math.abs(edge - checks.boxes.flat()[side]!) <= 2)
        ? "in both"
        : list(`in ${inOther.mediaId}`, inOther.boxes)),
    list(
      "point_px",
      at.points.map((point) => roundPoint(point)),
    ),
    !mediaId && list("coordinate", [...claim.boxes, ...claim.points]),
    state !== "visible_fact" && `(${state})`,
    checks.text?.read && `(read locally: "${checks.text.read}")`,
    nextCheck && `(next_check: ${nextCheck})`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** A second summary that is mostly the first one's words, with no other value and no word swapped. */
function isRetold(answer: string, { claim, status }: Finding): boolean {
  const [first, second] = [parseStatement(answer), statementOf(claim)];
  const words = wordsIn(second);
  const [lost, added] = leftovers(wordsIn(first), words);
  const isSwap = lost.length > 0 && added.length > 0 && Math.max(lost.length, added.length) <= 2;
  return (
    status === "needs_arbitration" &&
    words.length > 8 &&
    added.length < words.length / 2 &&
    lost.length + added.length > 0 &&
    !isSwap &&
    !added.some(({ kind }) => kind) &&
    first.isNegated === second.isNegated &&
    !(answer + claim.statement).includes("\n")
  );
}

/** `b` without the ends that it shares with `a`, but for a word beside what differs. */
function differenceFrom(a: string, b: string): string {
  const [x = [], y = []] = [a, b].map(
    (text): string[] => text.match(/"[^"]*"|[\w#.%'’-]+ ?|[^]/gu) ?? [],
  );
  let [head, tail] = [0, 0];
  while (head < y.length && x[head] === y[head]) head++;
  while (head + tail < Math.min(x.length, y.length) && x.at(-1 - tail) === y.at(-1 - tail)) tail++;
  const [from, to] = [Math.max(0, head - 1), y.length - Math.max(0, tail - 1)];
  // A short text is clearer whole.
  if (Buffer.byteLength(b) < 24 || a.includes("\n")) return b;
  return `${from > 0 ? "…" : ""}${y.slice(from, to).join("")}${to < y.length ? "…" : ""}`;
}
