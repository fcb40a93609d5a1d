import { blankQuotations, quotationsIn } from "./quotes.ts";

export interface TextRange {
  start: number;
  end: number;
}

/** The matches of a global pattern, other than in quoted text. */
export function findUnquoted(
  text: string,
  pattern: RegExp,
): (TextRange & { groups: (string | undefined)[] })[] {
  if (text.search(pattern) < 0) return [];
  return Array.from(blankQuotations(text).matchAll(pattern), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
    groups: match.slice(1),
  }));
}

/** The text without the spans, and otherwise unchanged. */
export function without(text: string, spans: TextRange[]): string {
  return piecesAround(text, spans).join("");
}

function piecesAround(text: string, spans: TextRange[]): string[] {
  return [...spans, undefined].map((span, at) => text.slice(spans[at - 1]?.end, span?.start));
}

/** Takes the backticks off each piece of code that is structure, rather than a quotation. */
export function unwrapCode(text: string, structure: RegExp): string {
  if (!text.includes("`")) return text;
  const ticks = quotationsIn(text).flatMap(({ start, end }) => {
    const isRead = /(?:\b(?:is|reads|says) |[是为])$/.test(
      text.slice(Math.max(0, start - 7), start),
    );
    const isStructure =
      text[start] === "`" && !isRead && structure.test(text.slice(start + 1, end - 1));
    return isStructure ? [start, end - 1] : [];
  });
  return without(
    text,
    ticks.map((start) => ({ start, end: start + 1 })),
  );
}

/** The text without the spans, and without the spaces and separators that only set them off. */
export function cut(text: string, spans: TextRange[]): string {
  if (spans.length === 0) return text.trim();
  const kept = piecesAround(text, spans);
  const first = kept.findIndex((piece) => /[^\s,;:，；：|]/.test(piece));
  if (first < 0) return "";
  // A full stop after the last span closes the line, not the statement.
  const last = kept.findLastIndex((piece, at) => at === first || /[^\s,;:，；：|.。]/.test(piece));
  const joined = kept
    .slice(first, last + 1)
    .map((piece, at) => (/^[\s,;:.]/.test(kept[first + at + 1] ?? "") ? piece.trimEnd() : piece))
    .join("")
    .trim();
  const opened = first > 0 ? joined.replace(/^[,;:，；：|]/, "") : joined;
  return (last < spans.length ? opened.replace(/[,;:，；：|]$/, "") : opened).trim();
}
