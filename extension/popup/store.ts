// The draft and the recent questions. They are in the extension's IndexedDB, which holds images
// as they are and which, unlike `storage.local`, no content script can read.
import { openDB } from "idb";
import * as z from "zod/mini";
import { failure } from "../../shared/errors.ts";
import { scenario, shown } from "../../shared/popup.ts";

export const settings = z.object({ scenario, verified: z.boolean(), compare: z.boolean() });
export type Settings = z.infer<typeof settings>;

/** A question and what came of it. It is running while it has neither `result` nor `failure`. */
const turn = z.object({
  question: z.string(),
  result: z.optional(shown),
  failure: z.optional(failure),
});
type Turn = z.infer<typeof turn>;

/** A question about some images, and its follow-ups. */
const thread = z.object({
  id: z.string(),
  asked_at: z.number(),
  image_bytes: z.number(),
  settings,
  turns: z.tuple([turn], turn),
});
export type Thread = z.infer<typeof thread>;

export const lastTurn = ({ turns }: Thread): Turn => turns.at(-1) ?? turns[0];
export const isRunning = ({ result, failure }: Turn): boolean => !result && !failure;

/** One stored value. `to` and `cleared` are changes for `write`. */
export interface Cell<Value> {
  key: string;
  read(): Promise<Value>;
  to(value: Value): Change;
  cleared: Change;
}
export type Change = [key: string, value: unknown];

const table = "cells";
const changes = new BroadcastChannel(table);

const database = openDB("popup", 1, { upgrade: (created) => created.createObjectStore(table) });

function cell<Value>(
  key: string,
  schema: z.ZodMiniType<Value>,
  empty: NoInfer<Value>,
): Cell<Value> {
  const read = async () =>
    schema.safeParse(await (await database).get(table, key)).data ?? structuredClone(empty);
  return { key, read, to: (value) => [key, value], cleared: [key, undefined] };
}

/** Makes all of the changes or none, and tells the extension's other pages. */
export async function write(...batch: Change[]): Promise<void> {
  const transaction = (await database).transaction(table, "readwrite");
  const { store, done } = transaction;
  const writes = batch.map(([key, value]) =>
    value === undefined ? store.delete(key) : store.put(value, key),
  );
  // Committing now, and not at the next idle moment, saves a popup's last keystroke.
  transaction.commit();
  await Promise.all([...writes, done]);
  for (const [key] of batch) changes.postMessage(key);
}

/** Hears when another page, or the worker, has written this cell. */
export function watch(key: string, onChange: () => void, signal: AbortSignal): void {
  changes.addEventListener("message", ({ data }) => data === key && onChange(), { signal });
}

const files = z.array(z.instanceof(File));

export const draftText = cell("draft/text", z.string(), "");
export const draftImages = cell("draft/images", files, []);
export const draftSettings = cell("draft/settings", settings, {
  scenario: "general",
  verified: true,
  compare: false,
});
/** The id of the thread on show, or "" for the draft. */
export const openThread = cell("open", z.string(), "");
/** Whether the toolbar popup has sent the user to the side panel to choose files. */
export const sentToChoose = cell("choose", z.boolean(), false);
/** Newest first. Only the worker writes it. */
export const threads = cell("threads", z.array(thread), []);
export const imagesOf = (id: string) => cell(`thread/${id}/images`, files, []);
export const followupDraftOf = (id: string) => cell(`thread/${id}/followup`, z.string(), "");

/** Clears all that belongs to any other thread, so that even a damaged list leaves no image behind. */
export async function clearAllBut(kept: Thread[]): Promise<Change[]> {
  const keys = z.array(z.string()).parse(await (await database).getAllKeys(table));
  return keys
    .filter((key) => key.startsWith("thread/") && !kept.some(({ id }) => key.includes(id)))
    .map((key) => [key, undefined]);
}
