import { existsSync } from "node:fs";
import { basename } from "node:path";
import type { Result } from "../jobs/job.ts";

export interface QuestionFlags {
  goal?: string;
  scenario?: string;
  votes?: string;
  stage?: string;
  evidenceMode?: string;
  language?: string;
  detail?: string;
  region?: string;
  pages?: string;
  compare?: boolean;
  stitch?: boolean;
  annotate?: boolean;
  fresh?: boolean;
  health?: boolean;
  calibrate?: boolean;
}

const videoName = /\.(mp4|m4v|webm|mov|mkv)$/i;
const imageName = /^data:|^clipboard$|\.(png|jpe?g|webp|gif|bmp|tiff?|avif|heic|svg|ico|pdf)$/i;

/** The fields that the flags stand for. Those that were not given are absent. */
export function fieldsOfFlags(flags: QuestionFlags): Result & { options: Result } {
  const { scenario, stage, language, detail, stitch, annotate, region, pages } = flags;
  return {
    ...given({
      objective: flags.goal,
      // Three votes are two rounds and a third when they disagree.
      rounds: flags.votes === "3" ? "auto" : flags.votes,
      evidence_mode: flags.evidenceMode,
      session: flags.fresh ? "new" : undefined,
      scenario,
      stage,
      language,
      detail,
    }),
    options: given({ stitch, annotate, region, pages }),
  };
}

export function given(fields: Result): Result {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

/** The request that `ds-vision shot.png "question"` and its flags stand for. */
export function questionRequest(words: string[], flags: QuestionFlags): Result {
  if (flags.health) return { action: "health" };
  if (flags.calibrate) return { action: "calibrate", operation: "pick" };

  const [before, last = ""] = [words.slice(0, -1), words.at(-1)];
  // A question may end in the name of an image that it is about. Any other such word is a path.
  const isAboutOne = before.some((input) => last.endsWith(` ${basename(input)}`));
  const isInput =
    existsSync(last) || (imageName.test(last) && !(isAboutOne && /\s.+\s/.test(last)));
  const endsInQuestion = flags.goal === undefined && before.length > 0 && !isInput;
  const inputs = endsInQuestion ? before : words;
  const compares = flags.compare || flags.stitch;
  const usual = compares ? "What differs between the images?" : "Describe what is shown.";
  const fields = { objective: endsInQuestion ? last : usual, ...fieldsOfFlags(flags) };
  if (inputs.length === 1 && videoName.test(inputs[0] ?? "")) {
    return { action: "video", input: inputs[0], execute: true, ...fields };
  }
  return { action: compares ? "compare" : "analyze", inputs, ...fields };
}
