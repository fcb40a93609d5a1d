import { LRUCache } from "lru-cache";
import { messageOf } from "../../shared/errors.ts";
import { paged, runs, type Run } from "../store/runs.ts";
import type { Result } from "./job.ts";

/** The runs that are not whole on disk. Their cursors and handles work while this process does. */
const unsaved = new LRUCache<string, Run>({ max: 50, ttl: 60 * 60_000 });

/** An answer that was paid for reaches its caller, all of it, even when the disk is full. */
export async function saveRun(
  records: typeof runs,
  run: Run,
  dataDir: string,
  { recorded, summary }: { recorded?: Result; summary?: object } = {},
): Promise<boolean> {
  if (recorded) unsaved.set(run.run_id, run);
  try {
    await records.put(
      dataDir,
      run.run_id,
      recorded ? { ...run, result: recorded, concise: undefined } : run,
      summary,
    );
    return true;
  } catch (error) {
    const message = `This result was not stored (${messageOf(error)}), so it lasts only while this process runs. Run \`ds-vision doctor\`.`;
    for (const form of [run.result, run.concise]) if (form) warn(form, message);
    unsaved.set(run.run_id, run);
    return false;
  }
}

function warn(form: Result, message: string): void {
  const before: unknown[] = Array.isArray(form.warnings) ? form.warnings : [];
  form.warnings = [...before, { code: "RESULT_NOT_STORED", message }];
}

/** What is deleted must not stay readable here. With `traces`, only runs that hold one go. */
export function dropUnsavedRuns(traces?: string[]): void {
  for (const [id, run] of unsaved) {
    const text = JSON.stringify(run);
    if (traces?.some((trace) => text.includes(trace)) ?? true) unsaved.delete(id);
  }
}

export async function findRun(id: string, dataDir: string): Promise<Run | undefined> {
  return unsaved.get(id) ?? (await runs.get(dataDir, id)) ?? (await paged.get(dataDir, id));
}
