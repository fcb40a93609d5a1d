// What the popup offers with no send. Neither leaves a record.
import { VisionError } from "../../shared/errors.ts";
import type { Copy, Findings, ShownChange } from "../../shared/popup.ts";
import type { Warning } from "../../shared/warning.ts";
import { findChanges } from "../image/diff/changes.ts";
import { decode } from "../image/io/decode.ts";
import { readingWarnings } from "../image/io/warnings.ts";
import { readText } from "../image/text/read.ts";
import type { ReadLine } from "../image/text/reading.ts";
import { readImages, type Image } from "../rounds/attachments.ts";
import { fitFindings } from "./fit.ts";

/** A line with a character read less surely than this is marked for the user to check. */
const sure = 0.7;

export async function measureForPopup(
  { action, inputs }: { action: "text" | "diff"; inputs: string[] },
  signal: AbortSignal,
): Promise<Findings> {
  const images = await readImages(inputs, "");
  const found = await (action === "text" ? textIn : changesIn)(images, signal);
  const media = images.map(({ id, width, height }) => ({ media_id: id, width, height }));
  return fitFindings({ media, claims: [], changes: [], transcripts: [], tables: [], ...found });
}

const about = (warnings: Warning[], ...images: Image[]) =>
  warnings.map((warning) => ({ ...warning, media_ids: images.map(({ id }) => id) }));

async function textIn(images: Image[], signal: AbortSignal) {
  const found: Pick<Findings, "transcripts" | "warnings"> = { transcripts: [], warnings: [] };
  for (const image of images) {
    const picture = await decode(image, signal);
    const { lines, unread } = await readText(picture, { signal });
    const warnings = readingWarnings(image, picture);
    if (unread.length > 0) warnings.push({ code: "TEXT_UNREAD", message: "" });
    found.transcripts.push({ media_id: image.id, lines: rowsOf(lines) });
    found.warnings.push(...about(warnings, image));
  }
  return found;
}

/** Tabs join what stands side by side, so that a table pastes as one. Code keeps its indentation. */
function rowsOf(lines: ReadLine[]): Copy[] {
  const margin = Math.min(...lines.flatMap(({ pitch, box }) => (pitch ? box[0] : [])));
  const rows: Copy[] = [];
  for (const [at, { text, box, confidence, pitch }] of lines.entries()) {
    const [before, middle] = [lines[at - 1]?.box, (box[1] + box[3]) / 2];
    const isBeside = before && before[2] <= box[0] && before[1] < middle && middle < before[3];
    const row = isBeside ? rows.pop() : undefined;
    const indent = " ".repeat(pitch ? Math.round((box[0] - margin) / pitch) : 0);
    rows.push({
      text: row ? `${row.text}\t${text}` : indent + text,
      is_doubtful: confidence < sure || Boolean(row?.is_doubtful),
    });
  }
  return rows;
}

async function changesIn([first, second]: Image[], signal: AbortSignal) {
  if (!first || !second) throw new VisionError("INVALID_REQUEST", "inputs: diff takes two images.");
  const found = await findChanges(first, second, { explain: true, signal });
  const changes = found.changes.map(({ kind, box, boxBefore, before, after }): ShownChange => {
    const places = [
      { media_id: first.id, box: boxBefore },
      { media_id: second.id, box },
    ];
    return { kind, places, before, after };
  });
  const warnings = about(found.warnings, first, second);
  for (const image of [first, second]) {
    warnings.push(...about(readingWarnings(image, await decode(image, signal)), image));
  }
  if (found.changeCount > changes.length)
    warnings.push(...about([{ code: "CHANGES_OMITTED", message: "" }]));
  return { changes, warnings };
}
