import * as z from "zod";
import { failure } from "../../shared/errors.ts";
import { collection, newId } from "./collection.ts";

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
  /** The hashes of the images that it was about, by which `forget` finds a failed run too. */
  images: z.array(z.string()).optional(),
  /** The whole result, as `detail: "full"` gives it. */
  result: z.record(z.string(), z.unknown()).optional(),
  /** What `detail: "concise"` shows, if that is less. */
  concise: z.record(z.string(), z.unknown()).optional(),
  error: z.optional(failure),
};
export type Run = z.infer<z.ZodObject<typeof run>>;

/** One record for each job. */
export const runs = collection("runs", run);

/** Results that were no job but need more than one page, kept so that their cursors can be read. */
export const paged = collection("pages", run);

export function newRun({ name }: { name: string }): Run {
  const now = new Date().toISOString();
  return {
    run_id: newId("page"),
    action: name,
    started_at: now,
    finished_at: now,
    turns: [],
  };
}

/** From the hash of a task's key to the run that answered it. */
export const cache = collection("cache", { run_id: z.string() });
