import { analysisFullOnly, analysisRequest } from "./request.ts";
import { defineAction } from "../definition.ts";

export default defineAction({
  name: "analyze",
  description:
    "Answer a question about images, with claims that two independent looks have voted on. A third look settles what they leave open, and each box is checked against the pixels.",
  input: analysisRequest,
  example: { inputs: ["shot.png"], objective: "What does the error dialog say?" },
  fullOnly: analysisFullOnly,
  async handle(request, context) {
    const { analysisTask } = await import("./analysis.ts");
    return analysisTask(request, context);
  },
});
