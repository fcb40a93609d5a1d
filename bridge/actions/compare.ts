import * as z from "zod";
import { VisionError } from "../../shared/errors.ts";
import { aboutOptions } from "../rounds/fields.ts";
import { conciseAnalysis } from "./analyze/concise.ts";
import { analysisRequest, imageOptions } from "./analyze/request.ts";
import { defineAction } from "./definition.ts";

const stitch = z
  .boolean()
  .default(false)
  .describe("Show the images side by side as one picture. Coordinates are still each image's own.");

export default defineAction({
  name: "compare",
  description:
    "Say how images differ. The changes are measured against the first image and shown to the model, and any that it does not explain are reported. Identical images cost no send. The rest is as in analyze.",
  input: analysisRequest.extend({
    options: imageOptions.extend({ stitch }).prefault({}).describe(aboutOptions),
  }),
  example: { inputs: ["before.png", "after.png"], objective: "What changed?" },
  async handle(request, context) {
    // One PDF may hold the two.
    if (request.inputs.length < 2 && !/\.pdf$|^data:application\/pdf/i.test(request.inputs[0]!)) {
      throw new VisionError(
        "COMPARE_REQUIRES_AT_LEAST_TWO_MEDIA",
        "inputs: only one image is given.",
      );
    }
    const { analysisTask } = await import("./analyze/analysis.ts");
    return analysisTask(request, context, { compare: true });
  },
  concise: conciseAnalysis,
});
