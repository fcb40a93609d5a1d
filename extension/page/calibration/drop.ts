// A saved pick that stops doing its job is dropped, so that it is not clicked on every question.
import { VisionError } from "../../../shared/errors.ts";
import type { Warning } from "../../../shared/warning.ts";
import { controlNames, type ControlName } from "../controls.ts";
import { foundByPick, trial } from "../find.ts";
import { memory, remember } from "../memory.ts";
import { models } from "../wire/models.ts";
import { matchFingerprint } from "./fingerprint.ts";
import { isRightKind } from "./kinds.ts";

const told = (names: string[]) =>
  `The calibrated control ${names.join(" and ")} did not do its job, and was dropped.`;

function drop(name: ControlName): void {
  const { [name]: _dropped, ...picks } = memory.picks;
  const add = (names: ControlName[]) => [...new Set([...names, name])];
  foundByPick.delete(name);
  void remember({ picks, dropped: add(memory.dropped), unreported: add(memory.unreported) });
}

/** Returns whether the control was the user's pick. */
export function dropIfPicked(name: ControlName): boolean {
  const wasPicked = !trial.picks && foundByPick.has(name);
  if (wasPicked) drop(name);
  return wasPicked;
}

/** The error of a control that failed. If the user had picked that control, the pick is dropped. */
export function blame(name: ControlName, error: VisionError): VisionError {
  if (!dropIfPicked(name)) return error;
  const details = { ...error.details, dropped_pick: name };
  return new VisionError(error.code, `${error.message} ${told([name])}`, details);
}

export function dropUnfitPicks(): void {
  for (const name of controlNames) {
    const pick = memory.picks[name];
    const element = pick && matchFingerprint(pick);
    const isImpossible = name === "vision" && models.offerVision === false;
    if (element && (isImpossible || !isRightKind(name, element))) drop(name);
  }
}

/** Each drop is told to a caller once. */
export function takeDropWarnings(): Warning[] {
  if (memory.unreported.length === 0) return [];
  const message = `${told(memory.unreported)} If questions fail, run \`ds-vision --calibrate\`.`;
  void remember({ unreported: [] });
  return [{ code: "CALIBRATION_DROPPED", message }];
}
