import * as z from "zod";
import { failure } from "../../shared/errors.ts";
import { collection } from "./collection.ts";

const turn = z.object({
  prompt: z.string(),
  final_text: z.string(),
  route: z.string(),
  image_count: z.number(),
  ms: z.number(),
});
export type RecordedTurn = z.infer<typeof turn>;

const run = {
  run_id: z.string(),
  action: z.string(),
  started_at: z.iso.datetime(),
  finished_at: z.iso.datetime(),
  /** Every answer that was paid for, also when the run failed later. */
  turns: z.array(turn),
  /** The whole result, as `detail: "full"` gives it. */
  result: z.record(z.string(), z.unknown()).optional(),
  error: z.optional(failure),
};
export type Run = z.infer<z.ZodObject<typeof run>>;

/** One record for each job, and for each other result that needed more than one page. */
export const runs = collection("runs", run);

/** From the hash of a task's key to the run that answered it. */
export const cache = collection("cache", { run_id: z.string() });
