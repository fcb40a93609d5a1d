// Chromium closes the port at a message of more than 1 MiB, so all that goes to the popup is cut
// here. JSON takes at most 6 bytes a character, and at that rate these limits add up to 0.9 MiB.
import * as z from "zod";
import type { Failure } from "../../shared/errors.ts";
import * as popup from "../../shared/popup.ts";
import { warning } from "../../shared/warning.ts";

const longest = { answer: 10_000, text: 60_000, message: 2000 };
const mostBytes = { claims: 450_000, warnings: 50_000 };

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
      next_check: z.string().optional(),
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
  evidence_packet: z.object({ media: z.array(popup.medium), warnings: z.array(warning) }),
  session_id: z.string(),
  run_id: z.string(),
  sends: z.int(),
});

export function showResult(result: unknown): popup.Shown {
  const { consensus, evidence_packet: packet, ...whole } = inquiryResult.parse(result);
  const all = { ...whole, ...consensus, ...packet };
  const kept = {
    ...all,
    answer: cut(all.answer, longest.answer),
    final_text: cut(all.final_text, longest.text),
    claims: thoseThatFit(all.claims, mostBytes.claims),
    warnings: thoseThatFit(all.warnings, mostBytes.warnings),
  };
  return { ...kept, trimmed: JSON.stringify(kept) !== JSON.stringify(all) };
}

/** Leaves out the details, which can hold whole answers. */
export function showFailure({ code, message, manual_action, retry_at }: Failure): Failure {
  return { code, message: showText(message), manual_action: showText(manual_action), retry_at };
}

const showText = (text: string): string => cut(text, longest.message);

function cut(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

function thoseThatFit<Item>(items: Item[], bytes: number): Item[] {
  let room = bytes;
  return items.filter((item) => {
    const size = Buffer.byteLength(JSON.stringify(item)) + 1;
    if (size > room) return false;
    room -= size;
    return true;
  });
}
