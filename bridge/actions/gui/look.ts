import type { ElementHandle, Frame, JSHandle, Page } from "playwright-core";
import { VisionError } from "../../../shared/errors.ts";
import type { Edges } from "../../evidence/coordinates.ts";
import { intersection } from "../../evidence/geometry.ts";
import type { PageElement } from "../page/dom.ts";
import { pageFacts } from "./page-facts.ts";
import { placeOfFrame, surveyPage, type Item, type Position } from "./page-survey.ts";

type Survey = ReturnType<typeof surveyPage>;

export interface Target extends Item {
  handle(): Promise<ElementHandle<PageElement>>;
}

/** A page at one moment, its frames included, in the CSS pixels of its viewport. */
export interface Look extends Omit<Survey["seen"], "items"> {
  page: Page;
  url: string;
  items: Target[];
}

/** A page in an endless loop, or behind a dialog, answers nothing. */
const patienceMs = 15_000;

/** The handles of each page's last look, which keep its elements alive until the next. */
const held = new WeakMap<Page, JSHandle[]>();

export async function lookAt(page: Page): Promise<Look> {
  for (const handle of held.get(page) ?? []) handle.dispose().catch(() => {});
  const handles: JSHandle[] = [];
  held.set(page, handles);
  // A navigation destroys the page that is being read, so its successor is read instead.
  const read = (triesLeft: number): ReturnType<typeof survey> =>
    survey(page.mainFrame(), handles).catch((error: unknown) => {
      if (triesLeft === 0) throw error;
      return read(triesLeft - 1);
    });
  return { ...(await inTime(read(3))), page, url: page.url() };
}

/** Bounds the calls for which Playwright has no timeout. */
export function inTime<Value>(work: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const frozen = new VisionError("GUI_ACTION_FAILED", "The page is not responding.", {
      manual_action: 'Call operation "wait", or close the browser and open it again.',
    });
    const timer = setTimeout(reject, patienceMs, frozen);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

async function survey(frame: Frame, handles: JSHandle[]): Promise<Omit<Look, "page" | "url">> {
  const surveyed = await frame.evaluateHandle(surveyPage, pageFacts);
  handles.push(surveyed);
  const seen = await surveyed.evaluate((found) => found.seen);
  const items = seen.items.map((item, index): Target => {
    const handle = async () => {
      const node = await surveyed.evaluateHandle(({ nodes }, at) => nodes[at]!, index);
      handles.push(node);
      return node.asElement()!;
    };
    return { ...item, handle };
  });

  const inner = await Promise.all(
    items.map(async (item, index) => {
      if (item.role !== "frame") return undefined;
      const element = await item.handle();
      const child = await element.contentFrame();
      // A frame that has not begun to load has no page to ask, and one that is leaving fails.
      const found = child?.url() && (await survey(child, handles).catch(() => undefined));
      if (!found) return undefined;
      const place = await element.evaluate(placeOfFrame);
      const moved = found.items.map((target) => moveOut(target, place, item.rect));
      const uncovered = await surveyed.evaluate(
        ({ nodes, reaches }, { at, points }) => points.map((point) => reaches(nodes[at]!, point)),
        { at: index, points: moved.map(({ point }) => point) },
      );
      return { ...found, items: moved.filter((_, at) => uncovered[at]) };
    }),
  );
  const all = [{ ...seen, items }, ...inner.filter((found) => found !== undefined)];
  return {
    ...seen,
    items: all.flatMap((found) => found.items),
    text: all
      .map(({ text }) => text)
      .join(" ")
      .trim(),
    gate: all.find(({ gate }) => gate)?.gate,
  };
}

function moveOut(target: Target, place: ReturnType<typeof placeOfFrame>, frame: Edges): Target {
  const move = (x: number, y: number): Position => [
    place.x + x * place.scale,
    place.y + y * place.scale,
  ];
  const [left, top, right, bottom] = target.rect;
  const rect = intersection([...move(left, top), ...move(right, bottom)], frame);
  return { ...target, rect, point: move(...target.point) };
}
