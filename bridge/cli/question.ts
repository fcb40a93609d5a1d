import { existsSync } from "node:fs";
import type { Result } from "../jobs/job.ts";

export interface QuestionFlags {
  goal?: string;
  scenario?: string;
  votes?: string;
  stage?: string;
  evidenceMode?: string;
  language?: string;
  detail?: string;
  compare?: boolean;
  stitch?: boolean;
  annotate?: boolean;
  fresh?: boolean;
  health?: boolean;
  calibrate?: boolean;
}

const videoName = /\.(mp4|m4v|webm|mov|mkv)$/i;
const imageName = /^data:|^\S+\.(png|jpe?g|webp|gif|bmp|tiff?|avif|heic|svg)$/i;

/** The request that `ds-vision shot.png "question"` and its flags stand for. */
export function questionRequest(words: string[], flags: QuestionFlags): Result {
  if (flags.health) return { action: "health" };
  if (flags.calibrate) return { action: "calibrate", operation: "pick" };

  const last = words.at(-1) ?? "";
  const endsInQuestion =
    flags.goal === undefined && words.length > 1 && !imageName.test(last) && !existsSync(last);
  const inputs = endsInQuestion ? words.slice(0, -1) : words;
  const compares = flags.compare || flags.stitch;
  const usual = compares ? "What differs between the images?" : "Describe what is shown.";
  const { scenario, stage, language, detail, stitch, annotate } = flags;
  const common = {
    objective: endsInQuestion ? last : (flags.goal ?? usual),
    // Three votes are two rounds and a third when they disagree.
    rounds: flags.votes === "3" ? "auto" : flags.votes,
    language,
    detail,
  };
  if (inputs.length === 1 && videoName.test(inputs[0] ?? "")) {
    return { action: "video", input: inputs[0], execute: true, ...common };
  }
  return {
    action: compares ? "compare" : "analyze",
    inputs,
    ...common,
    scenario,
    stage,
    evidence_mode: flags.evidenceMode,
    session: flags.fresh ? "new" : undefined,
    options: { stitch, annotate },
  };
}
