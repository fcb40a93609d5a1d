import { VisionError } from "../../../shared/errors.ts";
import { t } from "../../popup/text.ts";
import { parts } from "../controls.ts";
import { make, showOverlay } from "../overlay.ts";
import { isControlSized, isField } from "../signs.ts";
import { interceptInput } from "../user.ts";

const css = `
  .card { right: 12px; width: min(420px, 100vw - 24px); max-height: calc(100vh - 24px); overflow: auto;
    outline: 0; }
  .card:has(li) { pointer-events: auto; }
  strong { font-size: 15px; }
  small.bad, .bad small { color: #fcd34d; }
  ul { margin: 10px 0 0; padding: 0; }
  li, footer { display: flex; gap: 8px; align-items: center; }
  li { padding: 5px 0; border-top: 1px solid #2c3a5a; }
  li span { flex: 1; }
  li small { margin-left: 8px; }
  footer { flex-wrap: wrap; justify-content: end; margin-top: 10px; }
  button { flex: none; padding: 4px 12px; border: 1px solid #66759a; border-radius: 8px;
    background: #172033; color: inherit; font: inherit; cursor: pointer; pointer-events: auto; }
  button:enabled:hover, button:focus-visible { background: #2c3a5a; }
  button:disabled { opacity: 0.4; cursor: default; }
  button.main, button.main:enabled:hover { border-color: #3d63f0; background: #3d63f0; }
  .ring { position: fixed; z-index: 2147483646; border-radius: 8px; pointer-events: none;
    outline: 3px solid #f59e0b; outline-offset: 2px; background: #f59e0b22; }`;

export interface Screen {
  title: string;
  note?: string;
  isProblem?: boolean;
  rows?: HTMLElement[];
  buttons?: HTMLButtonElement[];
  /** The element to outline, or "pointer" to have the user click one. */
  outline?: Element | "pointer";
}

export type Panel = ReturnType<typeof showPanel>;

export const button = (value: string, label: string, more: Partial<HTMLButtonElement> = {}) =>
  make("button", { value, ...more }, label);

/** The panel and the outline. While it shows, the page gets no click and no key. */
export function showPanel(cancelled: AbortSignal) {
  const over = new AbortController();
  const signal = AbortSignal.any([cancelled, over.signal]);
  const ring = make("div", { className: "ring", hidden: true });
  const card = make("div", {
    className: "card",
    role: "dialog",
    ariaLabel: "DS-VISION",
    tabIndex: -1,
  });
  const words = make("div", { ariaLive: "polite" });
  const host = showOverlay("ds-vision-calibration", css, ring, card);
  let screen: Screen | undefined;
  let choose: ((choice: string | HTMLElement) => void) | undefined;

  const cancel = () =>
    over.abort(new VisionError("CALIBRATION_CANCELLED", "The calibration was cancelled."));

  function outline(element: Element | undefined): void {
    ring.hidden = !element;
    const { left = 0, top = 0, width = 0, height = 0 } = element?.getBoundingClientRect() ?? {};
    ring.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
  }

  function hear(event: Event): void {
    const key = event instanceof KeyboardEvent && event.type === "keydown" ? event.key : undefined;
    // Tab moves the focus, so that a control can be picked with the keyboard too.
    if (key !== "Tab") event.preventDefault();
    if (key === "Escape") return cancel();
    if (event.type !== "click" && key !== "Enter" && key !== " ") return;
    const [target] = event.composedPath();
    if (event.target !== host) {
      if (screen?.outline === "pointer" && target instanceof Element)
        choose?.(controlAround(target));
    } else if (target instanceof HTMLButtonElement && !target.disabled) {
      if (target.value === "cancel") cancel();
      else choose?.(target.value);
    }
  }

  function follow({ target }: Event): void {
    const isPage = target instanceof Element && document.body.contains(target);
    if (screen?.outline === "pointer") outline(isPage ? controlAround(target) : undefined);
  }

  interceptInput(hear, signal);
  for (const type of ["pointerover", "focusin"])
    addEventListener(type, follow, { capture: true, signal });
  signal.addEventListener("abort", () => host.remove());

  function show(next: Screen): void {
    const { title, note = "", isProblem, rows, buttons = [] } = (screen = next);
    words.replaceChildren(
      make("strong", {}, title),
      make("small", { className: isProblem ? "bad" : "" }, note),
    );
    const footer = make("footer", {}, button("cancel", t("pick_cancel")), ...buttons);
    card.replaceChildren(words, rows ? make("ul", {}, ...rows) : "", footer);
    card.focus();
    outline(next.outline === "pointer" ? undefined : next.outline);
  }

  /** The value of the button that the user presses, or the control that they click in the page. */
  function ask(next: Screen): Promise<string | HTMLElement> {
    signal.throwIfAborted();
    show(next);
    return new Promise((resolve, reject) => {
      choose = resolve;
      signal.addEventListener("abort", () => reject(signal.reason));
    });
  }

  return { signal, show, ask, close: cancel };
}

/** A click lands on an icon or a label; the control is the clickable thing around it. */
function controlAround(target: Element): HTMLElement {
  const marked = target.closest(`${parts.field}, ${parts.clickable}`);
  if (marked instanceof HTMLElement && (isField(marked) || isControlSized(marked))) return marked;
  let element = target;
  const isInside = (parent: Element) =>
    element instanceof SVGElement || getComputedStyle(parent).cursor === "pointer";
  while (element.parentElement && isInside(element.parentElement)) element = element.parentElement;
  return element instanceof HTMLElement ? element : document.body;
}
