import { VisionError } from "../../../shared/errors.ts";
import type { Warning } from "../../../shared/warning.ts";
import { readRuling } from "../../evidence/parse/rulings.ts";
import { arbitrationPrompt, groundPrompt } from "../../evidence/prompts/images.ts";
import type { PixelBox } from "../../image/pixels/raster.ts";
import { refuseTooManySends, Task, type Context, type Job } from "../../jobs/job.ts";
import { annotate } from "../../rounds/annotations.ts";
import {
  attachmentsOf,
  isPartlyRead,
  readImages,
  type Attachments,
  type Image,
} from "../../rounds/attachments.ts";
import { planMessages } from "../../rounds/messages.ts";
import { observe, type Inquiry } from "../../rounds/observe.ts";
import { objections, placeOf } from "../../rounds/packet.ts";
import { condense, isDegraded, warningFor } from "../../rounds/warnings.ts";
import { newId } from "../../store/collection.ts";
import { regionOf } from "../analyze/region.ts";
import { wantsFresh } from "../analyze/request.ts";
import type { GroundRequest } from "./action.ts";
import { readMatches } from "./ground-answer.ts";
import { cropAround, refine, stands, statusOf, targetsOf, type Target } from "./targets.ts";

type Search = Pick<GroundRequest, "objective" | "language" | "rounds"> & {
  annotate: boolean;
  region?: PixelBox;
};

/** The result, as `detail: "full"` gives it. */
export type Grounding = Awaited<ReturnType<typeof ground>>;

export async function groundTask(request: GroundRequest, { cwd, signal }: Context) {
  const { inputs, objective, language, rounds, options } = request;
  const fresh = wantsFresh(request.session);
  const [image, another] = await readImages(inputs, cwd, { pages: options.pages, signal });
  if (!image || another)
    throw new VisionError("INVALID_REQUEST", "options.pages: ground takes one page.");
  const region = await regionOf(options, [image], signal);
  const search = { objective, language, rounds, annotate: options.annotate, region };
  return new Task((job) => ground(image, search, job), {
    key: [image.sha256, image.name, search],
    fresh,
    keep: ({ answer_status, warnings }) => answer_status !== "unresolved" && !isDegraded(warnings),
  });
}

async function ground(image: Image, search: Search, job: Job) {
  const fits = "Use rounds: 1, or raise pace.per_call in config.json.";
  refuseTooManySends(search.rounds === "1" ? 2 : 4, job, fits);
  job.noteImages([image]);
  const taskId = newId("task");
  const [message] = planMessages([image], job.route("locate").limits.images, search);
  const shown = await attachmentsOf([image], message!.framing, job.signal);
  for (const { message } of shown.warnings) job.report({ step: "warning", name: message });

  // Nothing is on a blank image, and the model need not be asked.
  const isBlank = shown.blank.length > 0 && !isPartlyRead(shown);
  const first = isBlank ? undefined : await observe(shown, inquiryOf(shown, search, taskId), job);
  const warnings: Warning[] = [...(first?.warnings ?? []), ...shown.warnings];
  const targets: Target[] = first ? targetsOf(first) : [];
  const [best] = targets;
  const crop = first && best && cropAround(best, first.scene);
  if (crop) {
    try {
      const closer = await attachmentsOf([image], crop, job.signal);
      const inquiry = { ...inquiryOf(closer, search, taskId), rounds: "1" as const, label: "zoom" };
      const second = await observe(closer, inquiry, job);
      targets[0] = refine(best, targetsOf(second));
      warnings.push(...second.warnings);
    } catch (error) {
      job.signal.throwIfAborted();
      warnings.push(warningFor(error, "The second look failed, so the box is the first look's."));
    }
  }

  targets.sort((a, b) => Number(stands(b)) - Number(stands(a)));
  const status = first ? statusOf(targets, first) : "confirmed";
  if (status === "unresolved") warnings.push(inDoubt);
  const annotated = search.annotate ? await annotate([image], targets, job) : undefined;
  return {
    status: "completed" as const,
    found: targets.some(stands),
    answer_status: status,
    targets: targets.map((target) => {
      const { coordinate, pixel_check, text_check } = placeOf(target, shown);
      const { claim, status, box: box_px, secondLook: second_look } = target;
      return {
        label: claim.statement,
        status,
        coordinate,
        box_px,
        pixel_check,
        text_check,
        second_look,
      };
    }),
    warnings: condense([...warnings, ...objections(targets), ...(annotated?.warnings ?? [])]),
    annotations: annotated?.annotations,
    task_id: taskId,
    session_id: first?.rounds[0]?.sessionId,
  };
}

/** Rounds vote on where the target is, whatever each calls it, and the image checks its words. */
function inquiryOf({ pictures, framing }: Attachments, search: Search, taskId: string): Inquiry {
  const isCrop = framing.kind === "crop";
  return {
    ...search,
    taskId,
    purpose: "locate",
    prompt: (yFirst) => groundPrompt({ ...search, pictures, isCrop, yFirst }),
    read: (text, yFirst) => readMatches(text, search.objective, yFirst),
    thirdPrompt(shown, yFirst) {
      const candidates = shown.map(({ claim, ...rest }) => ({
        ...rest,
        claim: { ...claim, statement: claim.meaning ?? claim.statement },
      }));
      return arbitrationPrompt({ ...search, pictures, candidates, yFirst });
    },
    readRuling,
  };
}

const inDoubt: Warning = {
  code: "TARGET_IN_DOUBT",
  message:
    "The looks or the pixels disagree, so neither the target's place nor its absence is established. Ask again with options.region on the likely area.",
};
