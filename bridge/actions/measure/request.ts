import * as z from "zod";
import { options } from "./options.ts";

/** Loose, so that an option that was put beside `options` can be named rather than ignored. */
export const request = z.looseObject({
  operation: z
    .enum([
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
    ])
    .describe("What to measure."),
  inputs: z
    .array(z.string())
    .optional()
    .describe("One image path or data URL; two for diff, and none for tilt-test."),
  options: options.optional().describe("Named like the command line's flags."),
});
export type Request = z.output<typeof request>;
