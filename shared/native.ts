// The messages on the native port, between the host and the worker.
import * as z from "zod/mini";
import { accountStatus } from "./account.ts";
import { chunk, command, event } from "./commands.ts";
import { hostStatus } from "./popup.ts";

export const hostName = "io.github.ds_vision.bridge";
/** Follows from `key` in manifest.json. */
export const extensionId = "ehhllkeoifdiflmcadonhlnlofbpkgjg";

/** How long a command may take in all, and how long the page may stay silent. */
const deadlines = z.object({ total_ms: z.number(), idle_ms: z.number() });
export type Deadlines = z.infer<typeof deadlines>;

export const toWorker = z.discriminatedUnion("type", [
  z.object({ type: z.literal("chunk"), id: z.int(), chunk }),
  z.object({ type: z.literal("run"), id: z.int(), command, deadlines }),
  z.object({ type: z.literal("cancel"), id: z.int() }),
  /** The host's first word, once it listens, and then every change. */
  z.object({ type: z.literal("status"), status: hostStatus }),
  /** The progress and the end of a `call`. */
  z.object({ type: z.literal("reply"), id: z.int(), event }),
]);
export type ToWorker = z.infer<typeof toWorker>;

export const fromWorker = z.discriminatedUnion("type", [
  z.object({ type: z.literal("hello"), build: z.string() }),
  z.object({ type: z.literal("event"), id: z.int(), event }),
  z.object({ type: z.literal("account"), status: accountStatus }),
  /** A `popupRequest`. The host parses it apart, so that it can answer a bad one with an error. */
  z.object({ type: z.literal("call"), id: z.int(), request: z.unknown() }),
  z.object({ type: z.literal("hang_up"), id: z.int() }),
  z.object({ type: z.literal("popup_opened") }),
]);
export type FromWorker = z.infer<typeof fromWorker>;
