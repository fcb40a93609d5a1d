import browser from "webextension-polyfill";
import { VisionError } from "../../../shared/errors.ts";
import { controls, type ControlName } from "../controls.ts";
import { find } from "../find.ts";
import { memory, remember } from "../memory.ts";
import { isControlSized } from "../signs.ts";
import { showBanner, type Banner } from "./banner.ts";
import { fingerprintOf, matchFingerprint, type Fingerprint } from "./fingerprint.ts";

/** These three are always asked for, and the others only when they cannot be found. */
const always: ControlName[] = ["vision", "deep_think", "new_chat"];
const ifMissing: ControlName[] = ["composer", "send", "search", "upload"];
const mayBeAbsent: ControlName[] = ["vision", "search"];

const clickable =
  "textarea, button, a, [role=button], [role=radio], [role=switch], [role=tab], [role=checkbox], [aria-pressed], [tabindex]";
const pointerEvents = ["pointerdown", "pointerup", "mousedown", "mouseup", "click", "dblclick"];

/** Has the user click each control. Nothing is saved unless they get to the end. */
export async function pickControls(
  onStep: (name: string) => void,
  signal: AbortSignal,
): Promise<void> {
  const over = new AbortController();
  const banner = showBanner(over.signal);
  const steps = [...always, ...ifMissing.filter((name) => !find(name))];
  const picks: Record<string, Fingerprint> = {};
  const taken = new Set<Element>();
  try {
    for (const [index, name] of steps.entries()) {
      onStep(name);
      const heading = `${index + 1}/${steps.length} · ${browser.i18n.getMessage(`pick_${name}`)}`;
      banner.say(
        heading,
        browser.i18n.getMessage(mayBeAbsent.includes(name) ? "pick_hint_absent" : "pick_hint"),
      );
      for (;;) {
        const clicked = await nextClick(banner, signal);
        if (!clicked) break;
        const element = name === "upload" ? fileInputNear(clicked) : clicked;
        const print = element && fingerprintOf(element);
        const isRightKind = (name === "composer") === element instanceof HTMLTextAreaElement;
        if (print && isRightKind && !taken.has(element) && matchFingerprint(print) === element) {
          picks[name] = print;
          taken.add(element);
          break;
        }
        banner.say(heading, browser.i18n.getMessage("pick_again"));
      }
    }
    const kept = Object.entries(memory.picks).filter(([name]) => name !== "vision");
    await remember({ picks: { ...Object.fromEntries(kept), ...picks } });
  } finally {
    over.abort();
  }
}

/** The control that the user clicks next, or undefined for Skip. The page never hears the click. */
function nextClick(banner: Banner, signal: AbortSignal): Promise<Element | undefined> {
  const { promise, resolve, reject } = Promise.withResolvers<Element | undefined>();
  const over = new AbortController();
  const options = { capture: true, signal: over.signal };
  const cancel = () =>
    reject(new VisionError("CALIBRATION_CANCELLED", "The calibration was cancelled."));

  for (const type of pointerEvents) {
    addEventListener(
      type,
      (event) => {
        // Only the user may say which control is which.
        if (!event.isTrusted) return;
        event.preventDefault();
        event.stopImmediatePropagation();
        if (type !== "click") return;
        const [target] = event.composedPath();
        if (target === banner.cancel) cancel();
        else if (target === banner.skip) resolve(undefined);
        else if (target instanceof Element) resolve(controlAround(target));
      },
      options,
    );
  }
  addEventListener(
    "pointerover",
    ({ target }) => {
      const isPage = target instanceof Element && document.body.contains(target);
      banner.highlight(isPage ? controlAround(target) : undefined);
    },
    options,
  );
  addEventListener("keydown", ({ key }) => key === "Escape" && cancel(), options);
  signal.addEventListener("abort", () => reject(signal.reason), over);
  if (signal.aborted) reject(signal.reason);
  return promise.finally(() => over.abort());
}

/** A click lands on an icon or a label; the control is the clickable thing around it. */
function controlAround(target: Element): Element {
  const marked = target.closest(clickable);
  if (marked && isControlSized(marked)) return marked;
  let element = target;
  const isInside = (parent: Element) =>
    element instanceof SVGElement || getComputedStyle(parent).cursor === "pointer";
  while (element.parentElement && isInside(element.parentElement)) element = element.parentElement;
  return element;
}

function fileInputNear(button: Element | null): Element | undefined {
  return button
    ? (button.querySelector(controls.upload.among) ?? fileInputNear(button.parentElement))
    : undefined;
}
