import PQueue from "p-queue";
import { fromFailure, toFailure, VisionError } from "../../../shared/errors.ts";
import { languageOf } from "../../evidence/prompts/language.ts";
import { frameId } from "../../evidence/vote/video-voting.ts";
import { reportAnalysis } from "../../rounds/analysis-result.ts";
import type { Image } from "../../rounds/attachments.ts";
import { condense } from "../../rounds/warnings.ts";
import type { Job, Result } from "../../jobs/job.ts";
import { isObject } from "../../jobs/pages.ts";
import { readSources } from "../../image/io/source.ts";
import { newId } from "../../store/collection.ts";
import { observeBatch, type Batch, type Viewing } from "./batch.ts";
import type { Frame } from "./manifest.ts";
import { boundary, purpose, segmentOf } from "./plan.ts";
import type { VideoRequest } from "./request.ts";

type Report = Awaited<ReturnType<typeof runBatch>>;

/** Runs the batches, as many at once as the route allows. None begins after one has failed. */
export async function execute(groups: Frame[][], request: VideoRequest, job: Job): Promise<Result> {
  const { objective, mode, language = languageOf(objective) } = request;
  const single = request.rounds === "1";
  const viewing: Viewing = { taskId: newId("task"), objective, language, mode, purpose, single };
  const images = await readFrames(groups.flat(), job.cwd);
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
    return result
      ? [{ batch_index, segment: segmentOf(batch.frames), result: stamped(result, batch.frames) }]
      : [];
  });
  if (!failed)
    return { task_id: viewing.taskId, ...totalsOf([...reports.values()]), batches: passed };

  const failure = toFailure(failed.error);
  throw fromFailure({
    ...failure,
    message: `In ${failed.batch.label}: ${failure.message}`,
    failed_batch_index: batches.indexOf(failed.batch),
    unobserved_segments: unobserved(batches, reports),
    batches: passed,
    rounds: failed.batch.texts.map((final_text) => ({ final_text })),
  });
}

/** All are read before the first send, so that a missing file wastes none. */
async function readFrames(frames: Frame[], cwd: string): Promise<Image[]> {
  const paths = frames.map(({ source, frame_index }) => {
    if (source?.trim()) return source;
    throw new VisionError(
      "VIDEO_EXECUTION_REQUIRES_FRAME_SOURCE_PATHS",
      `Frame ${frame_index} has no source.`,
    );
  });
  const sources = await readSources(paths, cwd);
  return sources.map((source, at) => ({ ...source, id: frameId(frames[at]!) }));
}

async function runBatch(batch: Batch, viewing: Viewing, job: Job) {
  const observation = await observeBatch(batch, viewing, job);
  const report = await reportAnalysis({
    taskId: viewing.taskId,
    images: batch.images,
    observations: [observation],
    planned: 1,
    callerClaims: [],
    warnings: [],
  });
  const voted = observation.rounds.length > 1;
  return {
    status: "completed",
    stage: viewing.mode,
    evidence_mode: "text",
    ...report,
    verification_mode: voted ? "independent_ab_static_arbitration" : "single_static_observation",
    // Numbers in brackets are text that was read, since a ledger has no coordinates.
    evidence_packet: { ...report.evidence_packet, visual_primitives: { boxes: [], points: [] } },
    boundary,
  };
}

/** Gives each claim and medium in a report the media id, index and PTS of its frame. */
function stamped(report: Report, frames: Frame[]): unknown {
  const stamps = new Map<unknown, Result>(
    frames.map(({ source: _source, ...stamp }) => [frameId(stamp), stamp]),
  );
  function stamp(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(stamp);
    if (!isObject(value)) return value;
    const fields = Object.entries(value).map(([key, field]) => [key, stamp(field)] as const);
    return { ...Object.fromEntries(fields), ...stamps.get(value.media_id) };
  }
  return stamp(report);
}

/** What belongs on the first page, however many batches there are. */
function totalsOf(reports: Report[]): Result {
  const counts: Record<string, number> = {};
  for (const [status, count] of reports.flatMap((report) => Object.entries(report.counts))) {
    counts[status] = (counts[status] ?? 0) + Number(count);
  }
  const weakest = reports.find(({ rounds }) => rounds.length === 1) ?? reports[0]!;
  return {
    verification_mode: weakest.verification_mode,
    counts,
    warnings: condense(reports.flatMap((report) => report.evidence_packet.warnings)),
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
