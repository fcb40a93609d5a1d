import type { Browser } from "playwright-core";
import type { LayoutElement } from "../../../bridge/image/layout/element.ts";
import { areaOf, overlapOf } from "../../../bridge/image/pixels/box.ts";
import { channelsOf } from "../../../bridge/image/pixels/color.ts";
import type { PixelBox } from "../../../bridge/image/pixels/raster.ts";
import { shownLines } from "../text/truth.ts";
import type { frameworkPage } from "./pages.ts";

/** Runs in the page: each element that shows as a box by its fill, its border or its shadow. */
function paintedBoxes() {
  const boxes: { name: string; box: PixelBox; color: number[]; radius: number }[] = [];
  const grounds = new Map<Element | null, number[]>([[null, [255, 255, 255]]]);
  for (const element of document.querySelectorAll("html, body, body *")) {
    const style = getComputedStyle(element);
    const [red = 0, green = 0, blue = 0, alpha = 1] = style.backgroundColor
      .match(/[\d.]+/g)!
      .map(Number);
    const under = grounds.get(element.parentElement)!;
    const color = [red, green, blue].map((level, at) => alpha * level + (1 - alpha) * under[at]!);
    grounds.set(element, color);
    const isFilled = color.some((level, at) => Math.abs(level - under[at]!) >= 4);
    const lined = ["top", "right", "bottom", "left"].filter(
      (side) =>
        style.getPropertyValue(`border-${side}-width`) !== "0px" &&
        !style.getPropertyValue(`border-${side}-color`).endsWith(", 0)"),
    );
    const isLifted = alpha > 0 && style.boxShadow !== "none" && !style.boxShadow.includes("inset");
    const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
    const isWhole = right <= innerWidth && bottom <= innerHeight && !element.matches("html, body");
    if (!isWhole || !(isFilled || lined.length >= 3 || isLifted)) continue;
    const outer = getComputedStyle(element.parentElement!);
    const isClipped = style.borderRadius === "0px" && outer.overflow === "hidden";
    const radii = (isClipped ? outer : style).borderRadius
      .split(" ")
      .map((radius) => Number.parseFloat(radius));
    boxes.push({
      name: element.className,
      box: [left, top, right, bottom].map((edge) => edge * devicePixelRatio) as PixelBox,
      color,
      radius: Math.min(Math.max(...radii), width / 2, height / 2) * devicePixelRatio,
    });
  }
  const lineColor = (x: number, y: number, color: string) => {
    const [red = 0, green = 0, blue = 0, alpha = 1] = color.match(/[\d.]+/g)!.map(Number);
    const under = grounds.get(
      document.elementFromPoint(x / devicePixelRatio, y / devicePixelRatio),
    )!;
    return [red, green, blue].map((level, at) => alpha * level + (1 - alpha) * under[at]!);
  };
  return { boxes, lineColor };
}

export async function renderLayout(
  browser: Browser,
  { html, dpr, viewport }: ReturnType<typeof frameworkPage>,
) {
  const page = await browser.newPage({ viewport, deviceScaleFactor: dpr });
  try {
    // tsx wraps the functions that it compiles in this.
    await page.setContent(`${html}<script>__name = (value) => value</script>`);
    await page.evaluate("document.fonts.ready");
    const painted = await page.evaluateHandle(paintedBoxes);
    const truth = await painted.evaluate(
      ({ boxes, lineColor }, lines) => ({
        boxes,
        texts: lines.map((line) => ({
          ...line,
          color: lineColor(line.box[0] + 2, (line.box[1] + line.box[3]) / 2, line.color),
        })),
      }),
      await page.evaluate(shownLines),
    );
    return { image: await page.screenshot(), truth };
  } finally {
    await page.close();
  }
}

type Truth = Awaited<ReturnType<typeof renderLayout>>["truth"];

/** A box is found when each edge is within 3 CSS pixels, and a text when one lies along its line. */
export function scoreLayout({ boxes, texts }: Truth, elements: LayoutElement[], dpr: number) {
  const isNear = (color: number, levels: number[]) =>
    channelsOf(color).every((level, at) => Math.abs(level - levels[at]!) <= 8);
  const offBy = (a: PixelBox, b: PixelBox) =>
    Math.max(...a.map((edge, side) => Math.abs(edge - b[side]!)));
  const found = elements.filter((element) => element.kind === "box");
  return {
    boxes: boxes.map((truth) => {
      const [box] = found
        .filter(({ box }) => offBy(box, truth.box) <= 3 * dpr)
        .sort((a, b) => offBy(a.box, truth.box) - offBy(b.box, truth.box));
      return {
        truth,
        found: box,
        color: box && isNear(box.background, truth.color),
        radius: box && Math.abs(Math.max(...box.radii) - truth.radius) <= 2,
      };
    }),
    texts: texts.map((truth) => {
      const text = elements
        .filter((element) => element.kind === "text")
        .find(
          ({ box }) =>
            overlapOf(box, truth.box) > 0.7 * areaOf(box) &&
            box[2] - box[0] > 0.6 * (truth.box[2] - truth.box[0]),
        );
      return {
        truth,
        found: text,
        color: text && isNear(text.color, truth.color),
        size: text && Math.abs(text.fontPx - truth.fontPx) <= Math.max(1, 0.07 * truth.fontPx),
      };
    }),
  };
}
