import * as z from "zod";
import { VisionError } from "../../shared/errors.ts";
import type { Context } from "../jobs/job.ts";
import { parseCursor, present } from "../jobs/present.ts";
import { findRun } from "../jobs/records.ts";
import { awaitJob, findJob, leaveJob } from "../jobs/running.ts";
import type { Run } from "../store/runs.ts";
import { defineAction } from "./definition.ts";

export default defineAction({
  name: "result",
  description:
    "Wait for a running job, cancel it, or read the next page of a long result. Any process can read a finished job; a running one belongs to the process that began it.",
  input: z.object({
    job_id: z.string().optional().describe("From a running result; a run_id works too."),
    cursor: z.string().optional().describe("The next_cursor of a page."),
    operation: z
      .enum(["wait", "cancel"])
      .default("wait")
      .describe("A job that several calls share stops when the last has cancelled."),
  }),
  example: { job_id: "run_5f0c1a2b3c4d5e6f" },
  async handle({ job_id, cursor, operation }, context) {
    if (cursor) {
      const { runId, pageIndex } = parseCursor(cursor);
      return present(await readRun(runId, context), context, pageIndex);
    }
    if (!job_id) throw new VisionError("INVALID_REQUEST", "job_id: pass a job_id or a cursor.");
    const job = findJob(job_id);
    if (!job) return present(await readRun(job_id, context), context);
    if (operation === "wait") return awaitJob(job, context);
    return { action: "result", status: "cancelled", job_id, stopped: leaveJob(job) };
  },
});

async function readRun(id: string, { dataDir }: Context): Promise<Run> {
  const run = await findRun(id, dataDir);
  if (run) return run;
  throw new VisionError("JOB_NOT_FOUND", "This process runs no such job, and none is recorded.");
}
