import { VisionError } from "../../shared/errors.ts";
import { paged, type Run } from "../store/runs.ts";
import type { Context, Result } from "./job.ts";
import { paginate } from "./pages.ts";
import { saveRun } from "./records.ts";

/** The first page of a result that has no run record. It is stored only if more pages follow. */
export async function deliver(run: Run, context: Context): Promise<Result> {
  const page = present(run, context);
  if (!page.next_cursor || (await saveRun(paged, run, context.dataDir))) return page;
  return present(run, context);
}

/** One page of a finished run, in the detail that the caller wants. */
export function present(run: Run, { config, whole }: Context, pageIndex = 0): Result {
  const full = run.error ? { error: run.error } : (run.result ?? {});
  if (config.detail === "full" && pageIndex === 0) return full;

  const concise = run.concise ?? full;
  if (whole && pageIndex === 0) return concise;

  const pages = paginate(concise);
  const page = pages[pageIndex];
  if (!page) throw new VisionError("INVALID_REQUEST", "cursor: there is no such page.");
  if (pages.length === 1) return page;
  const next = pageIndex + 1 < pages.length && {
    next_cursor: `${run.run_id}.${pageIndex + 1}`,
    next: 'More follows: call action "result" with this cursor.',
  };
  return { ...page, page: pageIndex + 1, pages: pages.length, ...next };
}

export function parseCursor(cursor: string): { runId: string; pageIndex: number } {
  const [, runId, pageIndex] = /^([\w-]+)\.(\d+)$/.exec(cursor) ?? [];
  if (runId) return { runId, pageIndex: Number(pageIndex) };
  throw new VisionError("INVALID_REQUEST", "cursor: pass a next_cursor exactly as it was given.");
}
