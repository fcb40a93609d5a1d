import { parts, type Control } from "./controls.ts";

export const isField = (element: Element): boolean => element.matches(parts.field);

/** A control is small. Anything larger is a panel, whose text and icons are not its own. */
export function isControlSized(element: Element): boolean {
  return element.querySelectorAll(":not(svg *)").length <= 24;
}

/** The text that a person sees. The page keeps a hidden copy of some labels, to measure them. */
export function labelOf(element: Element): string {
  if (element instanceof HTMLTextAreaElement) return element.placeholder.trim();
  if (isField(element)) return element.ariaLabel ?? element.ariaPlaceholder ?? "";
  if (!isControlSized(element)) return "";
  const shown = (node: Node): string =>
    node instanceof Element
      ? node.ariaHidden === "true"
        ? ""
        : [...node.childNodes].map(shown).join("")
      : node instanceof Text
        ? node.data
        : "";
  return (shown(element).trim() || element.ariaLabel || "").replace(/\s+/g, " ").slice(0, 60);
}

/** The start of the path that draws the icon. Later digits vary between the site's builds. */
export function iconOf(element: Element): string {
  const path = isControlSized(element) ? element.querySelector("path[d]") : null;
  return path?.getAttribute("d")?.trim().slice(0, 18) ?? "";
}

export function isShown(element: Element): boolean {
  return element.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true });
}

export function signsOf(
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

/** Whether it is switched on. Undefined when the page shows that in no way that we know. */
export function stateOf(element: Element | undefined): boolean | undefined {
  return element?.matches(parts.hasSwitchState) ? element.matches(parts.switchedOn) : undefined;
}

/** On a redesigned page, the state with one more class, or else the more colourful one, is on. */
export function emphasisOf(element: Element): number {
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
