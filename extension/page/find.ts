import { matchFingerprint } from "./calibration/fingerprint.ts";
import { controls, parts, type Control, type ControlName } from "./controls.ts";
import { memory } from "./memory.ts";
import { iconOf, labelOf } from "./signs.ts";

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
  const fingerprint = memory.picks[name];
  const picked = fingerprint && matchFingerprint(fingerprint);
  if (picked) return { element: picked, by: "calibration" };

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

function signsOf(
  element: HTMLElement,
  { among, selectors = [], labels = [], icons = [] }: Control,
): string[] {
  if (!element.matches(among)) return [];
  const [label, icon] = [labelOf(element), iconOf(element)];
  return [
    ...selectors.filter((selector) => element.matches(selector)),
    ...labels
      .filter((known) => label === known || label.startsWith(`${known} (`))
      .map((known) => `label ${known}`),
    ...icons.filter((known) => icon.startsWith(known)).map((known) => `icon ${known}`),
  ];
}

export function findComposer(): HTMLTextAreaElement | undefined {
  const element = find("composer");
  return element instanceof HTMLTextAreaElement ? element : undefined;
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
