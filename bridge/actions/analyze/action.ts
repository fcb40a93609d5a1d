import { defineAction } from "../definition.ts";
import { conciseAnalysis } from "./concise.ts";
import { analysisRequest } from "./request.ts";

export default defineAction({
  name: "analyze",
  description:
    "Answer a question about images, with claims that two independent looks have voted on. A third look settles a conflict. Boxes are checked against the pixels, and quoted text against local reading.",
  input: analysisRequest,
  example: { inputs: ["shot.png"], objective: "What does the error dialog say?" },
  async handle(request, context) {
    const { analysisTask } = await import("./analysis.ts");
    return analysisTask(request, context);
  },
  concise: conciseAnalysis,
});
