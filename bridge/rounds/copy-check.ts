import { checkText, type TextCheck } from "../evidence/checks/text.ts";
import { checkTable } from "../evidence/checks/text-table.ts";
import { checkTranscript } from "../evidence/checks/text-transcript.ts";
import { sumUp, type WordingCheck } from "../evidence/checks/wording.ts";
import type { Copying } from "../evidence/parse/copies.ts";
import type { Look } from "../evidence/vote/ballot.ts";
import { overlapOf } from "../image/pixels/box.ts";
import { onOneRow } from "../image/text/order.ts";
import type { Reading, ReadLine } from "../image/text/reading.ts";
import type { Setting } from "./checker.ts";
import type { Seen } from "./placement.ts";

/** What local reading makes of all that one look copied. */
export interface CopyCheck {
  /** Line for line, in every image, with nothing left over. */
  isBorneOut: boolean;
  lines: Map<Seen, WordingCheck>;
  /** What is read with confidence, and was not copied. */
  missing: Map<ReadLine, string>;
  /** Lines of words for which the image has no writing left. */
  spare: Set<Seen>;
}

export async function checkCopy(
  look: Look<Seen>,
  copying: Copying,
  { media, reader }: Setting,
): Promise<CopyCheck> {
  const copies = look.claims.filter(({ copy }) => copy);
  const result: CopyCheck = {
    isBorneOut: copies.length > 0,
    lines: new Map(),
    missing: new Map(),
    spare: new Set(),
  };
  if (copies.length === 0) return result;
  const ids = media.map(({ media_id }) => media_id);
  const readings = await reader.readingsOf(ids, true);
  // Lines that name no image may be any image's, so none can be said to lack them.
  if (copies.some(({ mediaId }) => !mediaId)) return { ...result, isBorneOut: false };

  for (const id of ids) {
    const [reading, claims] = [readings.get(id), copies.filter(({ mediaId }) => mediaId === id)];
    const rows = claims.map(({ copy }) => copy!);
    const check =
      reading &&
      (copying === "rows" ? checkTable(rows, reading) : checkTranscript(rows.flat(), reading));
    result.isBorneOut &&= check?.borneOut ?? false;
    if (!check || !reading) continue;
    // Local reading lets a quotation run over several lines. A copied line may not.
    if ("lines" in check && check.lines.some((line) => spansRows(line, reading)))
      result.isBorneOut = false;
    // A row that is not found as a whole may still have a cell that is read otherwise.
    const alone = (cell: TextCheck, text: string) => {
      const own = cell.status === "inconclusive" && text !== "" ? checkText(text, reading) : cell;
      return own.status === "contradicted" ? own : cell;
    };
    const cells =
      "cells" in check
        ? check.cells.map((row, y) => row.map((cell, x) => alone(cell, rows[y]![x]!)))
        : check.lines.map((line) => [line]);
    for (const [at, claim] of claims.entries())
      result.lines.set(claim, sumUp(rows[at]!, cells[at]!));
    if ("lines" in check && check.isAllPlaced) {
      const all = reading.lines.map(({ text }) => text).join("");
      for (const [at, { status }] of check.lines.entries()) {
        const words = rows[at]![0]!.match(/[\p{L}\p{N}]{3,}/gu) ?? [];
        if (status === "inconclusive" && words.some((word) => !all.includes(word)))
          result.spare.add(claims[at]!);
      }
    }
    for (const line of check.missing) result.missing.set(line, id);
  }
  return result;
}

function spansRows(check: TextCheck, { lines }: Reading): boolean {
  const [box] = check.status === "supported" ? check.boxes : [];
  const within = lines.filter((line) => box && overlapOf(line.box, box) > 0);
  return within.some((line) => !onOneRow(line.box, within[0]!.box));
}
