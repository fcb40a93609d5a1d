import { blankQuotations } from "./parse/quotes.ts";

export const evidenceStates = [
  "visible_fact",
  "image_candidate",
  "runtime_measurement_required",
  "unknown",
] as const;
export type EvidenceState = (typeof evidenceStates)[number];

/** Integers 0-999 on each axis of one image, from its top left. */
export type Box = [x1: number, y1: number, x2: number, y2: number] & { space?: "0-999" };
export type Point = [x: number, y: number];

/** One marked line of a final answer. */
export interface Claim {
  /** The line without its mark, media id, coordinates and next check; all else is verbatim. */
  statement: string;
  state: EvidenceState;
  /** The image that the line names, if it names one. */
  mediaId?: string;
  boxes: Box[];
  /** In order, so several are a path. */
  points: Point[];
  /** The heading that the line stands under. */
  section?: string;
  /** The model's own suggestion for settling the claim. */
  nextCheck?: string;
}

/** The prompt reserves this word for what cannot be read. In a quotation, a capital makes it text. */
export const isUncertain = (text: string) =>
  /\buncertain\b/.test(text) || /\buncertain\b/i.test(blankQuotations(text));

export function oneLine(text: string): string {
  return text.replace(/\r\n|[\n\r\v\f\u0085\u2028\u2029]/g, "\\n");
}

/** A claim as one line without its state: the image, the statement and the coordinates. */
export function writeClaim({ mediaId, statement, boxes, points }: Claim): string {
  const places = [boxes, points]
    .filter((list) => list.length > 0)
    .map((list) => JSON.stringify(list));
  return oneLine(
    [mediaId && `media_id=${mediaId};`, statement, ...places].filter(Boolean).join(" "),
  );
}
