import type { Page } from "playwright-core";
import { VisionError } from "../../../shared/errors.ts";
import type { Warning } from "../../../shared/warning.ts";
import type { Edges } from "../../evidence/coordinates.ts";
import { geometryOf } from "../page/geometry.ts";
import { inTime } from "../page/loading.ts";
import { screenshot, sizeOf } from "../page/screenshot.ts";
import { listElements, measurePage } from "./in-page.ts";
import type { Options } from "./request.ts";

export const mostPixels = 64_000_000;
export const longestSide = 32_000;
const mostElements = 3000;

/** The screenshot of a page that is ready, and where its elements are. */
export async function takePicture(page: Page, options: Options, runId: string) {
  const warnings: Warning[] = [];
  const warn = (code: string, message: string) => warnings.push({ code, message });
  const { selector, full_page, scale } = options;
  const element = selector ? await inTime(boxOf(page, selector, warn)) : undefined;
  const { title, scroll, scrollsInside, ...whole } = await inTime(page.evaluate(measurePage));

  const view: Edges = [scroll.x, scroll.y, scroll.x + options.width, scroll.y + options.height];
  const wanted: Edges = element
    ? [element[0] + scroll.x, element[1] + scroll.y, element[2] + scroll.x, element[3] + scroll.y]
    : full_page
      ? [0, 0, whole.width, whole.height]
      : view;
  const isInView = wanted.every((edge, at) => (at < 2 ? edge >= view[at]! : edge <= view[at]!));
  const [x, y] = isInView ? wanted : [Math.max(0, wanted[0]), Math.max(0, wanted[1])];
  const width = Math.min(wanted[2] - x, Math.floor(longestSide / scale));
  const tallest = Math.min(longestSide / scale, mostPixels / scale ** 2 / width);
  const height = Math.min(wanted[3] - y, Math.floor(tallest));

  const clip = isInView ? { x: x - scroll.x, y: y - scroll.y } : { x, y };
  const { png, masked } = await screenshot(page, {
    clip: { ...clip, width, height },
    fullPage: !isInView,
    animations: "disabled",
  });
  const area: Edges = [x, y, x + width, y + height];
  const elements = await inTime(page.evaluate(listElements, { area, most: mostElements }));

  if (area[2] < wanted[2] || area[3] < wanted[3]) {
    const size = `${wanted[2] - x}×${wanted[3] - y}`;
    warn("PAGE_CUT", `The picture has the first ${width}×${height} of ${size} CSS pixels.`);
  }
  if (full_page && scrollsInside) {
    warn("PAGE_CUT", "The page scrolls inside a pane. Pass a larger height to see more of it.");
  }
  if (masked > 0) warn("FIELDS_MASKED", `Secret fields are shown as dots: ${masked}.`);
  if (elements.length > mostElements) {
    warn("ELEMENTS_OMITTED", `map knows only the first ${mostElements} elements.`);
  }
  const size = sizeOf(png);
  const picture = { size, ratio: scale, corner: { x, y } };
  const geometry = geometryOf(runId, picture, elements.slice(0, mostElements));
  return { png, size, title, warnings, geometry };
}

/** In the viewport's CSS pixels, widened to whole ones. */
async function boxOf(
  page: Page,
  selector: string,
  warn: (code: string, message: string) => void,
): Promise<Edges> {
  const matches = page.locator(selector).filter({ visible: true });
  const count = await matches.count();
  if (count > 1) warn("SELECTOR_AMBIGUOUS", `${count} elements match. This is the first.`);
  if (count > 0) await matches.first().scrollIntoViewIfNeeded();
  const box = count > 0 && (await matches.first().boundingBox());
  if (!box) {
    throw new VisionError("CAPTURE_FAILED", `options.selector: nothing visible matches it.`, {
      manual_action: "Correct the selector, or also pass it as wait_for if it appears later.",
    });
  }
  const { x, y, width, height } = box;
  return [Math.floor(x), Math.floor(y), Math.ceil(x + width), Math.ceil(y + height)];
}
