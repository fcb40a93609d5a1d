import type { Control } from "../scenario.ts";
import { settings } from "./store.ts";

/** Spells a class name in other characters, so that nothing of it can be matched. */
const disguise = (name: string) => `r${btoa(name).replace(/\W/g, "")}`;

export function cx(...parts: (string | false | undefined)[]) {
  const names = parts.filter(Boolean).join(" ").split(" ");
  return (settings.redesign ? names.map(disguise) : names).join(" ");
}

export function styleSheet(css: string) {
  return css.replace(/\.([a-z_][\w-]*)/g, (_, name: string) => `.${cx(name)}`);
}

/** Attributes that a redesign drops. */
export const hooks = <Attributes>(attributes: Attributes) => (settings.redesign ? {} : attributes);

/** Siblings that a redesign puts in the opposite order. */
export const ordered = <Item>(items: Item[]) => (settings.redesign ? items.toReversed() : items);

export const isMissing = (control: Control) => settings.missing.includes(control);

/** The element of each control that is drawn. Tests find them here: the markup has no test ids. */
export const controlElements = new Map<Control, HTMLElement>();

export const controlRef = (control: Control) => (element: HTMLElement | null) => {
  if (element) controlElements.set(control, element);
  else controlElements.delete(control);
};

export function isInert(control: Control) {
  return settings.inert.some((name) => name === control);
}

export function controlProps(control: Control, onClick: () => void) {
  return { ref: controlRef(control), onClick: isInert(control) ? undefined : onClick };
}
