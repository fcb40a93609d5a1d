import type { Edges } from "../../evidence/coordinates.ts";
import type { PageElement, PageRect, PageRoot, PageText, PageWindow } from "../page/dom.ts";
import type { pageFacts } from "./page-facts.ts";

declare const window: PageWindow;

export type Gate = "sign_in" | "captcha" | "permission";
export type Position = [x: number, y: number];

export interface Item {
  role: string;
  name: string;
  value?: string;
  options?: string[];
  state?: string;
  /** The part inside the viewport, in CSS pixels. */
  rect: Edges;
  /** A spot where a click reaches the element. */
  point: Position;
}

/**
 * What a person would see of one frame now: nothing that is scrolled away, hidden or covered.
 * It runs in the page, so it can use nothing from outside itself.
 */
export function surveyPage(facts: typeof pageFacts) {
  const { document, innerWidth: width, innerHeight: height } = window;
  const tidy = (text: string) => text.replace(/\s+/g, " ").trim();
  const nodes: PageElement[] = [];
  const items: Item[] = [];
  const texts: string[] = [];
  let lastLine: PageRect | undefined;
  let gate: Gate | undefined = window.dsVisionPrompts?.() ? "permission" : undefined;

  /** Elements and text in reading order, through open shadow roots. */
  function visitAll(root: PageRoot): void {
    const showElementsAndText = 0b101;
    const walker = document.createTreeWalker(root, showElementsAndText);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (node.nodeType === 3) {
        visitText(node);
      } else {
        visitElement(node);
        if (node.shadowRoot) visitAll(node.shadowRoot);
      }
    }
  }

  function inView({ left, top, right, bottom }: PageRect): Edges | undefined {
    const [x1, y1] = [Math.max(left, 0), Math.max(top, 0)];
    const [x2, y2] = [Math.min(right, width), Math.min(bottom, height)];
    return x2 - x1 > 1 && y2 - y1 > 1 ? [x1, y1, x2, y2] : undefined;
  }

  const parentOf = (node: PageElement) =>
    node.assignedSlot ?? node.parentElement ?? node.getRootNode().host;

  /**
   * Whether a click there goes to the element, to something in it, or to its label. With `alone`, it
   * may meet no other control on the way: the button in a card's middle, or the link in a label.
   */
  function reaches(element: PageElement, [x, y]: Position, alone = false): boolean {
    let node: PageElement | null | undefined = element.getRootNode().elementFromPoint(x, y);
    for (; node && node !== element && node.control !== element; node = parentOf(node)) {
      if (alone && node !== element.control && node.matches(facts.controls)) return false;
    }
    return Boolean(node);
  }

  function pointOn(element: PageElement, [x1, y1, x2, y2]: Edges, alone = false) {
    const parts = [0.5, 0.15, 0.85, 0.03, 0.97];
    return parts
      .flatMap((down) =>
        parts.map((across): Position => [x1 + (x2 - x1) * across, y1 + (y2 - y1) * down]),
      )
      .find((point) => reaches(element, point, alone));
  }

  /** Whether a box around the element hides all of it, as a folded menu does. */
  function isClipped(element: PageElement, [x1, y1, x2, y2]: Edges): boolean {
    for (let box = parentOf(element); box && box.localName !== "body"; box = parentOf(box)) {
      const { left, top, right, bottom } = box.getBoundingClientRect();
      const isApart = x1 >= right || x2 <= left || y1 >= bottom || y2 <= top || top === bottom;
      if (isApart && window.getComputedStyle(box).overflow !== "visible") return true;
    }
    return false;
  }

  function roleOf(element: PageElement): string | undefined {
    const given = element.getAttribute("role") ?? "";
    if (facts.ariaRoles.test(given)) return given;
    const known = facts.roles.find(([, selector]) => element.matches(selector))?.[0];
    if (known) return known;
    // A styled checkbox hides its input and shows only the label.
    if (
      element.control &&
      !(isShown(element.control) && inView(element.control.getBoundingClientRect()))
    ) {
      return roleOf(element.control);
    }
    const hasHand = (node?: PageElement) =>
      node && window.getComputedStyle(node).cursor === "pointer";
    return hasHand(element) && !hasHand(parentOf(element)) ? "clickable" : undefined;
  }

  function nameOf(element: PageElement, role: string): string {
    const root = element.getRootNode();
    const ids = element.getAttribute("aria-labelledby")?.split(" ") ?? [];
    const labels = [...ids.map((id) => root.getElementById(id)), ...(element.labels ?? [])];
    const names = [
      element.getAttribute("aria-label"),
      labels.map((label) => label?.innerText ?? "").join(" "),
      role === "select" || role === "textbox" ? "" : element.innerText,
      ...["alt", "placeholder", "title"].map((attribute) => element.getAttribute(attribute)),
      role === "button" ? element.getAttribute("value") : "",
      element.querySelector("[alt]")?.getAttribute("alt"),
    ];
    return tidy(names.find((name) => name?.trim()) ?? "").slice(0, 100);
  }

  function contentsOf(element: PageElement): Pick<Item, "value" | "options" | "state"> {
    const field = element.control ?? element;
    const state = facts.states.filter(([, selector]) => field.matches(selector));
    const options = element.matches("select") ? [...(element.options ?? [])] : undefined;
    const isTyped = element.matches(":read-write, input[readonly], input[type=range]");
    const isSecret =
      element.matches(facts.secret) ||
      window.getComputedStyle(element).webkitTextSecurity !== "none";
    const typed = isTyped && !isSecret && (element.value ?? element.innerText);
    const value = options?.find(({ selected }) => selected)?.label ?? typed;
    return {
      value: typeof value === "string" && value ? value.slice(0, 200) : undefined,
      options: options?.slice(0, 20).map(({ label }) => label.slice(0, 100)),
      state: state.map(([name]) => name).join(" ") || undefined,
    };
  }

  function isShown(element: PageElement): boolean {
    return element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  }

  function gateAt(element: PageElement): Gate | undefined {
    if (element.matches(facts.signIn)) return "sign_in";
    if (element.matches(facts.account)) {
      const form = element.closest("form, dialog, [role=dialog]");
      const captions = form?.querySelector("h1, h2, h3, legend")?.innerText;
      const action = form?.querySelector("button:not([type=button]), [type=submit]");
      const words = [document.title, captions, action && nameOf(action, "button")].join(" ");
      if (facts.signInWords.test(words)) return "sign_in";
    }
    if (!element.matches(facts.captcha)) return undefined;
    const tokens = [...document.querySelectorAll(facts.captchaToken)];
    return tokens.some(({ value }) => value) ? undefined : "captcha";
  }

  function visitText(node: PageText): void {
    const parent = node.parentElement;
    if (!parent || !node.data.trim() || !inView(parent.getBoundingClientRect())) return;
    if (!isShown(parent)) return;
    const range = document.createRange();
    const linesOf = (start: number, end: number) => {
      range.setStart(node, start);
      range.setEnd(node, end);
      return [...range.getClientRects()].filter(({ width }) => width > 0);
    };
    const isSeen = (line: PageRect) => {
      const part = inView(line);
      return part !== undefined && pointOn(parent, part) !== undefined;
    };
    const lines = linesOf(0, node.data.length);
    if (lines.every(isSeen)) return addText(node.data, lines);
    if (!lines.some(isSeen)) return;
    for (const { 0: word, index } of node.data.matchAll(/\S{1,40}/g)) {
      const places = linesOf(index, index + word.length);
      if (places.some(isSeen)) addText(word, places);
    }
  }

  /** Markup can part a word or a price, so only a gap on the screen is a space. */
  function addText(text: string, lines: PageRect[]): void {
    const [first] = lines;
    if (!first) return;
    const isJoined =
      lastLine &&
      Math.abs(first.left - lastLine.right) < 1 &&
      first.top < lastLine.bottom &&
      first.bottom > lastLine.top;
    texts.push(isJoined ? text : ` ${text}`);
    lastLine = lines.at(-1);
  }

  function visitElement(element: PageElement): void {
    const rect = inView(element.getBoundingClientRect());
    if (!rect || !isShown(element)) return;
    const found = gate ? undefined : gateAt(element);
    if (found && (!isClipped(element, rect) || pointOn(element, rect))) gate = found;
    const role = roleOf(element);
    const point = role && pointOn(element, rect, role !== "heading");
    if (!point) return;
    nodes.push(element);
    items.push({ role, name: nameOf(element, role), ...contentsOf(element), rect, point });
  }

  visitAll(document);
  const { scrollX, scrollY, devicePixelRatio } = window;
  const view = { width, height, scrollX, scrollY, devicePixelRatio };
  const loadedAt = performance.timeOrigin;
  const text = tidy(texts.join(""));
  return { seen: { view, loadedAt, title: document.title, items, text, gate }, nodes, reaches };
}

/** Where a frame's own viewport begins in its parent's, and how much it is scaled. Runs in the page. */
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
