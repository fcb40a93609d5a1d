import * as z from "zod";
import { languageOf } from "../../evidence/prompts/language.ts";
import { wantsFresh } from "../analyze/request.ts";
import * as fields from "../../rounds/fields.ts";
import { defineAction } from "../definition.ts";

export default defineAction({
  name: "ground",
  description:
    "Find the pixel box of a target that objective names. A small target gets a second look at an enlarged crop, and the box is then fitted to real edges. found is false when the target is not there.",
  input: z.object({
    inputs: fields.inputs.max(1).describe("One image: a local path or a data URL."),
    objective: fields.objective.describe("The target, in words."),
    rounds: fields.rounds.default("1"),
    language: fields.language,
    session: fields.session,
    options: z.object({ annotate: fields.annotate }).prefault({}).describe(fields.aboutOptions),
  }),
  example: { inputs: ["shot.png"], objective: "the Save button" },
  async handle({ inputs, objective, rounds, language, session, options }, { cwd }) {
    const fresh = wantsFresh(session);
    const { groundTask } = await import("./ground.ts");
    const search = {
      objective,
      language: language ?? languageOf(objective),
      single: rounds === "1",
    };
    return groundTask(inputs, { ...search, ...options }, { fresh, cwd });
  },
});
