// A question is stored twice, here and in the data folder. A deletion in either reaches the other.
import browser from "webextension-polyfill";
import { erasure, type Erasure } from "../../shared/popup.ts";
import * as store from "../popup/store.ts";
import { hashOf, idsOf, type Thread } from "../popup/store.ts";
import { editThreads } from "./history.ts";
import { callHost, hostEvents, hostState } from "./native-port.ts";
import { cancel } from "./popup-jobs.ts";

/** Whatever fails here stays noted, and is tried again at the host's next word. */
export function keepErasing(): void {
  // Version 1 kept the start of the last prompt here.
  void browser.storage.local.remove("typed");
  let isListening = false;
  hostEvents.addEventListener("change", () => {
    if (!hostState().status) return;
    eraseRecords().catch(console.error);
    if (isListening) return;
    isListening = true;
    followErasures().catch(() => (isListening = false));
  });
}

export function eraseRecords(): Promise<void> {
  return navigator.locks.request(store.unerased.key, async () => {
    for (const question of await store.unerased.read()) {
      await callHost({ action: "erase", question });
      await editThreads(async (threads) => {
        const rest = (await store.unerased.read()).slice(1);
        return { threads, also: [store.unerased.to(rest)] };
      });
    }
  });
}

async function followErasures(): Promise<never> {
  for (let done: string | undefined; ;) {
    const next = erasure.parse(await callHost({ action: "next_erasure", done }));
    await Promise.all([eraseThreads(next), eraseDraftImages(next)]);
    done = next.erasure_id;
  }
}

function eraseThreads({ at, digests }: Erasure): Promise<boolean> {
  async function isMeant(thread: Thread): Promise<boolean> {
    if (thread.asked_at > at) return false;
    if (digests === "all") return true;

    const images = await Promise.all((await store.imagesOf(thread.id).read()).map(hashOf));
    return namesAny(digests, [...idsOf(thread), ...images]);
  }
  return editThreads(async (all) => {
    const bin = await store.bin.read();
    const [threads, binned] = [await without(all, isMeant), await without(bin.threads, isMeant)];
    for (const thread of all) if (!threads.includes(thread)) cancel(thread.id);
    return { threads, binned, also: [store.bin.to({ ...bin, threads: binned })] };
  });
}

/** A purge is of what was asked, and the draft has not been. */
async function eraseDraftImages({ digests }: Erasure): Promise<void> {
  if (digests === "all") return;
  await navigator.locks.request(store.draftImages.key, async () => {
    const isMeant = async (image: File) => namesAny(digests, [await hashOf(image)]);
    await store.write(store.draftImages.to(await without(await store.draftImages.read(), isMeant)));
  });
}

async function namesAny(digests: string[], traces: string[]): Promise<boolean> {
  const own = await Promise.all(traces.map((trace) => hashOf(new Blob([trace]))));
  return own.some((digest) => digests.includes(digest));
}

async function without<Item>(items: Item[], isMeant: (item: Item) => Promise<boolean>) {
  const kept: Item[] = [];
  for (const item of items) if (!(await isMeant(item))) kept.push(item);
  return kept;
}
