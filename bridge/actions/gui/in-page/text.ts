import type { PageElement, PageRect, PageText, PageWindow } from "../../page/dom.ts";
import type { Tools } from "./tools.ts";

declare const window: PageWindow;

/** The words that a person would see now, and apart from them those that are shown as dots. */
export function readText(tools: Tools, nodes: PageText[], secretFields: PageElement[]) {
  const range = window.document.createRange();
  const texts: string[] = [];
  const masked: string[] = [];
  let lastLine: PageRect | undefined;

  function covers(element: PageElement, x: number, y: number): boolean {
    if (element.matches(":modal")) return true;
    // A stretched link takes clicks well outside its box, and paints nothing there.
    const { left, top, right, bottom } = element.getBoundingClientRect();
    if (x < left || x > right || y < top || y > bottom || !tools.isShown(element)) return false;
    const { backgroundColor, backgroundImage } = window.getComputedStyle(element);
    const alpha = /(?:^rgba.*,|\/) ([\d.]+)\)$/.exec(backgroundColor)?.[1] ?? 1;
    const isPicture = backgroundImage.includes("url(") || element.matches("img, video, iframe");
    return isPicture || Number(alpha) >= 0.3;
  }

  function isSeen(line: PageRect, parent: PageElement, box: PageElement): boolean {
    const part = tools.inView(line);
    if (!part) return false;
    const [x1, y1, x2, y2] = part;
    const root = box.getRootNode();
    const takesNoClicks = () =>
      window.getComputedStyle(parent).pointerEvents === "none" || parent.closest("[inert]");
    return [
      [0.5, 0.5],
      [0.03, 0.2],
      [0.97, 0.8],
    ].some(([across = 0, down = 0]) => {
      const [x, y] = [x1 + (x2 - x1) * across, y1 + (y2 - y1) * down];
      if (root.elementFromPoint(x, y) === box) return true;
      const stack = root.elementsFromPoint(x, y);
      const depth = stack.findIndex((element) => element === box || element === parent);
      if (depth >= 0) return !stack.slice(0, depth).some((above) => covers(above, x, y));
      if (!takesNoClicks() || tools.isClipped(box, part)) return false;
      // Its place in the stack is unknown, so only a layer over the whole page hides it.
      const around = new Set(tools.upFrom(box));
      const isLayer = (element: PageElement) =>
        !around.has(element) && window.getComputedStyle(element).position === "fixed";
      return !stack.some((element) => isLayer(element) && covers(element, x, y));
    });
  }

  /** Markup can part a word or a price, so only a gap on the screen is a space. */
  function add(text: string, lines: PageRect[]): void {
    const [first] = lines;
    const isJoined =
      first &&
      lastLine &&
      Math.abs(first.left - lastLine.right) < 1 &&
      first.top < lastLine.bottom &&
      first.bottom > lastLine.top;
    texts.push(isJoined ? text : ` ${text}`);
    lastLine = lines.at(-1);
  }

  /** Between two words, if there is such a place near. A single word is not parted. */
  function middleOf(text: string): number | undefined {
    const middle = text.length >> 1;
    const from = Math.max(0, middle - 20);
    const gap = text.slice(from, middle + 20).search(/(?<=\S\s+)\S/);
    if (gap >= 0) return from + gap;
    return text.length > 40 ? middle : undefined;
  }

  function read(node: PageText, parent: PageElement): void {
    const around = [...tools.upFrom(parent)];
    const box = around.find((element) => window.getComputedStyle(element).display !== "contents");
    const { visibility, webkitTextSecurity } = window.getComputedStyle(parent);
    if (!box?.checkVisibility({ opacityProperty: true }) || visibility !== "visible") return;
    const isSecret =
      webkitTextSecurity !== "none" || secretFields.some((field) => around.includes(field));
    if (isSecret) masked.push(node.data);

    // Halving finds the lines in view of a log that has thousands.
    const readPart = (start: number, end: number): void => {
      range.setStart(node, start);
      range.setEnd(node, end);
      if (!tools.inView(range.getBoundingClientRect())) return;
      const text = node.data.slice(start, end);
      const lines =
        text.length > 4000 ? [] : [...range.getClientRects()].filter(({ width }) => width > 0);
      const seen = lines.filter((line) => isSeen(line, parent, box)).length;
      if (lines.length > 0 && seen === 0) return;
      const cut = middleOf(text);
      if (!cut || (seen > 0 && seen === lines.length)) return add(isSecret ? "•••" : text, lines);
      readPart(start, start + cut);
      readPart(start + cut, end);
    };
    readPart(0, node.data.length);
  }

  for (const node of nodes) {
    const parent = tools.parentOf(node);
    if (!parent || !node.data.trim()) continue;
    range.selectNodeContents(node);
    if (tools.inView(range.getBoundingClientRect())) read(node, parent);
  }
  return { text: texts.join("").replace(/\s+/g, " ").trim(), masked };
}
