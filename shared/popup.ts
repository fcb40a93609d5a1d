// What the extension may ask of the native host on behalf of the popup, and what it gets back.
import * as z from "zod/mini";
import { failure, type ErrorCode } from "./errors.ts";
import { evidenceStates, scenarioNames, statuses } from "./evidence.ts";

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

const id = z.string().check(z.regex(/^[a-z]+_\w{1,64}$/));

/** What finds a deleted question's records. An attempt that failed gave no id, but was `asked`. */
export const deleted = z.strictObject({
  ids: z.array(id),
  asked: z.optional(
    z.strictObject({
      images: z.array(z.string().check(z.regex(/^[\da-f]{64}$/))),
      objective: z.string(),
      since: z.number(),
      until: z.number(),
    }),
  ),
});
export type Deleted = z.infer<typeof deleted>;

/** No field here can name a file, so the host never opens a path for the extension. */
export const popupRequest = z.discriminatedUnion("action", [
  z.strictObject({
    action: z.enum(["analyze", "compare"]),
    inputs: z.array(dataUrl).check(z.maxLength(limits.images)),
    objective: question,
    scenario,
    rounds: z.enum(["1", "auto"]),
  }),
  /** These two need no model. */
  z.strictObject({
    action: z.enum(["text", "diff"]),
    inputs: z.array(dataUrl).check(z.maxLength(limits.images)),
  }),
  z.strictObject({ action: z.literal("followup"), session_id: id, question }),
  z.strictObject({ action: z.literal("erase"), question: deleted }),
  /** Waits for a `forget` or a `purge`. `done` is the last one, which has been carried out. */
  z.strictObject({ action: z.literal("next_erasure"), done: z.optional(id) }),
  /** `status` looks at the page as it stands. It loads nothing from the site. */
  z.strictObject({ action: z.enum(["calibrate", "resume", "status"]) }),
]);
export type PopupRequest = z.infer<typeof popupRequest>;

export const claimStatus = z.enum(statuses);
export type ClaimStatus = z.infer<typeof claimStatus>;

const evidenceState = z.enum(evidenceStates);

const pixelBox = z.tuple([z.number(), z.number(), z.number(), z.number()]);
const pixelPoint = z.tuple([z.number(), z.number()]);
const medium = z.object({ media_id: z.string(), width: z.number(), height: z.number() });

/** The popup keeps what it is shown, so a field that is added here needs a default. */
const list = <Item extends z.ZodMiniType>(item: Item) => z._default(z.array(item), () => []);

const shownClaim = z.object({
  statement: z.string(),
  section: z.optional(z.string()),
  status: claimStatus,
  evidence_state: evidenceState,
  media_id: z.optional(z.string()),
  boxes: z.array(pixelBox),
  points: z.array(pixelPoint),
  in_other_image: z.optional(z.object({ media_id: z.string(), boxes: z.array(pixelBox) })),
  /** The words that are in the image instead, by local reading. */
  read_locally: z.optional(z.string()),
});
export type ShownClaim = z.infer<typeof shownClaim>;

/** A difference between two images, with its place in each; or text that a transcript omitted. */
const shownChange = z.object({
  kind: z.enum(["inserted", "removed", "moved", "changed", "text", "color", "omitted"]),
  places: z.array(z.object({ media_id: z.string(), box: pixelBox })),
  before: z.optional(z.string()),
  after: z.optional(z.string()),
});
export type ShownChange = z.infer<typeof shownChange>;

const shownWarning = z.object({
  code: z.string(),
  message: z.string(),
  media_ids: list(z.string()),
});
export type ShownWarning = z.infer<typeof shownWarning>;

/** A line of a transcript, or a cell of a table. */
const copy = z.object({ text: z.string(), is_doubtful: z.boolean() });
export type Copy = z.infer<typeof copy>;

/** What was found in some images, by a model or with no send. */
export const findings = z.object({
  media: z.array(medium),
  claims: list(shownClaim),
  changes: list(shownChange),
  transcripts: list(z.object({ media_id: z.optional(z.string()), lines: z.array(copy) })),
  tables: list(z.object({ media_id: z.optional(z.string()), rows: z.array(z.array(copy)) })),
  warnings: z.array(shownWarning),
  /** Whether anything was cut to fit a native message. A run record has all of it. */
  trimmed: z.boolean(),
});
export type Findings = z.infer<typeof findings>;

/** The part of a model's result that the popup shows. */
export const shown = z.extend(findings, {
  /** Empty where the transcript, the table or the claims are the answer. */
  answer: z.string(),
  answer_status: claimStatus,
  /** The looks' answers, while it is open which is right. */
  readings: list(z.string()),
  final_text: z.string(),
  /** Each look's own reply. */
  replies: list(z.string()),
  /** Absent where the pixels gave the answer, with no send. */
  session_id: z.optional(z.string()),
  run_id: z.string(),
  sends: z.int(),
});
export type Shown = z.infer<typeof shown>;

/** What `forget` or `purge` has left for the popup to do. */
export const erasure = z.object({
  erasure_id: z.string(),
  at: z.number(),
  digests: z.union([z.array(z.string()), z.literal("all")]),
});
export type Erasure = z.infer<typeof erasure>;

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
