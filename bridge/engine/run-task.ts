import { hash } from "node:crypto";
import { version } from "../../shared/build.ts";
import { messageOf, toFailure } from "../../shared/errors.ts";
import type { Action } from "../actions/definition.ts";
import { summarizeRun } from "../actions/memory/entries.ts";
import type { Context, Job, Result, Task } from "../jobs/job.ts";
import { createMeter } from "../jobs/meter.ts";
import { deliver } from "../jobs/present.ts";
import { saveRun } from "../jobs/records.ts";
import { awaitJob, joinJob, startJob } from "../jobs/running.ts";
import type { Purpose, Route } from "../routes/route.ts";
import { readAccount, sendsToday } from "../store/account.ts";
import { cache, newRun, runs, type Run } from "../store/runs.ts";

export type ChooseRoute = (purpose: Purpose, context: Context) => Route;

const cacheMs = 60 * 60 * 1000;

/** Answers a task from the cache, from an identical job in flight, or by starting a job. */
export async function runTask(
  task: Task,
  action: Action,
  context: Context,
  chooseRoute: ChooseRoute,
): Promise<Result> {
  const { reuse } = task;
  const identity = [version, context.dataDir, context.config.routes, action.name, reuse?.key];
  const key = reuse && hash("sha256", JSON.stringify(identity));

  if (key && !reuse.fresh) {
    const cached = await readCached(key, context.dataDir);
    // A job in flight is newer than what the cache holds.
    const shared = joinJob(key);
    if (shared) return awaitJob(shared, context);
    if (cached) return deliver(cached, context);
  }

  const job = startJob(key, async (id, signal, report) => {
    const meter = createMeter(report);
    const route = (purpose: Purpose) => meter.watch(chooseRoute(purpose, context));
    const run: Run = { ...newRun(action), run_id: id, turns: meter.turns };
    const noteImages: Job["noteImages"] = (images) => {
      run.images = [...new Set([...(run.images ?? []), ...images.map(({ sha256 }) => sha256)])];
    };
    let keep = false;
    let recorded: Result | undefined;
    try {
      const output = await task.run({ ...context, id, signal, report, noteImages, route });
      const cost = meter.wasUsed() && { ...meter.totals(), ...(await usage(context.dataDir)) };
      const { result, concise } = formsOfOutput(action, output);
      run.result = { ...result, run_id: id, ...cost };
      run.concise = concise && { ...concise, run_id: id, ...(cost && { sends: cost.sends }) };
      recorded = action.recorded && { action: action.name, ...action.recorded(output), run_id: id };
      keep = reuse?.keep(output) ?? false;
    } catch (error) {
      const failure = toFailure(signal.aborted ? signal.reason : error);
      const rounds = meter.turns.map(({ final_text }, index) => ({ send: index + 1, final_text }));
      const paid = rounds.length > 0 && !failure.batches && { rounds };
      run.error = { ...paid, ...failure, run_id: id, ...(meter.wasUsed() && meter.totals()) };
    }
    run.finished_at = new Date().toISOString();
    const summary = await summarizeRun(run, context.dataDir).catch(() => undefined);
    const isSaved = await saveRun(runs, run, context.dataDir, { recorded, summary });
    if (key && run.result)
      await updateCache(key, keep && isSaved ? id : undefined, context.dataDir);
    return run;
  });
  return awaitJob(job, context);
}

export function formsOfOutput(action: Action, output: object): Pick<Run, "result" | "concise"> {
  const concise = action.concise && { action: action.name, ...action.concise(output) };
  return { result: { action: action.name, ...output }, concise };
}

async function usage(dataDir: string): Promise<Result> {
  return { cached: false, sends_today: sendsToday(await readAccount(dataDir)) };
}

async function readCached(key: string, dataDir: string): Promise<Run | undefined> {
  const entry = await cache.get(dataDir, key);
  const run = entry && (await runs.get(dataDir, entry.run_id));
  if (!run?.result || Date.now() - Date.parse(run.finished_at) > cacheMs) return undefined;
  const { attempts: _attempts, usage: _usage, ...found } = run.result;
  const result = { ...found, ...(await usage(dataDir)), cached: true, sends: 0 };
  const concise = run.concise && { ...run.concise, cached: true, sends: 0 };
  return { ...newRun({ name: run.action }), result, concise };
}

/** The newest result decides: one that is not worth keeping takes an older one out of the cache. */
async function updateCache(key: string, runId: string | undefined, dataDir: string): Promise<void> {
  await (runId ? cache.put(dataDir, key, { run_id: runId }) : cache.remove(dataDir, key)).catch(
    (error: unknown) => console.error(`The cache was not updated: ${messageOf(error)}`),
  );
}
