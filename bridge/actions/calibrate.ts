import * as z from "zod";
import { inspection, type Inspection } from "../../shared/commands.ts";
import { fromFailure } from "../../shared/errors.ts";
import { Task } from "../jobs/job.ts";
import { askHost, queueCommand } from "../socket/client.ts";
import { defineAction } from "./definition.ts";

export default defineAction({
  name: "calibrate",
  description:
    "Report the page's controls, or have the user click them after a redesign. What they pick is tried first from then on, and the built-in table is the fallback.",
  input: z.object({
    operation: z
      .enum(["report", "pick", "reset"])
      .default("report")
      .describe("pick asks the user to click each control; reset forgets what they picked."),
  }),
  example: { operation: "pick" },
  async handle({ operation }, context) {
    if (operation === "report")
      return calibration(await askHost({ type: "look", what: "inspect" }, context));
    return new Task(async (job) => {
      const seen = await queueCommand(
        { type: operation === "pick" ? "pick" : "forget_picks" },
        [],
        {
          ...job,
          onProgress: (progress) => progress.type === "phase" && job.report(progress.phase),
        },
      );
      return calibration(seen);
    });
  },
});

interface Calibration {
  calibration: Pick<Inspection, "page_url" | "selectors"> & { verified_at: string };
}

function calibration(seen: unknown): Calibration {
  const { page_url, selectors, gate } = inspection.parse(seen);
  // A missing control is what this action reports. Behind any other gate there is nothing to see.
  if (gate && !gate.code.endsWith("_NOT_FOUND")) throw fromFailure(gate);
  return { calibration: { verified_at: new Date().toISOString(), page_url, selectors } };
}
