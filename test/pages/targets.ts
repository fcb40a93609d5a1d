import type { PixelBox } from "../../bridge/image/pixels/raster.ts";
import type { Hue } from "./theme.ts";

/** One thing on a page, as the DOM describes it. */
export interface Target {
  kind: string;
  /** In the screenshot's pixels. For text, its line boxes; for an icon, its stroked path. */
  box: PixelBox;
  text: string;
  hue?: Hue;
  /** Computed CSS colours. */
  colors: { fill: string; text: string; border: string };
}

/** Runs in the page: the marked elements that are wholly in view. */
export function readTargets(): Target[] {
  return [...document.querySelectorAll<HTMLElement>("[data-kind]")].flatMap((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    if (right > innerWidth || bottom > innerHeight) return [];
    const stroke = element instanceof SVGPathElement ? element.getScreenCTM()!.a : 0;
    const edges = [left - stroke, top - stroke, right + stroke, bottom + stroke];
    const style = getComputedStyle(element);
    return {
      kind: element.dataset.kind!,
      box: edges.map((edge) => Math.round(edge * devicePixelRatio)) as PixelBox,
      text: element.textContent.trim().replace(/\s+/g, " ").slice(0, 40),
      hue: element.dataset.hue as Hue | undefined,
      colors: { fill: style.backgroundColor, text: style.color, border: style.borderTopColor },
    };
  });
}

/** Runs in the page: those of `boxes` that are clear of all text, drawings and element edges. */
export function keepEmpty(boxes: PixelBox[]): PixelBox[] {
  const solid: DOMRect[] = [];
  const hollow: DOMRect[] = [];
  const walker = document.createTreeWalker(document.body);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const range = document.createRange();
    range.selectNode(node);
    if (!(node instanceof Element)) solid.push(...range.getClientRects());
    else if (node.matches(".card, .bar, aside, td, th")) hollow.push(node.getBoundingClientRect());
    else if (node.matches("svg, [data-kind]:not(tr, table)"))
      solid.push(node.getBoundingClientRect());
  }
  return boxes.filter((box) => {
    const [left, top, right, bottom] = box.map((edge) => edge / devicePixelRatio) as PixelBox;
    const depths = [...solid, ...hollow].map((rect) => ({
      outside: Math.max(rect.left - right, left - rect.right, rect.top - bottom, top - rect.bottom),
      inside: Math.min(left - rect.left, rect.right - right, top - rect.top, rect.bottom - bottom),
    }));
    return depths.every(
      ({ outside, inside }, at) => outside > 8 || (at >= solid.length && inside > 8),
    );
  });
}
