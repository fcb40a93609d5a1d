// The part of a result that the popup shows.
import type { Failure } from "../../shared/errors.ts";
import type { Shown, ShownChange, ShownClaim } from "../../shared/popup.ts";
import type { Analysis } from "../actions/analyze/analysis.ts";
import type { Report } from "../rounds/report.ts";
import { cut, fitShown } from "./fit.ts";

/** The full form of `analyze`, `compare` or `followup`. */
export type Answered = Report &
  Partial<Pick<Analysis, "differences">> & { run_id: string; sends?: number };

const messageBytes = 6000;

/** An answer that only tells an agent which field to read. */
const pointer = /^The (?:table|text) is in (?:rows|transcript)\.$|^The model gave no answer line\./;
/** A claim that is one line of the transcript or one row of the table. */
const copied = /^a (?:line|row) reads /;
const doubtMarks = / ?⟦(?:\?|or: [^⟧]*)⟧/g;
const imageMark = /^⟦(media_\d+|any image)⟧$/;

export function showResult(result: Answered): Shown {
  const { answer, answer_status, final_text, transcript, rows, rounds, run_id } = result;
  const isCopy = Boolean(transcript ?? rows);
  // Those in doubt stay, as they give the other reading and the place.
  const claims = result.consensus.claims.filter(
    ({ statement, status }) => !isCopy || status === "unresolved" || !copied.test(statement),
  );
  const looks = rounds.filter(({ is_arbitration }) => !is_arbitration);
  const lines = transcript?.split("\n").map((line) => [line]);
  return fitShown({
    answer: pointer.test(answer) ? "" : answer,
    answer_status,
    readings: result.answer_readings ?? [],
    final_text,
    replies: looks.map((look) => look.final_text),
    claims: claims.map(claimOf),
    changes: changesOf(result),
    transcripts: byImage(lines).map(({ media_id, rows }) => ({ media_id, lines: rows.flat() })),
    tables: byImage(rows),
    media: result.evidence_packet.media.map(({ media_id, width, height }) => ({
      media_id,
      width,
      height,
    })),
    warnings: result.warnings.map(({ code, message, media_ids = [] }) => ({
      code,
      message,
      media_ids,
    })),
    session_id: result.session_id,
    run_id,
    sends: result.sends ?? 0,
  });
}

/** A result gives one value alone and several as a list. */
function listOf<Item extends number[]>(some: Item | Item[] | undefined): Item[] {
  const isList = (value: Item | Item[]): value is Item[] => Array.isArray(value[0]);
  return !some ? [] : isList(some) ? some : [some];
}

function claimOf(claim: Report["consensus"]["claims"][number]): ShownClaim {
  const { statement, section, status, evidence_state, media_id, in_other_image: other } = claim;
  return {
    statement,
    section,
    status,
    evidence_state,
    media_id,
    boxes: listOf(claim.box_px),
    points: listOf(claim.point_px),
    in_other_image: other && { media_id: other.media_id, boxes: listOf(other.box_px) },
    read_locally: claim.text_check?.read,
  };
}

/** What the pixels show and the model did not say. */
function changesOf({ differences = [], missing_lines = [] }: Answered): ShownChange[] {
  const changes = differences.flatMap(({ media_id, against, regions }) => {
    // What an edit pushed aside is no news.
    const edits = regions.filter(({ kind }) => kind !== "moved");
    const open = (edits.length > 0 ? edits : regions).filter(({ explained }) => !explained);
    return open.map(({ kind, box_px_before, box_px_after, before, after }) => {
      const places = [
        { media_id: against, box: box_px_before },
        { media_id, box: box_px_after },
      ];
      return { kind, places, before, after };
    });
  });
  const omitted = missing_lines.map(({ text, box_px, media_id = "media_001" }): ShownChange => {
    return { kind: "omitted", places: [{ media_id, box: box_px }], after: text };
  });
  return [...changes, ...omitted];
}

/** Each image's rows, with the marks of doubt taken out of their text. */
function byImage(rows: string[][] = []): Shown["tables"] {
  const parts: Shown["tables"] = [];
  for (const row of rows) {
    const [, name] = imageMark.exec(row.join()) ?? [];
    if (name || parts.length === 0) parts.push({ media_id: name, rows: [] });
    const cells = row.map((cell) => {
      const text = cell.replace(doubtMarks, "");
      return { text, is_doubtful: text !== cell };
    });
    if (!name) parts.at(-1)?.rows.push(cells);
  }
  return parts;
}

/** Leaves out the details, which can hold whole answers. */
export function showFailure({ code, message, manual_action, retry_at }: Failure): Failure {
  return {
    code,
    message: cut(message, messageBytes),
    manual_action: cut(manual_action, messageBytes),
    retry_at,
  };
}
