import * as z from "zod";
import { conciseWarnings } from "../../rounds/concise.ts";
import * as fields from "../../rounds/fields.ts";
import { imageOptions } from "../analyze/request.ts";
import { defineAction } from "../definition.ts";
import type { Grounding } from "./ground.ts";

const input = z.object({
  inputs: fields.inputs.max(1).describe("One image: a local path or a data URL."),
  objective: fields.objective.describe("The target, in words."),
  rounds: fields.rounds.default("1"),
  language: fields.language,
  session: fields.session,
  options: imageOptions.prefault({}).describe(fields.aboutOptions),
});
export type GroundRequest = z.output<typeof input>;

export default defineAction({
  name: "ground",
  description:
    "Find the pixel box of a target that objective names. A small target gets a second look at an enlarged crop, and the box is then fitted to real edges. found is false when the target is not there.",
  input,
  example: { inputs: ["shot.png"], objective: "the Save button" },
  async handle(request, context) {
    const { groundTask } = await import("./ground.ts");
    return groundTask(request, context);
  },
  concise: ({ task_id: _, targets, warnings, ...rest }: Grounding) => ({
    ...rest,
    targets: targets.map(({ pixel_check, ...target }) => {
      // The box is beside it, and a warning has the reason for a contradiction.
      const [{ verdict, color } = {}] = [pixel_check].flat();
      return { ...target, pixel_check: { verdict, color } };
    }),
    warnings: conciseWarnings(warnings),
  }),
});
