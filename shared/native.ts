// The messages on the native port, between the host and the worker.
import * as z from "zod/mini";
import { accountStatus } from "./account.ts";
import { callMessage } from "./calls.ts";
import { command } from "./commands.ts";
import { hostStatus } from "./popup.ts";

export const hostName = "io.github.ds_vision.bridge";
/** Follows from `key` in manifest.json. */
export const extensionId = "ehhllkeoifdiflmcadonhlnlofbpkgjg";

/** How long a command may take in all, and how long the page may stay silent. */
const deadlines = z.object({ total_ms: z.number(), idle_ms: z.number() });
export type Deadlines = z.infer<typeof deadlines>;

/** What the host calls the worker with. The worker calls the host with a `popupRequest`. */
export const workerRequest = z.object({ command, deadlines });
export type WorkerRequest = z.infer<typeof workerRequest>;

export const toWorker = z.discriminatedUnion("type", [
  callMessage,
  /** The host's first word, once it listens, and then every change. */
  z.object({ type: z.literal("status"), status: hostStatus }),
]);
export type ToWorker = z.infer<typeof toWorker>;

export const fromWorker = z.discriminatedUnion("type", [
  callMessage,
  z.object({ type: z.literal("hello"), build: z.string() }),
  z.object({ type: z.literal("account"), status: accountStatus }),
  z.object({ type: z.literal("popup_opened") }),
]);
export type FromWorker = z.infer<typeof fromWorker>;
