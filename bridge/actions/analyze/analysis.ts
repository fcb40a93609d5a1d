import * as z from "zod";
import { warning } from "../../../shared/warning.ts";
import { readAnswer } from "../../evidence/parse/answer.ts";
import { languageOf } from "../../evidence/prompts/language.ts";
import { observationPrompt } from "../../evidence/prompts/images.ts";
import type { Scenario } from "../../../shared/evidence.ts";
import { resolveEvidenceMode, resolveStage } from "../../evidence/prompts/stages.ts";
import { refuseTooManySends, Task, type Context, type Job, type Result } from "../../jobs/job.ts";
import type { Purpose } from "../../routes/route.ts";
import { newId } from "../../store/collection.ts";
import { wantsFresh, type AnalysisRequest } from "./request.ts";
import { reportAnalysis, type Analysis } from "../../rounds/analysis-result.ts";
import { annotate } from "../../rounds/annotations.ts";
import { differenceNotes, measureDifferences, reportDifferences } from "./differences.ts";
import { attachmentsOf, readImages, type Image } from "../../rounds/attachments.ts";
import { measureImages, type Measurements } from "./measurements.ts";
import { nameImages, planMessages } from "../../rounds/messages.ts";
import { observe, type PreparedMessage } from "../../rounds/observe.ts";
import { refuseLongPrompt } from "../../rounds/rounds.ts";
import { condense, isDegraded, warningFor } from "../../rounds/warnings.ts";

const purposes: Partial<Record<Scenario, Purpose>> = { ocr: "extract", table: "extract" };

/** A request with every `auto` decided, so that two ways of asking one thing share a result. */
function settle(request: AnalysisRequest, compare: boolean) {
  const { objective, scenario, claims, options } = request;
  const stage = resolveStage({ ...request, compare });
  return {
    objective,
    scenario,
    stage,
    evidenceMode: resolveEvidenceMode(request.evidence_mode, stage),
    language: request.language ?? languageOf(objective),
    replyIn: request.language,
    single: request.rounds === "1",
    purpose: purposes[scenario] ?? "understand",
    compare,
    claims,
    ...options,
  };
}
type Settled = ReturnType<typeof settle>;

const verdict = z.object({
  consensus: z.object({ outcome: z.string() }),
  evidence_packet: z.object({ warnings: z.array(warning) }),
});

export async function analysisTask(
  request: AnalysisRequest,
  { cwd }: Context,
  { compare = false } = {},
): Promise<Task> {
  const fresh = wantsFresh(request.session);
  const images = await readImages(request.inputs, cwd);
  const settled = settle(request, compare);
  return new Task((job) => analyze(images, settled, job), {
    key: [images.map(({ sha256, name }) => [sha256, name]), settled],
    fresh,
    keep(result) {
      const { consensus, evidence_packet } = verdict.parse(result);
      return consensus.outcome !== "no-consensus" && !isDegraded(evidence_packet.warnings);
    },
  });
}

async function analyze(images: Image[], settled: Settled, job: Job): Promise<Result> {
  const { preparedMessages, differences, warnings } = await prepare(images, settled, job);
  let measuring: Promise<Measurements> | undefined;
  const measure = () => (measuring ??= measureImages(images, settled, job.signal));
  const taskId = newId("task");
  const inquiry = { ...settled, taskId, read: readAnswer, onSend: () => void measure() };

  const observations: Analysis["observations"] = [
    await observe(preparedMessages[0]!, inquiry, job),
  ];
  try {
    for (const prepared of preparedMessages.slice(1))
      observations.push(await observe(prepared, inquiry, job));
  } catch (error) {
    job.signal.throwIfAborted();
    const seen = new Set(observations.flatMap(({ attachments }) => attachments.images));
    const unseen = nameImages(images.filter((image) => !seen.has(image)));
    warnings.push(warningFor(error, `Nothing is known of ${unseen}.`));
  }

  const findings = observations.flatMap((observation) => observation.findings.claims);
  const compared = settled.compare ? reportDifferences(differences, findings) : undefined;
  const annotated = settled.annotate ? await annotate(images, findings, job) : undefined;
  const measurements = await measure();
  warnings.push(...[compared, annotated, measurements].flatMap((part) => part?.warnings ?? []));
  const analysis = { taskId, images, observations, planned: preparedMessages.length, warnings };
  return {
    status: "completed",
    stage: settled.stage,
    evidence_mode: settled.evidenceMode,
    ...(await reportAnalysis({ ...analysis, callerClaims: settled.claims })),
    differences: compared?.differences,
    measured: measurements.measured,
    annotations: annotated?.annotations,
  };
}

/** Everything that can be refused or can fail comes before the first send, so that none is wasted. */
async function prepare(images: Image[], settled: Settled, job: Job) {
  const route = job.route(settled.purpose);
  const messages = planMessages(images, route.limits.images, settled);
  const fewer = `fewer images (a message takes ${route.limits.images}), or raise pace.per_call in config.json.`;
  if (settled.single) refuseTooManySends(messages.length, job, `Pass ${fewer}`);
  else refuseTooManySends(3 * messages.length, job, `Use rounds: 1, pass ${fewer}`);

  job.report({ step: "preparing" });
  const [allAttachments, differences] = await Promise.all([
    Promise.all(messages.map((message) => attachmentsOf(message.images, message.framing))),
    settled.compare ? measureDifferences(images) : [],
  ]);
  const split = allAttachments.length > 1;
  const identical = settled.compare && differences.every(({ measured }) => measured?.identical);
  const preparedMessages = allAttachments.map((attachments, index): PreparedMessage => {
    const notes = differenceNotes(differences, attachments, settled.language);
    const { pictures } = attachments;
    const prompt = observationPrompt({ ...settled, language: settled.replyIn, pictures, notes });
    refuseLongPrompt(prompt, route);
    return { attachments, prompt, identical, label: split ? `part${index + 1}` : undefined };
  });

  const warnings = allAttachments.flatMap((attachments) => attachments.warnings);
  if (split) {
    const groups = messages.map((message) => nameImages(message.images)).join("; ");
    const message = `One message takes ${route.limits.images} images, so these groups were seen apart: ${groups}. Each has its own answer, and nothing was compared or counted across them.`;
    warnings.unshift({ code: "SPLIT_OVER_MESSAGES", message });
  }
  // A caller that follows progress hears of a blank screenshot in time to cancel.
  for (const { message } of condense(warnings)) job.report({ step: "warning", name: message });
  return { preparedMessages, differences, warnings };
}
