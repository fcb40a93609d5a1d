import * as store from "../popup/store.ts";
import { isRunning, lastTurn, type Change, type Thread } from "../popup/store.ts";
import { lostJob } from "./native-port.ts";

const mostThreads = 20;
const mostImageBytes = 100 * 1024 * 1024;
const dayMs = 24 * 60 * 60 * 1000;

/** The new list, and what else to write with it. */
type Edit = { threads: Thread[]; also?: Change[] } | undefined;

let lastEdit: Promise<unknown> = Promise.resolve();

/** Edits take turns. A thread that leaves the list takes its images with it. */
export function editThreads(edit: (threads: Thread[]) => Edit | Promise<Edit>): Promise<boolean> {
  const edited = lastEdit.then(async () => {
    const change = await edit(await store.threads.read());
    if (!change) return false;
    const after = withinBounds(change.threads);
    const dropped = await store.clearAllBut(after);
    await store.write(store.threads.to(after), ...(change.also ?? []), ...dropped);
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
