import * as z from "zod";
import { VisionError } from "../../../shared/errors.ts";
import { scenarioNames } from "../../../shared/evidence.ts";
import { evidenceModeNames, stageNames } from "../../evidence/prompts/stages.ts";
import { pages } from "../../image/io/fields.ts";
import * as fields from "../../rounds/fields.ts";
import { options } from "../measure/options.ts";

export const imageOptions = z.strictObject({
  annotate: fields.annotate,
  region: options.shape.region.describe(
    'Ask about this part only, "x0,y0,x1,y1". Coordinates still come back in the whole image.',
  ),
  unit: options.shape.unit.describe("Of region. Default: fractions of the image, 0-1."),
  pages,
});

/** The fields of `analyze`, and of `compare`, which has one more option. */
export const analysisRequest = z.object({
  inputs: fields.inputs,
  objective: fields.objective,
  scenario: z
    .enum(scenarioNames)
    .default("general")
    .describe("The kind of task. action says where to click, and path follows a maze or route."),
  stage: z
    .enum(stageNames)
    .default("auto")
    .describe("How to look. auto goes by the objective and the scenario."),
  evidence_mode: z
    .enum(evidenceModeNames)
    .default("auto")
    .describe("Which coordinates to ask for. auto is boxes to localize and a trajectory to trace."),
  rounds: fields.rounds.default("auto"),
  language: fields.language,
  session: fields.session,
  claims: fields.callerClaims
    .default([])
    .describe("Your own claims. They are carried into the packet, and are never votes."),
  options: imageOptions.prefault({}).describe(fields.aboutOptions),
});

export type AnalysisRequest = z.output<typeof analysisRequest> & { options: { stitch?: boolean } };

/** Whether `session` asks for the cache to be skipped. */
export function wantsFresh(session: string): boolean {
  if (["auto", "new", ""].includes(session)) return session === "new";
  const message = "session: this action always begins new chats, so it takes only auto or new.";
  throw new VisionError("ANALYZE_SESSION_REQUIRES_FOLLOWUP", message);
}
