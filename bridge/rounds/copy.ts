import { file } from "../evidence/vote/ballot.ts";
import type { Finding } from "./findings.ts";

export interface Copy {
  /** Lines that are not confirmed end in a mark, as do such cells of `rows`. */
  transcript?: string;
  rows?: string[][];
}

/** No text uses these brackets, so a mark is not taken for part of a line. */
const mark = (others: string[]) =>
  others.length > 0 ? ` ⟦or: ${others.join(" ⟧ ⟦or: ")}⟧` : " ⟦?⟧";

/** The lines or rows in their order. With `isVoted`, even those that only lack a witness are marked. */
export function copyOf(findings: Finding[], isVoted: boolean, namesImages: boolean): Copy {
  const lines = new Map<string, Finding[]>();
  for (const finding of findings) {
    if (finding.claim.copy) file(lines, `${finding.claim.mediaId} ${finding.position}`, finding);
  }
  const rows: string[][] = [];
  let image: string | undefined;
  for (const readings of lines.values()) {
    const standing = readings.filter(({ status }) => status !== "rejected");
    const best =
      standing.find(({ status }) => status === "confirmed") ??
      standing.find(({ checks }) => checks.text?.verdict === "supported") ??
      standing[0];
    if (!best) continue;
    if (namesImages && best.claim.mediaId !== image)
      rows.push([`⟦${(image = best.claim.mediaId) ?? "any image"}⟧`]);
    const isDoubtful = best.status === "unresolved" || (best.status !== "confirmed" && isVoted);
    rows.push(isDoubtful ? marked(best, standing) : best.claim.copy!);
  }
  if (rows.length === 0) return {};
  const isTable = findings.some(({ claim }) => claim.copy && claim.statement.startsWith("a row"));
  return isTable ? { rows } : { transcript: rows.map(([line]) => line).join("\n") };
}

/** Marks the cells in which the readings differ or, if that is not known, all of them. */
function marked({ claim, checks }: Finding, readings: Finding[]): string[] {
  const cells = claim.copy!;
  const others = cells.map((cell, at) => {
    const rivals = readings.map(({ claim: { copy } }) =>
      copy!.length === cells.length ? copy![at]! : cell,
    );
    const read = checks.text?.claimed === cell && checks.text.read ? [checks.text.read] : [];
    return [...new Set([...rivals, ...read])].filter((other) => other !== cell);
  });
  const isLocated = (at: number) => others[at]!.length > 0 || /\buncertain\b/.test(cells[at]!);
  const isWhole = !cells.some((_, at) => isLocated(at));
  const unlike = readings.filter(({ claim: { copy } }) => copy!.length !== cells.length);
  return cells.map((cell, at) => {
    const whole =
      at === cells.length - 1 ? unlike.map(({ claim: { copy } }) => copy!.join(" | ")) : [];
    return isWhole || isLocated(at) ? `${cell}${mark([...others[at]!, ...whole])}`.trimEnd() : cell;
  });
}
