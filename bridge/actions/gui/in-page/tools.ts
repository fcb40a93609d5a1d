import type { Edges } from "../../../evidence/coordinates.ts";
import type { PageElement, PageRect, PageText } from "../../page/dom.ts";
import type { PageFacts } from "./facts.ts";
import type { WatchedWindow } from "./watch.ts";

declare const window: WatchedWindow;

export type Position = [x: number, y: number];
export type Tools = ReturnType<typeof makeTools>;

/** The tree as it is drawn, through slots and open shadow roots, and what a click in it meets. */
export function makeTools(facts: PageFacts) {
  const parentOf = (node: PageElement | PageText) =>
    node.assignedSlot ?? node.parentElement ?? node.getRootNode().host;

  function childrenOf(element: PageElement): Iterable<PageElement | PageText> {
    const slotted = element.assignedNodes?.() ?? [];
    return slotted.length > 0 ? slotted : (element.shadowRoot ?? element).childNodes;
  }

  /** The node and all under it, in reading order. */
  function* walk(root: PageElement): Generator<PageElement | PageText> {
    const stack: (PageElement | PageText)[] = [root];
    for (let node = stack.pop(); node; node = stack.pop()) {
      if (node.nodeType === 3) yield node;
      if (node.nodeType !== 1 || /^(?:script|style|noscript|head)$/.test(node.localName)) continue;
      yield node;
      for (const child of [...childrenOf(node)].reverse()) stack.push(child);
    }
  }

  function* upFrom(start: PageElement | null | undefined): Generator<PageElement> {
    for (let node = start; node; node = parentOf(node)) yield node;
  }

  function inView({ left, top, right, bottom }: PageRect): Edges | undefined {
    const [x1, y1] = [Math.max(left, 0), Math.max(top, 0)];
    const [x2, y2] = [Math.min(right, window.innerWidth), Math.min(bottom, window.innerHeight)];
    return x2 - x1 > 1 && y2 - y1 > 1 ? [x1, y1, x2, y2] : undefined;
  }

  const isShown = (element: PageElement) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

  /** Whether this box, or one around it, hides all of the area, as a folded menu does. */
  function isClipped(start: PageElement | undefined, [x1, y1, x2, y2]: Edges): boolean {
    for (const box of upFrom(start)) {
      if (box.localName === "body") break;
      const { left, top, right, bottom } = box.getBoundingClientRect();
      const isApart = x1 >= right || x2 <= left || y1 >= bottom || y2 <= top || top === bottom;
      if (isApart && window.getComputedStyle(box).overflow !== "visible") return true;
    }
    return false;
  }

  function hitAt([x, y]: Position): PageElement | undefined {
    let hit = window.document.elementFromPoint(x, y) ?? undefined;
    for (let inner; (inner = hit?.shadowRoot?.elementFromPoint(x, y)) && inner !== hit;)
      hit = inner;
    // Slotted text is reported as its host, although a click on it goes through the slot.
    const range = window.document.createRange();
    for (const node of hit?.shadowRoot ? hit.childNodes : []) {
      if (node.nodeType !== 3 || !node.assignedSlot) continue;
      range.selectNodeContents(node);
      const { left, top, right, bottom } = range.getBoundingClientRect();
      if (x >= left && x <= right && y >= top && y <= bottom) return node.assignedSlot;
    }
    return hit;
  }

  const hasHand = (node?: PageElement) =>
    node && window.getComputedStyle(node).cursor === "pointer";
  const isMarked = (node: PageElement) =>
    node.matches(facts.controls) ||
    Boolean(node.onclick) ||
    (hasHand(node) && !hasHand(parentOf(node)));
  const listens = (node: PageElement) =>
    window.dsVision.listening.has(node) || facts.handlers.some((name) => Reflect.get(node, name));

  /** A ripple lies over the whole of its button, and says nothing of its own. */
  function isSkin(node: PageElement, element: PageElement): boolean {
    const [a, b] = [node.getBoundingClientRect(), element.getBoundingClientRect()];
    const isAsLarge = a.width >= b.width - 4 && a.height >= b.height - 4;
    return (
      isAsLarge && element.matches("button, a") && ["", element.innerText].includes(node.innerText)
    );
  }

  /**
   * Whether a click on `hit` goes to the element or its label. With `alone`, it may meet no other
   * control on the way: the button in a card's middle, or the link in a label.
   */
  function leadsTo(element: PageElement, hit: PageElement | undefined, alone: boolean): boolean {
    for (const node of upFrom(hit)) {
      if (node === element || node.control === element) return true;
      if (!alone || node === element.control) continue;
      if (isMarked(node) || node.control || (listens(node) && !isSkin(node, element))) return false;
    }
    return false;
  }

  /**
   * A spot where a click reaches the element. A script can give any child a meaning that no markup
   * shows, so the element's own surface comes before its children's.
   */
  function pointOn(element: PageElement, alone: boolean): Position | undefined {
    const lines = [...element.getClientRects()].slice(0, 4).map(inView);
    let onChild: Position | undefined;
    for (const [x1, y1, x2, y2] of lines.filter((line) => line !== undefined)) {
      const parts = [0.5, 0.15, 0.85, 0.03, 0.97];
      // A tree's folder has only its first line to itself.
      for (const y of [...parts.map((part) => y1 + (y2 - y1) * part), Math.min(y1 + 8, y2 - 1)]) {
        for (const x of parts.map((part) => x1 + (x2 - x1) * part)) {
          const point: Position = [Math.floor(x), Math.floor(y)];
          const hit = hitAt(point);
          if (!leadsTo(element, hit, alone)) continue;
          if (hit === element || !alone) return point;
          onChild ??= point;
        }
      }
    }
    return onChild;
  }

  return {
    parentOf,
    walk,
    upFrom,
    inView,
    isShown,
    isClipped,
    hitAt,
    isMarked,
    listens,
    leadsTo,
    pointOn,
  };
}
