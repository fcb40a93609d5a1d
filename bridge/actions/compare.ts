import * as z from "zod";
import { VisionError } from "../../shared/errors.ts";
import { analysisFullOnly, analysisRequest } from "./analyze/request.ts";
import { aboutOptions, annotate } from "../rounds/fields.ts";
import { defineAction } from "./definition.ts";

const stitch = z
  .boolean()
  .default(false)
  .describe("Show the images side by side as one picture. Coordinates are still each image's own.");

export default defineAction({
  name: "compare",
  description:
    "Say how images differ. The changed regions are measured against the first image and shown to the model, and any that it does not explain are reported. The rest is as in analyze.",
  input: analysisRequest.extend({
    options: z.object({ annotate, stitch }).prefault({}).describe(aboutOptions),
  }),
  example: { inputs: ["before.png", "after.png"], objective: "What changed?" },
  fullOnly: analysisFullOnly,
  async handle(request, context) {
    if (request.inputs.length < 2) {
      throw new VisionError(
        "COMPARE_REQUIRES_AT_LEAST_TWO_MEDIA",
        "inputs: only one image is given.",
      );
    }
    const { analysisTask } = await import("./analyze/analysis.ts");
    return analysisTask(request, context, { compare: true });
  },
});
