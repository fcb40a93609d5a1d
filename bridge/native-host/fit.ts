// Chromium closes the port at a message of more than 1 MiB, so all that goes to the popup is cut here.
import type { Findings, Shown } from "../../shared/popup.ts";

/** In bytes of JSON. Together they stay under 1 MiB. */
const room = { text: 100_000, claims: 250_000, other: 100_000, warnings: 30_000 };

export function fitFindings<Whole extends Omit<Findings, "trimmed">>(whole: Whole) {
  const { claims, changes, transcripts, tables, warnings } = whole;
  const kept = {
    ...whole,
    claims: thoseThatFit(claims, room.claims),
    changes: thoseThatFit(changes, room.other),
    warnings: thoseThatFit(warnings, room.warnings),
    transcripts: transcripts.map((one) => ({
      ...one,
      lines: thoseThatFit(one.lines, room.text / transcripts.length),
    })),
    tables: tables.map((one) => ({
      ...one,
      rows: thoseThatFit(one.rows, room.other / tables.length),
    })),
  };
  return { ...kept, trimmed: sizeOf(kept) < sizeOf(whole) };
}

export function fitShown(whole: Omit<Shown, "trimmed">): Shown {
  const { answer, readings, final_text, replies } = whole;
  const each = (texts: string[]) => texts.map((text) => cut(text, room.text / texts.length));
  const words = {
    answer: cut(answer, room.text),
    readings: each(readings),
    final_text: cut(final_text, room.text),
    replies: each(replies),
  };
  const kept = fitFindings({ ...whole, ...words });
  const isCut = JSON.stringify(words) !== JSON.stringify({ answer, readings, final_text, replies });
  return { ...kept, trimmed: kept.trimmed || isCut };
}

export function cut(text: string, bytes: number): string {
  let length = Math.min(text.length, Math.floor(bytes));
  while (sizeOf(text.slice(0, length)) > bytes) length = Math.floor(0.9 * length);
  return length < text.length ? `${text.slice(0, length)}…` : text;
}

/** The first ones, since a transcript or a table with a row missing in the middle would mislead. */
function thoseThatFit<Item>(items: Item[], bytes: number): Item[] {
  let left = bytes;
  return items.filter((item) => (left -= sizeOf(item) + 1) >= 0);
}

const sizeOf = (value: unknown) => Buffer.byteLength(JSON.stringify(value));
