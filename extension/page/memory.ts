import browser from "webextension-polyfill";
import * as z from "zod/mini";
import { pick } from "./calibration/fingerprint.ts";
import { controlNames } from "./controls.ts";
import { words } from "./wire/history.ts";

const names = z.catch(z.array(z.enum(controlNames)), []);

/** What outlives a page load and a browser restart, in the extension's storage. */
const stored = z.object({
  /** The controls that the user picked, by name. */
  picks: z.catch(z.record(z.string(), pick), {}),
  /** The picks that stopped doing their job, until the user has been told. */
  dropped: names,
  /** Those of them that no answer has warned of yet. */
  unreported: names,
  /** The chat that the last turn was in. A tab on any other chat is the user's. */
  ownChat: z.catch(z.string(), ""),
  /** Hashes of our latest follow-ups and ids of their answers, to know them again in their chats. */
  ownTurns: z.catch(z.array(z.string()), []),
  /** Hashes of what we last typed. A crash, or a tab that loads just then, makes a draft of it. */
  typedHashes: z.catch(z.array(z.string()), []),
  /** The user's draft, while a turn needs its place. */
  setAside: z.catch(z.nullable(z.object({ place: z.string(), text: z.string() })), null),
  /** How the user has the toggles, while a turn has them its own way. */
  toggles: z.catch(z.partialRecord(z.enum(["deep_think", "search"]), z.boolean()), {}),
});
export type Memory = z.infer<typeof stored>;

export const memory: Memory = stored.parse({});
let writes = 0;

export async function recall(): Promise<void> {
  const before = writes;
  const read = await browser.storage.local.get(Object.keys(memory));
  if (writes !== before) return recall();
  Object.assign(memory, stored.parse(read));
}

export function remember(change: Partial<Memory>): Promise<void> {
  writes++;
  Object.assign(memory, change);
  return browser.storage.local.set(change);
}

/** A prompt is only ever known again, so it is kept as a hash of its letters and digits. */
export function hashOf(prompt: string): string {
  let hash = 0;
  for (const letter of words(prompt)) hash = (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0;
  return `#${hash}`;
}
