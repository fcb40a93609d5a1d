import { VisionError } from "../../shared/errors.ts";
import { parts } from "./controls.ts";
import { find, trial } from "./find.ts";
import { memory } from "./memory.ts";
import { iconOf } from "./signs.ts";

/** `busy` is anything but the arrow: the spinner before a stream, or Stop during one. */
export type SendState = "missing" | "busy" | "disabled" | "ready";

export function sendState(): SendState {
  const button = find("send");
  if (!button) return "missing";
  const arrow = (trial.picks ?? memory.picks).send?.icon;
  const hasOtherIcon =
    arrow !== undefined && !button.querySelector(parts.sendIcon) && iconOf(button) !== arrow;
  if (hasOtherIcon || button.querySelector(`${parts.stopIcon}, ${parts.spinner}`)) return "busy";
  return button.matches(parts.disabled) ? "disabled" : "ready";
}

export function requireSend(): HTMLElement {
  const button = find("send");
  if (button) return button;
  throw new VisionError("COMPOSER_NOT_FOUND", "The page has no Send button.");
}

/** Everything about the button that could mean "disabled" on a page whose classes we do not know. */
export function sendLook(): string {
  const { className, tabIndex, ariaDisabled } = requireSend();
  return [className, tabIndex, ariaDisabled].join();
}
