// What the extension may ask of the native host on behalf of the popup, and what it gets back.
import * as z from "zod/mini";
import { failure, type ErrorCode } from "./errors.ts";
import { evidenceStates, scenarioNames, statuses } from "./evidence.ts";
import { warning } from "./warning.ts";

const mebibyte = 1024 * 1024;

/** A question travels as one native message. In base64, `totalBytes` stays under its 64 MiB. */
export const limits = {
  images: 10,
  imageBytes: 20 * mebibyte,
  totalBytes: 40 * mebibyte,
  questionLength: 8000,
};

export const imageTypes = ["image/png", "image/jpeg", "image/webp", "image/gif", "image/bmp"];

export const scenario = z.enum(scenarioNames);

const question = z.string().check(z.minLength(1), z.maxLength(limits.questionLength));

const dataUrl = z
  .string()
  .check(
    z.refine(
      (text) => imageTypes.some((type) => text.startsWith(`data:${type};base64,`)),
      "must be an image data URL",
    ),
  );

/** No field here can name a file, so the host never opens a path for the extension. */
export const popupRequest = z.discriminatedUnion("action", [
  z.strictObject({
    action: z.enum(["analyze", "compare"]),
    inputs: z.array(dataUrl).check(z.maxLength(limits.images)),
    objective: question,
    scenario,
    rounds: z.enum(["1", "auto"]),
  }),
  z.strictObject({
    action: z.literal("followup"),
    session_id: z.string().check(z.regex(/^session_\w{1,64}$/)),
    question,
  }),
  /** `status` looks at the page as it stands. It loads nothing from the site. */
  z.strictObject({ action: z.enum(["calibrate", "resume", "status"]) }),
]);
export type PopupRequest = z.infer<typeof popupRequest>;

export const claimStatus = z.enum(statuses);
export type ClaimStatus = z.infer<typeof claimStatus>;

export const evidenceState = z.enum(evidenceStates);

export const pixelBox = z.tuple([z.number(), z.number(), z.number(), z.number()]);
export const pixelPoint = z.tuple([z.number(), z.number()]);
export const medium = z.object({ media_id: z.string(), width: z.number(), height: z.number() });

const shownClaim = z.object({
  statement: z.string(),
  status: claimStatus,
  evidence_state: evidenceState,
  media_id: z.optional(z.string()),
  boxes: z.array(pixelBox),
  points: z.array(pixelPoint),
  next_check: z.optional(z.string()),
});
export type ShownClaim = z.infer<typeof shownClaim>;

/** The part of a result that the popup shows. */
export const shown = z.object({
  answer: z.string(),
  answer_status: claimStatus,
  final_text: z.string(),
  claims: z.array(shownClaim),
  media: z.array(medium),
  warnings: z.array(warning),
  session_id: z.string(),
  run_id: z.string(),
  sends: z.int(),
  /** Whether anything was cut to fit a native message. The run record has all of it. */
  trimmed: z.boolean(),
});
export type Shown = z.infer<typeof shown>;

/** What the host tells the worker whenever it changes. */
export const hostStatus = z.object({
  /** The turns running and waiting, of every client. */
  queue: z.int(),
  sends_today: z.int(),
  per_day: z.int(),
  /** Absent while config.json cannot be read, so that nothing is deleted on a guess. */
  retention_days: z.optional(z.number()),
  /** What keeps a question from being sent now. */
  obstacle: z.optional(failure),
});
export type HostStatus = z.infer<typeof hostStatus>;

/** The obstacles that lie in the page, where a look can tell whether they are gone. */
export const pageGates = new Set<ErrorCode>([
  "LOGIN_OR_COMPOSER_NOT_VERIFIED",
  "HUMAN_CHECK_REQUIRED",
  "COMPOSER_NOT_FOUND",
  "DEEP_THINK_CONTROL_NOT_FOUND",
  "UPLOAD_CONTROL_NOT_FOUND",
]);
