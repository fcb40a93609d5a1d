// The part of a full result that is read back from run records. Those of every release must parse.
import * as z from "zod";
import { evidenceStates } from "../../shared/evidence.ts";

export const storedClaim = z.object({
  statement: z.string(),
  evidence_state: z.enum(evidenceStates),
  status: z.string(),
  media_id: z.string().optional(),
  box_px: z.union([z.array(z.number()), z.array(z.array(z.number()))]).optional(),
});

const medium = z.object({ media_id: z.string(), name: z.string(), sha256: z.string() });

/** Of `analyze`, `compare`, `followup` or `ground`. */
export const storedResult = z.object({
  /** Absent when the pixels answered. */
  session_id: z.string().optional(),
  /** Of a follow-up. A session knows only the question that began it. */
  question: z.string().optional(),
  answer: z.string().optional(),
  found: z.boolean().optional(),
  answer_status: z.string(),
  evidence_packet: z
    .object({ media: z.array(medium.partial({ media_id: true, name: true })) })
    .optional(),
  consensus: z.object({ claims: z.array(storedClaim) }).optional(),
  claims: z.array(storedClaim).optional(),
  targets: z
    .array(storedClaim.pick({ status: true, box_px: true }).extend({ label: z.string() }))
    .optional(),
});
