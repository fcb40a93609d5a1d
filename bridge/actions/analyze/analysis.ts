import { VisionError } from "../../../shared/errors.ts";
import type { Scenario } from "../../../shared/evidence.ts";
import type { Warning } from "../../../shared/warning.ts";
import type { Copying } from "../../evidence/parse/copies.ts";
import { readReply } from "../../evidence/parse/reply.ts";
import { readRuling } from "../../evidence/parse/rulings.ts";
import { arbitrationPrompt, observationPrompt } from "../../evidence/prompts/images.ts";
import { languageOf } from "../../evidence/prompts/language.ts";
import {
  asksForAllText,
  resolveEvidenceMode,
  resolveStage,
} from "../../evidence/prompts/stages.ts";
import { refuseTooManySends, Task, type Context, type Job } from "../../jobs/job.ts";
import { annotate } from "../../rounds/annotations.ts";
import {
  attachmentsOf,
  mediumOf,
  readImages,
  type Attachments,
  type Image,
} from "../../rounds/attachments.ts";
import { nameImages, planMessages } from "../../rounds/messages.ts";
import { observe, type Inquiry, type Observation } from "../../rounds/observe.ts";
import { reportOn } from "../../rounds/report.ts";
import { refuseLongPrompt } from "../../rounds/rounds.ts";
import { condense, isDegraded, warningFor } from "../../rounds/warnings.ts";
import { newId } from "../../store/collection.ts";
import {
  comparisonsOf,
  differenceNotes,
  measureDifferences,
  reportDifferences,
  type Difference,
} from "./differences.ts";
import { answerFromPixels } from "./from-pixels.ts";
import { joinClaims, measureImages } from "./measurements.ts";
import { regionOf } from "./region.ts";
import { wantsFresh, type AnalysisRequest } from "./request.ts";

const copyings: Partial<Record<Scenario, Copying>> = { ocr: "lines", table: "rows" };

/** A request with every `auto` decided, so that two ways of asking one thing share a result. */
async function settle(
  request: AnalysisRequest,
  images: Image[],
  compare: boolean,
  signal: AbortSignal,
) {
  const { objective, scenario, language, rounds, claims, options } = request;
  const stage = resolveStage({ ...request, compare });
  return {
    objective,
    scenario,
    stage,
    evidenceMode: resolveEvidenceMode(request.evidence_mode, stage),
    language,
    rounds,
    purpose: copyings[scenario] ? ("extract" as const) : ("understand" as const),
    copying: compare ? undefined : copyings[scenario],
    compare,
    claims,
    annotate: options.annotate,
    stitch: options.stitch,
    region: await regionOf(options, images, signal),
  };
}
type Settled = Awaited<ReturnType<typeof settle>>;

/** The result of `analyze` or `compare`, as `detail: "full"` gives it. */
export type Analysis = Awaited<ReturnType<typeof analyze>>;

export async function analysisTask(
  request: AnalysisRequest,
  { cwd, signal }: Context,
  { compare = false } = {},
) {
  const fresh = wantsFresh(request.session);
  const images = await readImages(request.inputs, cwd, { pages: request.options.pages, signal });
  if (compare && images.length < 2) {
    throw new VisionError(
      "COMPARE_REQUIRES_AT_LEAST_TWO_MEDIA",
      "inputs: only one image is given.",
    );
  }
  const settled = await settle(request, images, compare, signal);
  return new Task((job) => analyze(images, settled, job), {
    key: [images.map(({ sha256, name }) => [sha256, name]), settled],
    fresh,
    keep: ({ consensus, warnings }) =>
      consensus.outcome !== "no-consensus" && !isDegraded(warnings),
  });
}

async function analyze(images: Image[], settled: Settled, job: Job) {
  const {
    objective,
    stage,
    evidenceMode,
    compare,
    region,
    language = languageOf(objective),
  } = settled;
  job.noteImages(images);
  const { messages, differences, warnings } = await prepare(images, settled, job);
  const media = images.map(mediumOf);
  const conclusion = await answerFromPixels(
    images,
    messages,
    differences,
    { language, region, stage },
    job.signal,
  );

  // These begin when the first message leaves, so that the model's time hides them.
  const measure = once(() => measureImages(images, settled, job.signal));
  const explain = once(async () =>
    compare && !conclusion
      ? measureDifferences(images, { region, explain: true, signal: job.signal }).catch(
          () => differences,
        )
      : differences,
  );
  const taskId = newId("task");
  const observations: Observation[] = [];
  try {
    for (const [index, attachments] of (conclusion ? [] : messages).entries()) {
      const label = messages.length > 1 ? `part${index + 1}` : undefined;
      const onSend = () => void Promise.all([measure(), explain()]);
      const inquiry = { ...inquiryOf(attachments, differences, settled), taskId, label, onSend };
      observations.push(await observe(attachments, inquiry, job));
    }
  } catch (error) {
    job.signal.throwIfAborted();
    if (observations.length === 0) throw error;
    const seen = new Set(
      observations.flatMap(({ scene }) => scene.media.map(({ media_id }) => media_id)),
    );
    const unseen = media.filter(({ media_id }) => !seen.has(media_id));
    const media_ids = unseen.map(({ media_id }) => media_id);
    warnings.push({
      ...warningFor(error, `Nothing is known of ${nameImages(unseen)}.`),
      media_ids,
    });
  }

  const findings = observations.flatMap((observation) => observation.findings.claims);
  const compared = compare ? reportDifferences(await explain(), findings) : undefined;
  const annotated = settled.annotate ? await annotate(images, findings, job) : undefined;
  const measurements = await measure();
  warnings.push(...[compared, annotated, measurements].flatMap((part) => part?.warnings ?? []));
  const isWholeAsked = settled.copying === "rows" || asksForAllText(objective);
  const subject = {
    taskId,
    objective,
    language,
    media,
    observations,
    conclusion,
    isWholeAsked,
    warnings,
  };
  return {
    ...reportOn({ ...subject, planned: messages.length, callerClaims: settled.claims }),
    stage,
    evidence_mode: evidenceMode,
    differences: compared?.differences,
    measured: measurements.measured?.map((one) => joinClaims(one, findings)),
    annotations: annotated?.annotations,
  };
}

function once<Value>(work: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= work());
}

function inquiryOf(
  attachments: Attachments,
  differences: Difference[],
  settled: Settled,
): Omit<Inquiry, "taskId"> {
  const { objective, copying, evidenceMode, compare, language = languageOf(objective) } = settled;
  const { pictures } = attachments;
  return {
    ...settled,
    prompt(yFirst) {
      const notes = differenceNotes(differences, attachments, language, yFirst);
      return observationPrompt({ ...settled, pictures, notes, yFirst });
    },
    read: (text, yFirst) =>
      readReply(text, { yFirst, copying, isPlacing: evidenceMode !== "text" }),
    thirdPrompt: (candidates, yFirst) =>
      arbitrationPrompt({ ...settled, pictures, candidates, yFirst }),
    readRuling,
    comparisonOf: compare ? comparisonsOf(differences) : undefined,
  };
}

/** Everything that can be refused or can fail comes before the first send, so that none is wasted. */
async function prepare(images: Image[], settled: Settled, job: Job) {
  const { signal } = job;
  const route = job.route(settled.purpose);
  const planned = planMessages(images, route.limits.images, settled);
  const fewer = `fewer images (a message takes ${route.limits.images}), or raise pace.per_call in config.json.`;
  if (settled.rounds === "1") refuseTooManySends(planned.length, job, `Pass ${fewer}`);
  else refuseTooManySends(3 * planned.length, job, `Use rounds: 1, pass ${fewer}`);

  job.report({ step: "preparing" });
  const [messages, differences] = await Promise.all([
    Promise.all(planned.map((message) => attachmentsOf(message.images, message.framing, signal))),
    settled.compare ? measureDifferences(images, { region: settled.region, signal }) : [],
  ]);
  for (const message of messages)
    refuseLongPrompt(inquiryOf(message, differences, settled).prompt(false), route);

  const warnings: Warning[] = messages.flatMap((message) => message.warnings);
  if (messages.length > 1) {
    const groups = messages.map(({ media }) => nameImages(media)).join("; ");
    const message = `One message takes ${route.limits.images} images, so these groups were seen apart: ${groups}. Each has its own answer, and nothing was compared or counted across them.`;
    warnings.unshift({ code: "SPLIT_OVER_MESSAGES", message });
  }
  // A caller that follows progress hears of a poor screenshot in time to cancel.
  for (const { message } of condense(warnings)) job.report({ step: "warning", name: message });
  return { messages, differences, warnings };
}
