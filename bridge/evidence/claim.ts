export const evidenceStates = [
  "visible_fact",
  "image_candidate",
  "runtime_measurement_required",
  "unknown",
] as const;
export type EvidenceState = (typeof evidenceStates)[number];

/** Integers 0-999 on each axis of one image, from its top left. */
export type Box = [x1: number, y1: number, x2: number, y2: number];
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
  /** The model's own suggestion for settling the claim. */
  nextCheck?: string;
}
