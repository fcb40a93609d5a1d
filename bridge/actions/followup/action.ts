import * as z from "zod";
import { VisionError } from "../../../shared/errors.ts";
import { conciseReport } from "../../rounds/concise.ts";
import { callerClaims, language, sessionId } from "../../rounds/fields.ts";
import { defineAction } from "../definition.ts";

export default defineAction({
  name: "followup",
  description:
    "Ask one more question in an earlier chat. It costs one send, and its answer is not voted on. Nothing is sent unless the chat is still the one that was recorded.",
  input: z.object({
    session_id: sessionId.optional(),
    question: z.string().optional().describe("The follow-up."),
    prior_claims: callerClaims.default([]).describe("Earlier claims to look at again."),
    language,
    session: z.string().optional().describe("Another name for session_id."),
    objective: z.string().optional().describe("Another name for question."),
  }),
  example: { session_id: "session_5f1c9a0b7e3d2c48", question: "Is the Retry button enabled?" },
  async handle(request, { dataDir }) {
    const alias = request.session === "auto" || request.session === "new" ? "" : request.session;
    const id = request.session_id || alias;
    if (!id) throw new VisionError("FOLLOWUP_REQUIRES_SESSION_ID", "session_id: required");
    const question = request.question?.trim() || request.objective?.trim();
    if (!question) throw new VisionError("FOLLOWUP_REQUIRES_QUESTION", "question: required");

    const { followupTask } = await import("./followup.ts");
    const { language, prior_claims: priorClaims } = request;
    return followupTask({ sessionId: id, question, language, priorClaims }, dataDir);
  },
  concise: conciseReport,
});
