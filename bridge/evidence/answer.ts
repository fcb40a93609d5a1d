import type { Warning } from "../../shared/warning.ts";
import type { Claim, EvidenceState } from "./claim.ts";
import { isPlaced } from "./nearness.ts";
import { takeCoordinates } from "./reading/coordinate-lists.ts";
import { claimOf } from "./reading/fields.ts";
import { answerIn, boxedIn, conclusionIn } from "./reading/headline.ts";
import { isVerdict, marked, unlisted, type Marked } from "./reading/marks.ts";
import { passagesOf } from "./reading/passages.ts";
import { cellsOf, isRule, markedRow, rowText } from "./reading/tables.ts";

export interface Reading {
  headline?: string;
  claims: Claim[];
  warnings: Warning[];
}

/** The headline and the marked claims of a final answer. Any text gives a reading. */
export function readAnswer(text: string): Reading {
  const passages = passagesOf(text);
  const { lines, prose } = sort(passages);
  const read = lines.map(({ text, state }) => claimOf(text, isUndecided(text) ? "unknown" : state));
  const claims = read
    .map(({ claim }) => claim)
    .filter((claim) => claim.statement || isPlaced(claim));
  const unusable = [...read, ...prose.map(takeCoordinates)].flatMap((line) => line.unusable);
  return {
    headline: headlineOf(passages, prose),
    claims,
    warnings: unusable.length > 0 ? [unusableWarning(unusable)] : [],
  };
}

const isUndecided = (text: string) => /(?:=>|→) ?\*{0,2}unknown\*{0,2}[.。]?$/i.test(text);

/** Tells claims from prose. A table's headings and a mark above a list reach over several lines. */
function sort(passages: string[]): { lines: Marked[]; prose: string[] } {
  const lines: Marked[] = [];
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
    else if (!/^\s*(?:[-*•] |\d+[.)、])/.test(line)) listState = undefined;

    if (found.length > 0) lines.push(...found);
    else if (listState) lines.push({ text: unlisted(line), state: listState });
    else if (!isHeadline && isVerdict(line) && conclusionIn(line) === undefined) {
      lines.push({ text: unlisted(line), state: "image_candidate" });
    } else prose.push(line);
  }
  return { lines, prose };
}

function headlineOf(passages: string[], prose: string[]): string | undefined {
  const boxed = new Set(passages.flatMap(boxedIn));
  if (boxed.size > 0) return [...boxed].join("; ");
  const at = prose.findIndex((line) => answerIn(line) !== undefined);
  if (at < 0) return prose.map(conclusionIn).findLast(Boolean);
  const next = passages[passages.indexOf(prose[at]!) + 1];
  return answerIn(prose[at]!) || (next && next === prose[at + 1] ? unlisted(next) : undefined);
}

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
