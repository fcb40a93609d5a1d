import type { Warning } from "../../../shared/warning.ts";
import { isUncertain, type Claim, type EvidenceState } from "../claim.ts";
import { isPlaced } from "../vote/nearness.ts";
import { takeCoordinates } from "./coordinate-lists.ts";
import { claimOf } from "./fields.ts";
import { answerIn, boxedIn, conclusionIn } from "./headline.ts";
import { headingIn, underHeading } from "./headings.ts";
import { isVerdict, marked, unlisted, type Marked } from "./marks.ts";
import { passagesOf } from "./passages.ts";
import { cellsOf, isRule, markedRow, rowText } from "./tables.ts";

export interface Reading {
  headline?: string;
  claims: Claim[];
  warnings: Warning[];
}

/** The headline and the marked claims of a final answer. Any text gives a reading. */
export function readAnswer(text: string): Reading {
  const passages = passagesOf(text);
  const { lines, prose } = sort(passages);
  const read = lines.map(({ text, state, heading }) => {
    const { claim, unusable } = claimOf(text, isUndecided(text) ? "unknown" : state);
    return { claim: underHeading(claim, heading), unusable };
  });
  const claims = read
    .map(({ claim }) => claim)
    .filter((claim) => claim.statement || isPlaced(claim));
  const unusable = [...read, ...prose.map((line) => takeCoordinates(line))].flatMap(
    (line) => line.unusable,
  );
  return {
    headline: headlineOf(passages, prose),
    claims,
    warnings: unusable.length > 0 ? [unusableWarning(unusable)] : [],
  };
}

const isUndecided = (text: string) =>
  isUncertain(text) || /(?:=>|→) ?\*{0,2}unknown\*{0,2}[.。]?$/i.test(text);

type Line = Marked & { heading?: string };

/** Tells claims from prose. A table's headings and a mark above a list reach over several lines. */
function sort(passages: string[]): { lines: Line[]; prose: string[] } {
  const lines: Line[] = [];
  let heading: string | undefined;
  const prose: string[] = [];
  let headings: string[] = [];
  let listState: EvidenceState | undefined;
  for (const [at, passage] of passages.entries()) {
    const cells = cellsOf(passage);
    if (!cells) headings = [];
    else if (isRule(cells)) continue;
    else if (isRule(cellsOf(passages[at + 1] ?? "") ?? [""]) && !markedRow(cells, [])) {
      headings = cells;
      continue;
    }
    const row = cells && markedRow(cells, headings);
    const line = cells ? rowText(cells, headings) : passage;
    const isHeadline = answerIn(line) !== undefined;
    const found = row ? [row] : isHeadline ? [] : marked(line);
    if (found.length > 0) listState = found[0]!.text ? undefined : found[0]!.state;
    else if (!isListed(line)) listState = undefined;

    if (found.length > 0) lines.push(...found.map((one) => ({ ...one, heading })));
    else if (listState) lines.push({ text: unlisted(line), state: listState, heading });
    else if (!isHeadline && isVerdict(line) && conclusionIn(line) === undefined) {
      lines.push({ text: unlisted(line), state: "image_candidate", heading });
    } else {
      prose.push(line);
      if (!isHeadline) heading = headingIn(line) ?? heading;
    }
  }
  return { lines, prose };
}

function headlineOf(passages: string[], prose: string[]): string | undefined {
  const boxed = new Set(passages.flatMap(boxedIn));
  if (boxed.size > 0) return [...boxed].join("; ");
  const at = prose.findIndex((line) => answerIn(line) !== undefined);
  if (at < 0) return prose.map(conclusionIn).findLast(Boolean);
  const first = answerIn(prose[at]!)!;
  const after = passages.slice(passages.indexOf(prose[at]!) + 1);
  const block = blockIn(after);
  const isLeftToNext = !first && block.length === 0 && after[0] && after[0] === prose[at + 1];
  const parts = isLeftToNext ? [after[0]!] : block;
  return [first, ...parts.map(unlisted)].filter(Boolean).join("\n") || undefined;
}

/** The unmarked list or table that these passages begin with. Under an answer it is part of it. */
function blockIn(passages: string[]): string[] {
  const isPart = (line: string) => {
    const cells = cellsOf(line);
    if (cells) return !markedRow(cells, []);
    return isListed(line) && marked(line).length === 0 && !isVerdict(line) && !headingIn(line);
  };
  const end = passages.findIndex((line) => !isPart(line));
  const block = passages.slice(0, end < 0 ? undefined : end);
  // These are the headings of a table of claims.
  while (cellsOf(passages[end] ?? "") && cellsOf(block.at(-1) ?? "")) block.pop();
  return block.filter((line) => !isRule(cellsOf(line) ?? [""]));
}

const isListed = (line: string) => /^\s*(?:[-*•] |\d+[.)、])/.test(line);

function unusableWarning(lists: string[]): Warning {
  const shown = lists
    .slice(0, 3)
    .map((list) => list.slice(0, 60))
    .join(", ");
  const more = lists.length > 3 ? ` and ${lists.length - 3} more` : "";
  return {
    code: "UNUSABLE_COORDINATES",
    message: `Not used as coordinates: ${shown}${more}. A box or point needs integers from 0 to 999, and a box its top left corner first.`,
  };
}
