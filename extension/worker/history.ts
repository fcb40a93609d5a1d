import * as store from "../popup/store.ts";
import { answersOf, isRunning, lastTurn, type Change, type Thread } from "../popup/store.ts";
import { lostJob } from "./native-port.ts";

const mostThreads = 20;
const mostImageBytes = 100 * 1024 * 1024;
const dayMs = 24 * 60 * 60 * 1000;
const mostOlderRuns = 10_000;

/** The new list, the threads that are then in the bin, and what else to write with them. */
type Edit = { threads: Thread[]; binned?: Thread[]; also?: Change[] } | undefined;

let lastEdit: Promise<unknown> = Promise.resolve();

/** Edits take turns. A thread that leaves the list and the bin takes its images with it. */
export function editThreads(edit: (threads: Thread[]) => Edit | Promise<Edit>): Promise<boolean> {
  const edited = lastEdit.then(async () => {
    const change = await edit(await store.threads.read());
    if (!change) return false;
    const after = withinBounds(change.threads);
    const binned = change.binned ?? (await store.bin.read()).threads;
    const dropped = await store.clearAllBut([...after, ...binned]);
    await store.write(store.threads.to(after), ...(change.also ?? []), ...dropped);
    await noteOlder(change.threads.filter((thread) => !after.includes(thread)));
    return true;
  });
  lastEdit = edited.catch(() => undefined);
  return edited;
}

function withinBounds(threads: Thread[]): Thread[] {
  let bytes = 0;
  return threads.filter((thread, index) => {
    bytes += thread.image_bytes;
    return (index < mostThreads && bytes <= mostImageBytes) || isRunning(lastTurn(thread));
  });
}

async function noteOlder(threads: Thread[]): Promise<void> {
  const runs = threads.flatMap(answersOf).map(({ run_id }) => run_id);
  if (runs.length === 0) return;
  const older = [...runs, ...(await store.olderRuns.read())];
  await store.write(store.olderRuns.to(older.slice(0, mostOlderRuns)));
}

/** Recent questions last as long as the run records do. */
export function expireThreads(days: number): Promise<boolean> {
  return editThreads((all) => {
    const threads = all.filter(
      (thread) => Date.now() - thread.asked_at < days * dayMs || isRunning(lastTurn(thread)),
    );
    return threads.length < all.length ? { threads } : undefined;
  });
}

/** For a worker that has just started: whatever is marked as running went with the last one. */
export function failLostJobs(): Promise<boolean> {
  return editThreads((threads) => {
    const lost = threads.map(lastTurn).filter(isRunning);
    for (const turn of lost) turn.failure = lostJob("The browser or the extension restarted.");
    return lost.length > 0 ? { threads } : undefined;
  });
}
