/** A control is small. Anything larger is a panel, whose text and icons are not its own. */
export function isControlSized(element: Element): boolean {
  return element.querySelectorAll(":not(svg *)").length <= 24;
}

/** The text that a person sees. The page keeps a hidden copy of some labels, to measure them. */
export function labelOf(element: Element): string {
  if (element instanceof HTMLTextAreaElement) return element.placeholder.trim();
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
