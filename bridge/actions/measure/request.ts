import * as z from "zod";
import { options } from "./options.ts";

export const request = z.object({
  operation: z
    .enum([
      "text",
      "layout",
      "size",
      "color",
      "mask",
      "textlines",
      "trapezoid",
      "diff",
      "tilt-test",
      "palette",
      "snap",
      "crop",
      "annotate",
      "trace",
    ])
    .describe("What to measure."),
  inputs: z
    .array(z.string())
    .optional()
    .describe("One image path or data URL; two for diff, and none for tilt-test."),
  options: options.optional().describe("Named like the command line's flags."),
});
export type Request = z.output<typeof request>;
