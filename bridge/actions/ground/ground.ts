import * as z from "zod";
import { warning, type Warning } from "../../../shared/warning.ts";
import type { Language } from "../../evidence/prompts/language.ts";
import { isPlaced } from "../../evidence/vote/nearness.ts";
import { groundPrompt } from "../../evidence/prompts/images.ts";
import { refuseTooManySends, Task, type Job, type Result } from "../../jobs/job.ts";
import { newId } from "../../store/collection.ts";
import type { Framing } from "../../store/sessions.ts";
import { annotate } from "../../rounds/annotations.ts";
import { attachmentsOf, readImages, type Image } from "../../rounds/attachments.ts";
import { readMatches } from "./ground-answer.ts";
import { planMessages } from "../../rounds/messages.ts";
import { observe } from "../../rounds/observe.ts";
import { contradictions, placeOf } from "../../rounds/packet.ts";
import { cropAround, refine, stands, statusOf, targetsOf } from "./targets.ts";
import { condense, isDegraded, warningFor } from "../../rounds/warnings.ts";

interface Search {
  objective: string;
  language: Language;
  single: boolean;
  annotate: boolean;
}

const verdict = z.object({ answer_status: z.string(), warnings: z.array(warning) });

export async function groundTask(
  inputs: string[],
  search: Search,
  { fresh, cwd }: { fresh: boolean; cwd: string },
): Promise<Task> {
  const image = (await readImages(inputs, cwd))[0]!;
  return new Task((job) => ground(image, search, job), {
    key: [image.sha256, image.name, search],
    fresh,
    keep(result) {
      const { answer_status, warnings } = verdict.parse(result);
      return answer_status !== "unresolved" && !isDegraded(warnings);
    },
  });
}

async function ground(image: Image, search: Search, job: Job): Promise<Result> {
  refuseTooManySends(
    search.single ? 2 : 4,
    job,
    "Use rounds: 1, or raise pace.per_call in config.json.",
  );
  const taskId = newId("task");
  const warnings: Warning[] = [];
  async function look(framing: Framing, single: boolean, label?: string) {
    const attachments = await attachmentsOf([image], framing);
    for (const { message } of attachments.warnings) job.report({ step: "warning", name: message });
    const { objective: target, language } = search;
    const isCrop = framing.kind === "crop";
    const { pictures } = attachments;
    const prompt = groundPrompt({ objective: target, language, pictures, isCrop });
    // Rounds vote on where the target is, whatever each calls it, and the pixels check its words.
    const read = (text: string) => {
      const reading = readMatches(text, target);
      const claims = reading.claims.map((one) =>
        isPlaced(one) ? { ...one, statement: target } : one,
      );
      return { ...reading, claims };
    };
    const inquiry = { ...search, taskId, single, read };
    const seen = await observe(
      { attachments, prompt, label },
      { ...inquiry, purpose: "locate" },
      job,
    );
    warnings.push(...seen.warnings, ...attachments.warnings);
    return seen;
  }

  const [message] = planMessages([image], job.route("locate").limits.images);
  const first = await look(message!.framing, search.single);
  const targets = targetsOf(first, search.objective);
  const [best] = targets;
  const crop = best && cropAround(best, first);
  if (crop) {
    try {
      targets[0] = refine(best, targetsOf(await look(crop, true, "zoom"), search.objective));
    } catch (error) {
      job.signal.throwIfAborted();
      warnings.push(warningFor(error, "The second look failed, so the box is the first look's."));
    }
  }

  targets.sort((a, b) => Number(stands(b)) - Number(stands(a)));
  const status = statusOf(targets, first);
  if (status === "unresolved") warnings.push(inDoubt);
  const annotated = search.annotate ? await annotate([image], targets, job) : undefined;
  return {
    status: "completed",
    found: targets.some(stands),
    answer_status: status,
    targets: targets.map((target) => {
      const { coordinate, box_px, pixel_check } = placeOf(target);
      const { claim, status, secondLook: second_look } = target;
      return { label: claim.statement, status, coordinate, box_px, pixel_check, second_look };
    }),
    warnings: condense([...warnings, ...contradictions(targets), ...(annotated?.warnings ?? [])]),
    annotations: annotated?.annotations,
    task_id: taskId,
    session_id: first.rounds[0].sessionId,
  };
}

const inDoubt: Warning = {
  code: "TARGET_IN_DOUBT",
  message:
    "The looks or the pixels disagree, so neither the target's place nor its absence is established. Crop the likely area with measure and ask again.",
};
