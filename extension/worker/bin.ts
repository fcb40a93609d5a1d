// A deleted question waits in the bin for a moment. Then it goes, here and in the data folder.
import { cancellation, toFailure } from "../../shared/errors.ts";
import type { Deleted } from "../../shared/popup.ts";
import * as store from "../popup/store.ts";
import { idsOf, isRunning, lastTurn, type Thread } from "../popup/store.ts";
import { eraseRecords } from "./erasures.ts";
import { editThreads } from "./history.ts";
import { attempt } from "./notice.ts";
import { cancel } from "./popup-jobs.ts";

const undoMs = 10_000;
let timer: ReturnType<typeof setTimeout> | undefined;

/** With no id, every question. */
export function forget(id?: string): Promise<boolean> {
  clearTimeout(timer);
  timer = setTimeout(() => attempt(emptyBin()), undoMs);
  return editThreads(async (all) => {
    const going = all.filter((thread) => id === undefined || thread.id === id);
    for (const thread of going.filter((one) => isRunning(lastTurn(one)))) {
      cancel(thread.id);
      lastTurn(thread).failure = toFailure(cancellation());
    }
    const [bin, older] = await Promise.all([store.bin.read(), store.olderRuns.read()]);
    const binned = [...bin.threads, ...going];
    if (id === undefined) bin.older.push(...older.splice(0));
    return {
      threads: all.filter((thread) => !going.includes(thread)),
      binned,
      also: [store.bin.to({ ...bin, threads: binned }), store.olderRuns.to(older)],
    };
  });
}

export function undo(): Promise<boolean> {
  return editThreads(async (kept) => {
    const [bin, older] = await Promise.all([store.bin.read(), store.olderRuns.read()]);
    return {
      threads: [...kept, ...bin.threads].toSorted((a, b) => b.asked_at - a.asked_at),
      binned: [],
      also: [store.bin.cleared, store.olderRuns.to([...older, ...bin.older])],
    };
  });
}

/** The images and answers go at once. What finds their records is kept until the host is reached. */
export async function emptyBin(): Promise<void> {
  const wasFull = await editThreads(async (threads) => {
    const bin = await store.bin.read();
    if (bin.threads.length === 0) return undefined;
    const asked = await Promise.all(bin.threads.filter(({ tool }) => !tool).map(tracesOf));
    const older = bin.older.length > 0 ? [{ ids: bin.older }] : [];
    const unerased = [...(await store.unerased.read()), ...asked, ...older];
    return { threads, binned: [], also: [store.bin.cleared, store.unerased.to(unerased)] };
  });
  if (wasFull) await eraseRecords();
}

async function tracesOf(thread: Thread): Promise<Deleted> {
  const { id, asked_at: since, settled_at, turns } = thread;
  const ids = idsOf(thread);
  // With no known end, the same words asked later could be taken for an attempt at this question.
  if (!settled_at && ids.length > 0) return { ids };
  const images = await Promise.all((await store.imagesOf(id).read()).map(store.hashOf));
  const until = settled_at ?? Date.now();
  return { ids, asked: { images, objective: turns[0].question, since, until } };
}
