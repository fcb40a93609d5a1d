// The draft and the recent questions. They are in the extension's IndexedDB, which holds images
// as they are and which, unlike `storage.local`, no content script can read.
import { openDB } from "idb";
import * as z from "zod/mini";
import { failure } from "../../shared/errors.ts";
import { deleted, findings, scenario, shown } from "../../shared/popup.ts";

export const settings = z.object({ scenario, verified: z.boolean(), compare: z.boolean() });
export type Settings = z.infer<typeof settings>;

/** A question and what came of it. It is running while it has neither `result` nor `failure`. */
const turn = z.object({
  question: z.string(),
  result: z.optional(z.union([shown, findings])),
  /** One code that a later release has dropped must not cost the whole list. */
  failure: z.optional(z.extend(failure, { code: z.catch(failure.shape.code, "DS_VISION_ERROR") })),
});
type Turn = z.infer<typeof turn>;

/** What can be done to images with no send. */
export const tool = z.enum(["text", "diff"]);
export type Tool = z.infer<typeof tool>;

/** A question about some images, and its follow-ups. */
const thread = z.object({
  id: z.string(),
  asked_at: z.number(),
  /** When the last attempt at the first question ended. */
  settled_at: z.optional(z.number()),
  image_bytes: z.number(),
  settings,
  tool: z.optional(tool),
  turns: z.tuple([turn], turn),
});
export type Thread = z.infer<typeof thread>;

export const lastTurn = ({ turns }: Thread): Turn => turns.at(-1) ?? turns[0];
export const isRunning = ({ result, failure }: Turn): boolean => !result && !failure;

/** The results that came from a model, each of which has records in the data folder. */
export const answersOf = ({ turns }: Thread) =>
  turns.flatMap(({ result }) => (result && "answer" in result ? result : []));

export const idsOf = (thread: Thread): string[] =>
  answersOf(thread).flatMap(({ run_id, session_id }) =>
    session_id ? [run_id, session_id] : run_id,
  );

/** The SHA-256 by which the data folder knows an image. */
export async function hashOf(image: Blob): Promise<string> {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", await image.arrayBuffer())).toHex();
}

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
/** The run ids of questions that the list had no more room for. Clear deletes their records too. */
export const olderRuns = cell("older", z.array(z.string()), []);
/** What has just been deleted, and can still be brought back. */
export const bin = cell("bin", z.object({ threads: z.array(thread), older: z.array(z.string()) }), {
  threads: [],
  older: [],
});
/** The deleted questions whose records the host has yet to delete. */
export const unerased = cell("unerased", z.array(deleted), []);
export const imagesOf = (id: string) => cell(`thread/${id}/images`, files, []);
export const followupDraftOf = (id: string) => cell(`thread/${id}/followup`, z.string(), "");

/** Clears all that belongs to any other thread, so that even a damaged list leaves no image behind. */
export async function clearAllBut(kept: Thread[]): Promise<Change[]> {
  const keys = z.array(z.string()).parse(await (await database).getAllKeys(table));
  return keys
    .filter((key) => key.startsWith("thread/") && !kept.some(({ id }) => key.includes(id)))
    .map((key) => [key, undefined]);
}
