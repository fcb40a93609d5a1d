// The part of a result that the popup shows.
import * as z from "zod";
import type { Failure } from "../../shared/errors.ts";
import * as popup from "../../shared/popup.ts";
import { cut, fitShown } from "./fit.ts";

const messageBytes = 6000;

/** A result gives one value alone and several as a list. */
const oneOrAll = <Item extends z.core.$ZodType>(item: Item) =>
  z.union([z.array(item), z.transform((one) => [one]).pipe(z.array(item))]).default([]);

const claims = z.array(
  z
    .object({
      statement: z.string(),
      status: popup.claimStatus,
      evidence_state: popup.evidenceState,
      media_id: z.string().optional(),
      box_px: oneOrAll(popup.pixelBox),
      point_px: oneOrAll(popup.pixelPoint),
    })
    .transform(({ box_px, point_px, ...claim }) => ({ ...claim, boxes: box_px, points: point_px })),
);

const inquiryResult = z.object({
  answer: z.string(),
  answer_status: popup.claimStatus,
  final_text: z.string(),
  /** A follow-up has no vote, and so has its claims at the top. */
  consensus: z.object({ claims }).optional(),
  claims: claims.default([]),
  evidence_packet: z.object({
    media: z.array(popup.medium),
    warnings: z.array(popup.shownWarning),
  }),
  rounds: z.array(z.object({ final_text: z.string(), is_arbitration: z.boolean() })).default([]),
  session_id: z.string(),
  run_id: z.string(),
  sends: z.int(),
});

export function showResult(result: unknown): popup.Shown {
  const { consensus, evidence_packet: packet, rounds, ...whole } = inquiryResult.parse(result);
  const looks = rounds.filter(({ is_arbitration }) => !is_arbitration);
  const replies = rounds.length > 1 ? looks.map(({ final_text }) => final_text) : [];
  const found = { changes: [], transcripts: [], tables: [] };
  return fitShown({ ...whole, ...consensus, ...packet, ...found, replies });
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
