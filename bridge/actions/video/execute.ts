import PQueue from "p-queue";
import { fromFailure, toFailure, VisionError } from "../../../shared/errors.ts";
import { statuses } from "../../../shared/evidence.ts";
import { languageOf } from "../../evidence/prompts/language.ts";
import { frameId } from "../../evidence/parse/ledger.ts";
import type { Image } from "../../rounds/attachments.ts";
import { conciseBatches } from "../../rounds/concise.ts";
import { reportOn } from "../../rounds/report.ts";
import { condense } from "../../rounds/warnings.ts";
import type { Job } from "../../jobs/job.ts";
import { readSources } from "../../image/io/source.ts";
import { newId } from "../../store/collection.ts";
import { ledgerText, observeBatch, type Batch, type Viewing } from "./batch.ts";
import type { Frame } from "./manifest.ts";
import { boundary, purpose, segmentOf } from "./plan.ts";
import type { VideoRequest } from "./request.ts";

type Report = Awaited<ReturnType<typeof runBatch>>;

/** What executing a plan adds to it, as `detail: "full"` gives it. */
export type Execution = Awaited<ReturnType<typeof execute>>;

/** Runs the batches, as many at once as the route allows. None begins after one has failed. */
export async function execute(groups: Frame[][], request: VideoRequest, job: Job) {
  const { objective, mode, rounds, language = languageOf(objective) } = request;
  const viewing: Viewing = { taskId: newId("task"), objective, language, mode, purpose, rounds };
  const images = await readFrames(groups.flat(), job);
  job.noteImages(images);
  const batches = groups.map((frames, at): Batch => ({
    label: `batch ${at + 1} of ${groups.length}`,
    frames,
    images: images.splice(0, frames.length),
    texts: [],
  }));

  const reports = new Map<Batch, Report>();
  let failed: { batch: Batch; error: unknown } | undefined;
  await new PQueue({ concurrency: job.route(purpose).limits.concurrency }).addAll(
    batches.map((batch) => async () => {
      try {
        if (!failed) reports.set(batch, await runBatch(batch, viewing, job));
      } catch (error) {
        failed ??= { batch, error };
      }
    }),
  );

  const passed = batches.flatMap((batch, batch_index) => {
    const result = reports.get(batch);
    return result ? [{ batch_index, segment: segmentOf(batch.frames), result }] : [];
  });
  if (!failed)
    return { task_id: viewing.taskId, ...totalsOf([...reports.values()]), batches: passed };

  const failure = toFailure(failed.error);
  throw fromFailure({
    ...failure,
    message: `In ${failed.batch.label}: ${failure.message}`,
    failed_batch_index: batches.indexOf(failed.batch),
    unobserved_segments: unobserved(batches, reports),
    batches: job.config.detail === "full" ? passed : conciseBatches(passed),
    rounds: failed.batch.texts.map((final_text) => ({ final_text })),
  });
}

/** All are read before the first send, so that a missing file wastes none. */
async function readFrames(frames: Frame[], { cwd, signal }: Job): Promise<Image[]> {
  const paths = frames.map(({ source, frame_index }) => {
    if (source?.trim()) return source;
    throw new VisionError(
      "VIDEO_EXECUTION_REQUIRES_FRAME_SOURCE_PATHS",
      `Frame ${frame_index} has no source.`,
    );
  });
  const sources = await readSources(paths, cwd, { signal });
  return sources.map((source, at) => ({ ...source, id: frameId(frames[at]!) }));
}

async function runBatch(batch: Batch, viewing: Viewing, job: Job) {
  const observation = await observeBatch(batch, viewing, job);
  const stamps = new Map<string | undefined, Omit<Frame, "source">>(
    batch.frames.map(({ source: _, ...stamp }) => [frameId(stamp), stamp]),
  );
  const voted = observation.rounds.length > 1;
  const report = reportOn({
    ...viewing,
    media: observation.scene.media,
    observations: [observation],
    conclusion: voted ? { finalText: ledgerText(observation, batch.frames) } : {},
    stampOf: (id) => stamps.get(id),
    warnings: [],
  });
  return {
    ...report,
    stage: viewing.mode,
    evidence_mode: "text",
    verification_mode: voted ? "independent_ab_static_arbitration" : "single_static_observation",
    boundary,
  };
}

/** What belongs on the first page, however many batches there are. */
function totalsOf(reports: Report[]) {
  const total = (status: string) => reports.reduce((sum, { counts }) => sum + counts[status]!, 0);
  const weakest = reports.find(({ rounds }) => rounds.length === 1) ?? reports[0]!;
  return {
    verification_mode: weakest.verification_mode,
    counts: Object.fromEntries(statuses.map((status) => [status, total(status)])),
    warnings: condense(reports.flatMap(({ warnings }) => warnings)),
  };
}

/** The segments to ask about again: each run of batches that has no report. */
function unobserved(batches: Batch[], reports: Map<Batch, Report>) {
  const runs: Frame[][] = [[]];
  for (const batch of batches) {
    if (reports.has(batch)) runs.push([]);
    else runs.at(-1)!.push(...batch.frames);
  }
  return runs.filter((frames) => frames.length > 0).map(segmentOf);
}
