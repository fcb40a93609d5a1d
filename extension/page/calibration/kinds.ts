import { controlNames, controls, parts, paths, type ControlName } from "../controls.ts";
import { isControlSized, isField, labelOf, signsOf, stateOf } from "../signs.ts";
import { isRiskyLabel } from "../texts.ts";

/** The control that the table knows this element to be. */
export function knownAs(element: HTMLElement): ControlName | undefined {
  return controlNames.find((name) => signsOf(element, controls[name]).length > 0);
}

/** Whether it could be clicked without leaving the page or destroying something. */
export function isSafeToClick(element: HTMLElement): boolean {
  const link = element.closest("a[href]");
  const leaves =
    link instanceof HTMLAnchorElement &&
    !(link.origin === location.origin && paths.start.test(link.pathname));
  return isControlSized(element) && !isField(element) && !leaves && !isRiskyLabel(labelOf(element));
}

/** What can be told without a click. A pick is checked as it is made, and before each use. */
export function isRightKind(name: ControlName, element: HTMLElement): boolean {
  if (name === "composer") return isField(element);
  if (name === "upload") return element.matches(parts.fileInput);
  const known = signsOf(element, controls[name]).length > 0 ? name : knownAs(element);
  if (!isSafeToClick(element) || (known && known !== name)) return false;
  const isButton = name === "send" || name === "new_chat";
  return !isButton || stateOf(element) === undefined;
}
