import type { Edges } from "../../../evidence/coordinates.ts";
import type { PageElement } from "../../page/dom.ts";
import type { PageFacts } from "./facts.ts";
import type { Scripts } from "./scripts.ts";
import type { Position } from "./tools.ts";
import type { WatchedWindow } from "./watch.ts";

declare const window: WatchedWindow;

export interface Item {
  /** The element's own, within its document. */
  node: number;
  /** Ours, for what ARIA has no role for or calls by a vaguer one. */
  kind: string;
  /** Whether ARIA gives it a role and a name. */
  hasRole: boolean;
  /** Its own words. Like `row`, they may hold a secret. */
  label: string;
  /** What the row or card around it holds. */
  row: string;
  value?: string;
  options?: string[];
  state?: string;
  /** The part inside the viewport, in CSS pixels. */
  rect: Edges;
  /** A spot where a click reaches the element. */
  point: Position;
}

/** What a person would see of one frame now: nothing that is scrolled away, hidden or covered. */
export function surveyPage(scripts: Scripts, facts: PageFacts) {
  const { document, innerWidth: width, innerHeight: height } = window;
  const tools = scripts.makeTools(facts);
  const rows = scripts.makeRows(tools, facts);
  const secretFields = scripts.secretFields();
  const rectOf = (element: PageElement) => tools.inView(element.getBoundingClientRect());
  const isVisible = (element: PageElement) => rectOf(element) && tools.isShown(element);

  function kindOf(element: PageElement): string | undefined {
    // A styled checkbox hides its input and shows only the label.
    if (element.control) return isVisible(element.control) ? undefined : kindOf(element.control);
    const known = facts.kinds.find(([, selector]) => element.matches(selector))?.[0];
    if (known) return known;
    if (tools.isMarked(element)) return "clickable";
    // An application's root listens for all that is in it.
    const box = element.getBoundingClientRect();
    const isSmall = box.width * box.height < (width * height) / 4 && element !== document.body;
    if (isSmall && tools.listens(element)) return "clickable";
    return element.localName === "img" ? "image" : undefined;
  }

  function labelOf(element: PageElement): string {
    const isField = element.matches("select, :read-write");
    const slotted = element.querySelector("slot") ? element.getRootNode().host : undefined;
    const words = [
      element.getAttribute("aria-label"),
      isField ? "" : (element.innerText ?? element.textContent),
      slotted?.innerText,
      ...["alt", "placeholder", "title"].map((attribute) => element.getAttribute(attribute)),
      isField ? "" : element.getAttribute("value"),
      element.querySelector("[alt]")?.getAttribute("alt"),
    ];
    return (words.find((word) => word?.trim()) ?? "").slice(0, 1000);
  }

  function contentsOf(element: PageElement): Pick<Item, "value" | "options" | "state"> {
    const field = element.control ?? element;
    const state = facts.states.filter(([, selector]) => field.matches(selector));
    const options = element.matches("select") ? [...(element.options ?? [])] : undefined;
    const isTyped = element.matches(":read-write, :is(input, textarea)[readonly], [type=range]");
    const typed = isTyped && (element.value ?? element.innerText);
    const value = options?.find(({ selected }) => selected)?.label ?? typed;
    const isTold = typeof value === "string" && value && !secretFields.includes(element);
    return {
      value: isTold ? value.slice(0, 1000) : undefined,
      options: options?.slice(0, 20).map(({ label }) => label.slice(0, 100)),
      state: state.map(([name]) => name).join(" ") || undefined,
    };
  }

  const all = document.documentElement ? [...tools.walk(document.documentElement)] : [];
  const shown = all.filter((node) => node.nodeType === 1).filter(isVisible);
  const listed = shown.flatMap((element) => {
    const kind = kindOf(element);
    const point = kind && tools.pointOn(element, kind !== "heading");
    if (!point) return [];
    const label = labelOf(element);
    // Twins may differ in a name that only a screen reader gets.
    return { element, kind, point, label, look: `${kind} ${element.innerText}` };
  });
  const nodes = (window.dsVision.listed = listed.map(({ element }) => element));
  const boxes = rows.rowsOf(listed);
  const held = new Map([...new Set(boxes)].map((box) => [box, rows.contentsOf(box)]));
  const items = listed.map(({ element, kind, point, label }, index): Item => ({
    node: window.dsVision.idOf(element),
    kind,
    hasRole: element.matches(facts.withRole),
    label,
    row: held.get(boxes[index])!.join("\n").slice(0, 4000),
    ...contentsOf(element),
    rect: rectOf(element)!,
    point,
  }));

  const texts = all.filter((node) => node.nodeType === 3);
  const { text, masked } = scripts.readText(tools, texts, secretFields);
  const values = secretFields.map(({ value, innerText }) =>
    typeof value === "string" ? value : (innerText ?? ""),
  );
  const { scrollX, scrollY, devicePixelRatio } = window;
  const seen = {
    view: { width, height, scrollX, scrollY, devicePixelRatio },
    loadedAt: performance.timeOrigin,
    title: document.title,
    items,
    text,
    /** To be struck from names, which can take in the value of a field. */
    secrets: [...values, ...masked],
    gate: scripts.findGate(tools, facts, shown),
  };

  /** Whether the element still says what it did, in the same row. A hover may have added to both. */
  function isUnchanged(index: number): boolean {
    const [element, box] = [nodes[index]!, boxes[index]];
    if (box && ![...tools.upFrom(element)].includes(box)) return false;
    const now = new Set(rows.contentsOf(box ?? element));
    return (box ? held.get(box)! : own[index]!).every((part) => now.has(part));
  }
  const own = nodes.map((element, index) => (boxes[index] ? [] : rows.contentsOf(element)));

  return { seen, nodes, tools, isUnchanged };
}

/** Where a frame's own viewport begins in its parent's, and how much it is scaled. */
export function placeOfFrame(frame: PageElement) {
  const { left, top, width } = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = window.getComputedStyle(frame);
  const scale = width / frame.offsetWidth;
  return {
    x: left + (frame.clientLeft + parseFloat(paddingLeft)) * scale,
    y: top + (frame.clientTop + parseFloat(paddingTop)) * scale,
    scale,
  };
}
