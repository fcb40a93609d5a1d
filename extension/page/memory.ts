import browser from "webextension-polyfill";
import * as z from "zod/mini";
import { fingerprint } from "./calibration/fingerprint.ts";
import { controlNames } from "./controls.ts";

/** What outlives a page load and a browser restart, in the extension's storage. */
const stored = z.object({
  /** The controls that the user picked, by name. */
  picks: z.catch(z.record(z.string(), fingerprint), {}),
  /** The picks that stopped doing their job, until the user has been told. */
  dropped: z.catch(z.array(z.enum(controlNames)), []),
  /** The chat that the last turn was in. A tab on any other chat is the user's. */
  ownChat: z.catch(z.string(), ""),
  /** The start of the prompt being typed, to know it again if the site keeps it as a draft. */
  typed: z.catch(z.string(), ""),
  /** A draft that the site put in our message field, and that we owe back. */
  setAside: z.catch(z.string(), ""),
});
type Memory = z.infer<typeof stored>;

export const memory: Memory = stored.parse({});

export async function recall(): Promise<void> {
  Object.assign(memory, stored.parse(await browser.storage.local.get(Object.keys(memory))));
}

export function remember(change: Partial<Memory>): Promise<void> {
  Object.assign(memory, change);
  return browser.storage.local.set(change);
}
