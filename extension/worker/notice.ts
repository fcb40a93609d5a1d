// The popup's one notice: the end of a request that has no thread to show it in.
import { toFailure, VisionError } from "../../shared/errors.ts";
import { pageGates } from "../../shared/popup.ts";
import { calibrationJob, type View } from "../popup/messages.ts";
import { hostEvents, hostState } from "./native-port.ts";
import { phases, runJob } from "./popup-jobs.ts";

let current: View["notice"];
let onChange = () => {};

export const notice = (): View["notice"] => current;

export function setNotice(next: View["notice"]): void {
  current = next;
  onChange();
}

/** A failure becomes the notice, unless it is an obstacle, which the status shows while it lasts. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => {
    const failure = toFailure(error);
    if (!pageGates.has(failure.code) && failure.code !== hostState().obstacle?.code)
      setNotice(failure);
  });
}

/** A notice is out of date once another job begins or something new is in the way. */
export function keepNotice(show: () => void): void {
  onChange = show;
  let before = hostState();
  hostEvents.addEventListener("change", () => {
    const { status, obstacle } = hostState();
    const hasNewJob = (status?.queue ?? 0) > (before.status?.queue ?? 0);
    if (hasNewJob || (obstacle && obstacle.code !== before.obstacle?.code)) setNotice(undefined);
    before = hostState();
  });
}

export async function calibrate(): Promise<void> {
  if (calibrationJob in phases()) return;
  setNotice(undefined);
  await runJob(calibrationJob, { action: "calibrate" }).catch((error: unknown) => {
    if (toFailure(error).code !== "BROWSER_DISCONNECTED") throw error;
    throw new VisionError("CALIBRATION_CANCELLED", "The calibration was interrupted.");
  });
  setNotice("calibrated");
}
