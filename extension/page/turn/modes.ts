import { VisionError } from "../../../shared/errors.ts";
import { parts } from "../controls.ts";
import { find } from "../find.ts";
import { until } from "../until.ts";

const switchMs = 2000;

/** Toggles are the user's own setting, which the site saves. */
type Toggle = "deep_think" | "search";

/** Undefined when the page shows the state in no way that we know. */
export function isOn(name: Toggle | "vision"): boolean | undefined {
  const element = find(name);
  return element?.matches(parts.hasSwitchState) ? element.matches(parts.switchedOn) : undefined;
}

/** Returns whether the page offers a vision mode. It must be chosen before any file is attached. */
export async function chooseVision(signal: AbortSignal): Promise<boolean> {
  const radio = find("vision");
  if (!radio) return false;
  if (isOn("vision")) return true;
  radio.click();
  // A picked radio may show no state that we can read; the page's request then settles it.
  if (await until(() => isOn("vision") !== false, switchMs, signal)) return true;
  throw new VisionError("VISION_MODE_NOT_VERIFIED_ENABLED", "Vision mode could not be selected.");
}

/** DeepThink on and Search off. Adds each toggle that it flips to `flipped`. */
export async function setToggles(flipped: Set<Toggle>, signal: AbortSignal): Promise<void> {
  if (!(await until(() => find("deep_think"), switchMs, signal))) {
    throw new VisionError("DEEP_THINK_CONTROL_NOT_FOUND", "The page has no DeepThink toggle.");
  }
  if (!(await setToggle("deep_think", true, flipped, signal))) {
    throw new VisionError("DEEP_THINK_NOT_VERIFIED_ENABLED", "DeepThink could not be switched on.");
  }
  const search = find("search");
  if (
    search &&
    !search.matches(parts.disabled) &&
    !(await setToggle("search", false, flipped, signal))
  ) {
    throw new VisionError("SEARCH_NOT_VERIFIED_DISABLED", "Search could not be switched off.");
  }
}

export async function restoreToggles(flipped: Set<Toggle>, signal: AbortSignal): Promise<void> {
  for (const name of flipped) {
    const asWeLeftIt = isOn(name) !== (name === "search");
    if (asWeLeftIt && find(name)) await flip(name, signal);
  }
}

async function setToggle(
  name: Toggle,
  wanted: boolean,
  flipped: Set<Toggle>,
  signal: AbortSignal,
): Promise<boolean> {
  if (isOn(name) === wanted) return true;
  const before = emphasis(name);
  if (!(await flip(name, signal))) return false;
  const isNowOn = isOn(name) ?? emphasis(name) > before;
  if (isNowOn !== wanted) return flip(name, signal);
  flipped.add(name);
  return true;
}

async function flip(name: Toggle, signal: AbortSignal): Promise<boolean> {
  const look = () => [isOn(name), find(name)?.className].join();
  const before = look();
  find(name)?.click();
  return (await until(() => look() !== before, switchMs, signal)) === true;
}

/** On a redesigned page, the state with one more class, or else the more colourful one, is on. */
function emphasis(name: Toggle): number {
  const element = find(name);
  if (!element) return 0;
  for (const animation of element.getAnimations())
    if (animation instanceof CSSTransition) animation.finish();
  const { color, backgroundColor } = getComputedStyle(element);
  const chroma = (css: string) => {
    const channels = css
      .match(/[\d.]+/g)
      ?.slice(0, 3)
      .map(Number) ?? [0];
    return Math.max(...channels) - Math.min(...channels);
  };
  return element.classList.length * 1000 + chroma(color) + chroma(backgroundColor);
}
