import { matchFingerprint } from "./calibration/fingerprint.ts";
import { isRightKind, isSafeToClick } from "./calibration/kinds.ts";
import { controls, parts, type ControlName } from "./controls.ts";
import { memory, type Memory } from "./memory.ts";
import { signsOf } from "./signs.ts";

/** During a calibration, the picks that are not saved yet. */
export const trial: { picks?: Memory["picks"] } = {};
/** The controls that were last found by the user's pick. */
export const foundByPick = new Set<ControlName>();

const pickOf = (name: ControlName) => (trial.picks ?? memory.picks)[name];

export interface Found {
  element: HTMLElement;
  /** The signs that it was found by. */
  by: string;
}

export function find(name: ControlName): HTMLElement | undefined {
  return locate(name)?.element;
}

/** What the user picked comes first. When that has gone stale, the table decides. */
export function locate(name: ControlName): Found | undefined {
  const pick = pickOf(name);
  const picked = pick && matchFingerprint(pick);
  if (picked && isRightKind(name, picked)) {
    foundByPick.add(name);
    return { element: picked, by: "calibration" };
  }
  const known = locateByTable(name);
  if (known || !pick) foundByPick.delete(name);
  return known;
}

function locateByTable(name: ControlName): Found | undefined {
  const control = controls[name];
  const scope = (control.inComposer && composerBox()) || document;
  const candidates = [...scope.querySelectorAll<HTMLElement>(control.among)].filter(
    (element) => !element.closest(parts.row),
  );
  const [best] = candidates
    .map((element) => ({ element, signs: signsOf(element, control) }))
    .sort((a, b) => b.signs.length - a.signs.length);
  if (best?.signs.length) return { element: best.element, by: best.signs.join(", ") };

  const placed = control.position === undefined ? undefined : candidates.at(control.position);
  const isAnother =
    placed && Object.values(controls).some((other) => signsOf(placed, other).length > 0);
  // Position means something only in a row of toggles that we recognise as the site's own.
  const isGuess = control.inComposer && !placed?.matches(parts.knownToggle);
  return placed && !isAnother && !isGuess
    ? { element: placed, by: `position ${control.position}` }
    : undefined;
}

/** The button of the menu that the user has said a control is in. */
export function findOpener(name: ControlName): HTMLElement | undefined {
  const { opener } = pickOf(name) ?? {};
  const element = opener && matchFingerprint(opener);
  if (!element || !isSafeToClick(element)) return undefined;
  foundByPick.add(name);
  return element;
}

export function howFound(name: ControlName): string | undefined {
  return locate(name)?.by ?? (findOpener(name) && "calibration");
}

export function findComposer(): HTMLElement | undefined {
  return find("composer");
}

/** The box that holds the attachments, the message field and the row of controls. */
export function composerBox(): Element | undefined {
  const composer = findComposer();
  const known = composer?.closest(parts.composerBox);
  if (known) return known;
  let inner = composer?.parentElement;
  while (inner && !inner.querySelector(`${controls.send.among}, ${controls.upload.among}`))
    inner = inner.parentElement;
  return inner?.parentElement ?? undefined;
}
