// These run in the page, so they can use nothing from outside themselves.
import type { Edges } from "../../evidence/coordinates.ts";
import type { PageElement, PageWindow } from "../page/dom.ts";

declare const window: PageWindow;

/** Goes down the page and back, as a reader would, so that what loads on sight is there. */
export async function scrollThrough(limit: number): Promise<void> {
  const { document, scrollY } = window;
  const frame = () => new Promise((resolve) => window.requestAnimationFrame(resolve));
  for (const lazy of document.querySelectorAll("[loading=lazy]")) lazy.loading = "eager";
  const bottom = Math.min(document.documentElement.scrollHeight, limit);
  const step = Math.max(window.innerHeight, bottom / 60);
  for (let top = step; top < bottom; top += step) {
    window.scrollTo({ top, behavior: "instant" });
    await frame();
    await frame();
  }
  window.scrollTo({ top: scrollY, behavior: "instant" });
}

/** Lays the page out, which asks for its fonts and pictures, and takes animations to their end. */
export async function comeToRest(): Promise<void> {
  await new Promise((resolve) => window.requestAnimationFrame(resolve));
  await window.document.fonts.ready;
  for (const animation of window.document.getAnimations()) {
    if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
  }
}

export function stopLoading(): void {
  window.stop();
}

export function measurePage() {
  const { document, scrollX, scrollY, innerWidth, innerHeight } = window;
  const roots = [document.documentElement, document.body ?? document.documentElement];
  const isLargePane = (element: PageElement) => {
    if (element.scrollHeight <= element.clientHeight + 1 || roots.includes(element)) return false;
    const { width, height } = element.getBoundingClientRect();
    const scrolls = /auto|scroll/.test(window.getComputedStyle(element).overflowY);
    return scrolls && width * height > (innerWidth * innerHeight) / 2;
  };
  return {
    title: document.title,
    scroll: { x: scrollX, y: scrollY },
    width: Math.max(innerWidth, ...roots.map((root) => root.scrollWidth)),
    height: Math.max(innerHeight, ...roots.map((root) => root.scrollHeight)),
    scrollsInside: [...document.querySelectorAll("*")].some(isLargePane),
  };
}

/** The visible elements in an area of the page, each under a CSS selector that matches only it. */
export function listElements({ area: [x1, y1, x2, y2], most }: { area: Edges; most: number }) {
  const { document, scrollX, scrollY } = window;
  const found: { id: string; rect: Edges }[] = [];
  function visit(parent: PageElement, path: string): void {
    const children = [...parent.children];
    for (const [index, element] of children.entries()) {
      if (found.length > most) return;
      const byId = element.id && `#${window.CSS.escape(element.id)}`;
      const tag = window.CSS.escape(element.localName);
      const step = children.length > 1 ? `${tag}:nth-child(${index + 1})` : tag;
      const isUnique = byId && [...document.querySelectorAll(byId)].length === 1;
      const id = isUnique ? byId : `${path} > ${step}`;
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const rect: Edges = [left + scrollX, top + scrollY, right + scrollX, bottom + scrollY];
      const isInside =
        Math.min(rect[2], x2) > Math.max(rect[0], x1) &&
        Math.min(rect[3], y2) > Math.max(rect[1], y1);
      if (
        isInside &&
        element.checkVisibility({ opacityProperty: true, visibilityProperty: true })
      ) {
        found.push({ id, rect });
      }
      if (element.localName !== "svg") visit(element, id);
    }
  }
  if (document.body) visit(document.body, "body");
  return found;
}
