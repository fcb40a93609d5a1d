// The messages between the worker and each open popup, side panel or tab.
import * as z from "zod/mini";
import { failure } from "../../shared/errors.ts";
import { phase } from "../../shared/phase.ts";
import { hostStatus } from "../../shared/popup.ts";
import { settings, tool } from "./store.ts";

export const popupPortName = "popup";
/** Stands where a thread's id does, for the one job that has no thread. */
export const calibrationJob = "calibration";

export const request = z.discriminatedUnion("type", [
  /** Asks about the draft's images, which the worker takes from the store. */
  z.object({ type: z.literal("ask"), question: z.string(), settings }),
  z.object({ type: z.literal("measure"), tool }),
  z.object({ type: z.literal("followup"), id: z.string(), question: z.string() }),
  z.object({ type: z.enum(["retry", "cancel", "forget"]), id: z.string() }),
  z.object({ type: z.enum(["forget_all", "undo", "empty_bin"]) }),
  z.object({ type: z.enum(["calibrate", "resume", "check", "show_site", "dismiss"]) }),
]);
export type Request = z.infer<typeof request>;

const hostState = z.object({
  /** Absent while the host starts. */
  status: z.optional(hostStatus),
  /** What the host says is in the way, or else that the host itself cannot be started. */
  obstacle: z.optional(failure),
});
export type HostState = z.infer<typeof hostState>;

/** All that the worker knows and the store does not. */
export const view = z.object({
  host: hostState,
  /** The phase of each running job. */
  phases: z.record(z.string(), phase),
  /** The end of the last request that has no thread to show it in. */
  notice: z.optional(z.union([z.literal("calibrated"), failure])),
});
export type View = z.infer<typeof view>;
