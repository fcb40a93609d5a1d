import type { EvidenceState } from "../../shared/evidence.ts";
import { blankQuotations } from "./parse/quotes.ts";

/** Integers 0-999 on each axis of one image, from its top left. */
export type Box = [x1: number, y1: number, x2: number, y2: number] & { space?: "0-999" };
export type Point = [x: number, y: number];

/** One thing that a look says: a marked line, a line that it copied, or its answer. */
export interface Claim {
  /** The line without its mark, media id, coordinates and next check; all else is verbatim. */
  statement: string;
  state: EvidenceState;
  /** The image that the line names, if it names one. */
  mediaId?: string;
  boxes: Box[];
  /** In order, so several are a path. */
  points: Point[];
  /** The headings that the line stands under. */
  section?: string;
  /** Other lines that its meaning may depend on, such as the one that "it" points back to. */
  context?: string;
  /** What the vote and the checks read, where that is not the statement. */
  meaning?: string;
  /** The text of a transcribed line, or the cells of a row. */
  copy?: string[];
  /** Why it cannot be right as it stands, whoever else says it. */
  fault?: string;
  /** The model's own suggestion for settling the claim. */
  nextCheck?: string;
}

export const plainClaim = (statement: string, state: EvidenceState = "visible_fact"): Claim => ({
  statement,
  state,
  boxes: [],
  points: [],
});

export const isPlaced = (claim: Claim) => claim.boxes.length + claim.points.length > 0;

/** Whether a look says that it saw this, and not that it could not tell. */
export const isSeen = ({ state }: Claim) => state === "visible_fact" || state === "image_candidate";

/** The prompt reserves this word for what cannot be read. In a quotation, a capital makes it text. */
export const isUncertain = (text: string) =>
  /\buncertain\b/.test(text) || /\buncertain\b/i.test(blankQuotations(text));

export function oneLine(text: string): string {
  return text.replace(/\r\n|[\n\r\v\f\u0085\u2028\u2029]/g, "\\n");
}

/** A claim as one line without its state: the image, the statement and the coordinates. */
export function writeClaim({ mediaId, section, statement, boxes, points }: Claim): string {
  const places = [boxes, points]
    .filter((list) => list.length > 0)
    .map((list) => JSON.stringify(list));
  const parts = [mediaId && `media_id=${mediaId};`, section && `${section}:`, statement, ...places];
  return oneLine(parts.filter(Boolean).join(" "));
}

/** With x and y exchanged, as some models write them. */
export function transposed<Placed extends Pick<Claim, "boxes" | "points">>(placed: Placed): Placed {
  return {
    ...placed,
    boxes: placed.boxes.map(([a, b, c, d]): Box => [b, a, d, c]),
    points: placed.points.map(([a, b]): Point => [b, a]),
  };
}
