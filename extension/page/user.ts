// What a person does in this tab. These listeners come before any of the page's own.
import { parts, paths } from "./controls.ts";
import { isControlSized, isField } from "./signs.ts";

export const user = {
  /** They have written, attached or sent something here, so the tab is theirs for good. */
  hasTaken: false,
  /** They have sent a message from here. */
  hasSent: false,
  /** They have used a control since a job last claimed the tab. */
  hasClicked: false,
  /** When they last touched a sign-in page. */
  signingInAt: -Infinity,
};

/** Fires `act` before the page hears what the user did, so that a turn can get out of the way. */
export const userEvents = new EventTarget();

const inputEvents = [
  ["pointerdown", "pointerup", "mousedown", "mouseup", "click", "dblclick", "auxclick"],
  ["keydown", "keypress", "keyup", "beforeinput", "paste", "cut", "drop", "change"],
].flat();

let interceptor: ((event: Event) => void) | undefined;

/** Until the signal, the user's clicks and keys go to `hear` and never reach the page. */
export function interceptInput(hear: (event: Event) => void, signal: AbortSignal): void {
  interceptor = hear;
  signal.addEventListener("abort", () => (interceptor = undefined));
}

export function watchUser(): void {
  for (const type of inputEvents) addEventListener(type, hear, true);
}

function hear(event: Event): void {
  const { type, target, isTrusted } = event;
  if (interceptor && isTrusted) {
    event.stopImmediatePropagation();
    return interceptor(event);
  }
  if (!(target instanceof Element)) return;
  const isFileInput = target.matches(parts.fileInput);
  // The page opens the file dialog with a click of its own.
  if (!isTrusted && !(isFileInput && type === "click")) return;
  if (target.closest(parts.signInForm) || paths.signIn.test(location.pathname))
    user.signingInAt = performance.now();
  const isEnter = event instanceof KeyboardEvent && type === "keydown" && event.key === "Enter";
  const isWriting = isField(target) && (isEnter || type === "beforeinput");
  const hasFiles = event instanceof ClipboardEvent && event.clipboardData?.files.length;

  if (isWriting || isFileInput || hasFiles || type === "drop") user.hasTaken = true;
  else if ((isEnter || type === "click") && isOnControl(target)) user.hasClicked = true;
  else return;
  userEvents.dispatchEvent(new Event("act"));
}

/** A click that only brings the window forward, selects text or closes a notice is no use of it. */
function isOnControl(target: Element): boolean {
  if (isField(target) || target.closest(parts.dialog)) return false;
  const control = target.closest(parts.clickable);
  return (control && isControlSized(control)) || getComputedStyle(target).cursor === "pointer";
}
