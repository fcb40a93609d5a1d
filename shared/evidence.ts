// The words of a result that the bridge and the popup share.

/** In the order that the popup offers them. */
export const scenarioNames = [
  "general",
  "ocr",
  "error",
  "verify",
  "action",
  "layout",
  "replicate",
  "table",
  "chart",
  "diagram",
  "color",
  "count",
  "path",
] as const;
export type Scenario = (typeof scenarioNames)[number];

/** How a look came by a claim, from the surest to the least sure. */
export const evidenceStates = [
  "visible_fact",
  "image_candidate",
  "runtime_measurement_required",
  "unknown",
] as const;
export type EvidenceState = (typeof evidenceStates)[number];

/** What the witnesses made of a claim, from the best to the worst. */
export const statuses = ["confirmed", "needs_arbitration", "unresolved", "rejected"] as const;
export type Status = (typeof statuses)[number];
