import * as z from "zod";
import { evidenceStates, statuses } from "../../shared/evidence.ts";
import { warning } from "../../shared/warning.ts";

/** A result gives one value alone and several as a list. */
const oneOrAll = <Item extends z.ZodType>(item: Item) => z.union([item, z.array(item)]).optional();
const box = z.tuple([z.number(), z.number(), z.number(), z.number()]);

export const storedClaim = z.object({
  statement: z.string(),
  evidence_state: z.enum(evidenceStates),
  status: z.enum(statuses),
  media_id: z.string().optional(),
  box_px: oneOrAll(box),
  point_px: oneOrAll(z.tuple([z.number(), z.number()])),
  next_check: z.string().optional(),
});

/** What the full result of `analyze`, `compare` or `followup` has held in every release. */
export const storedReport = z
  .object({
    answer: z.string(),
    answer_status: z.enum(statuses),
    final_text: z.string(),
    /** Of a follow-up. A session knows only the question that began it. */
    question: z.string().optional(),
    /** Absent when the pixels answered. */
    session_id: z.string().optional(),
    transcript: z.string().optional(),
    rows: z.array(z.array(z.string())).optional(),
    consensus: z.object({ claims: z.array(storedClaim) }).optional(),
    /** Where a follow-up has them. */
    claims: z.array(storedClaim).default([]),
    evidence_packet: z.object({
      media: z.array(
        z.object({
          media_id: z.string(),
          name: z.string(),
          width: z.number(),
          height: z.number(),
          sha256: z.string(),
        }),
      ),
      warnings: z.array(warning),
    }),
  })
  .transform(({ consensus, evidence_packet, ...report }) => ({
    ...report,
    ...consensus,
    ...evidence_packet,
  }));
