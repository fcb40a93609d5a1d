import type { PageElement } from "../../page/dom.ts";
import type { PageFacts } from "./facts.ts";
import type { Tools } from "./tools.ts";

/** Every Delete button looks alike. What tells them apart is the row or card around each. */
export function makeRows(tools: Tools, facts: PageFacts) {
  const mostNodes = 1000;

  /** The words, pictures, links and values in an element, shown or not. They never leave memory. */
  function contentsOf(element: PageElement | undefined): string[] {
    const found: unknown[] = [];
    for (const node of element ? tools.walk(element) : []) {
      if (found.length > mostNodes) break;
      if (node.nodeType === 3) found.push(node.data.trim());
      else found.push(node.value, ...facts.telling.map((name) => node.getAttribute(name)));
    }
    return found.flatMap((part) => (part && typeof part === "string" ? part.slice(0, 300) : []));
  }

  const wordy = new Map<PageElement, boolean>();
  function saysMore(box: PageElement, element: PageElement): boolean {
    if (wordy.get(box) === false) return false;
    let isOnlyButtons = true;
    for (const node of tools.walk(box)) {
      const says = node.nodeType === 3 ? node.data.trim() : node.localName === "img";
      const parent = says ? tools.parentOf(node) : undefined;
      if (!parent || parent.closest("button, [role=button]")) continue;
      if (![...tools.upFrom(parent)].includes(element)) return true;
      isOnlyButtons = false;
    }
    wordy.set(box, !isOnlyButtons);
    return false;
  }

  /** For each element, the box that it belongs to. Those with the same `look` are twins. */
  function rowsOf(listed: { element: PageElement; look: string }[]): (PageElement | undefined)[] {
    const holding = new Map<string, Map<PageElement, number>>();
    for (const { element, look } of listed) {
      const counts = holding.get(look) ?? new Map<PageElement, number>();
      holding.set(look, counts);
      for (const box of tools.upFrom(element)) counts.set(box, (counts.get(box) ?? 0) + 1);
    }
    return listed.map(({ element, look }) => {
      const boxes = [...tools.upFrom(element)].slice(1, -1);
      const first = boxes.findIndex((box) => saysMore(box, element));
      const shared = boxes.findIndex((box) => holding.get(look)!.get(box)! > 1);
      // With twins, it is the largest box that holds no other.
      if (shared >= 0) return boxes[Math.max(first, shared - 1, 0)];
      // The body is nobody's row.
      const outer = first < 0 ? [] : boxes.slice(first, -1);
      return outer.find((box) => box.matches(facts.rows)) ?? outer[0];
    });
  }

  return { contentsOf, rowsOf };
}
