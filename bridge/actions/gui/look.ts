import type { Frame, JSHandle, Page } from "playwright-core";
import type { Edges } from "../../evidence/coordinates.ts";
import { intersection } from "../../evidence/geometry.ts";
import { inTime } from "../page/loading.ts";
import { pageFacts } from "./in-page/facts.ts";
import type { Survey } from "./in-page/guard.ts";
import { scriptsSource, type Scripts } from "./in-page/scripts.ts";
import { placeOfFrame, surveyPage, type Item } from "./in-page/survey.ts";
import type { Position } from "./in-page/tools.ts";

/** An item, and the way to it. That holds until the page is looked at again. */
export interface Target extends Item {
  frame: Frame;
  /** Of its frame, in which it is `nodes[index]`. */
  survey: JSHandle<Survey>;
  index: number;
  /** From its frame's viewport to the page's. */
  toPage(point: Position): Position;
}

/** A page at one moment, its frames included, in the CSS pixels of its viewport. */
export interface Look extends Omit<Survey["seen"], "items"> {
  page: Page;
  url: string;
  items: Target[];
}

/** The handles of each page's last look, which keep its elements alive until the next. */
const held = new WeakMap<Page, JSHandle[]>();

export async function lookAt(page: Page): Promise<Look> {
  for (const handle of held.get(page) ?? []) handle.dispose().catch(() => {});
  held.set(page, []);
  // A navigation destroys the page that is being read, so its successor is read instead.
  const read = (triesLeft: number): ReturnType<typeof surveyFrame> =>
    surveyFrame(page.mainFrame()).catch((error: unknown) => {
      if (triesLeft === 0) throw error;
      return read(triesLeft - 1);
    });
  return { ...(await inTime(read(3))), page, url: page.url() };
}

export async function handleOf({ frame, survey, index }: Target) {
  const node = await survey.evaluateHandle(({ nodes }, at) => nodes[at]!, index);
  held.get(frame.page())?.push(node);
  return node.asElement()!;
}

async function surveyFrame(frame: Frame): Promise<Omit<Look, "page" | "url">> {
  const scripts = await frame.evaluateHandle<Scripts>(scriptsSource);
  const survey = await scripts.evaluateHandle(surveyPage, pageFacts);
  held.get(frame.page())?.push(scripts, survey);
  const seen = await survey.evaluate((found) => found.seen);
  const items = seen.items.map((item, index): Target => ({
    ...item,
    frame,
    survey,
    index,
    toPage: (point) => point,
  }));
  const inner = await Promise.all(items.filter(({ kind }) => kind === "frame").map(lookInto));
  const all = [{ ...seen, items }, ...inner.filter((found) => found !== undefined)];
  return {
    ...seen,
    items: all.flatMap((found) => found.items),
    text: all
      .map(({ text }) => text)
      .join(" ")
      .trim(),
    secrets: all.flatMap(({ secrets }) => secrets),
    gate: all.find(({ gate }) => gate)?.gate,
  };
}

async function lookInto(frame: Target): Promise<Omit<Look, "page" | "url"> | undefined> {
  const element = await handleOf(frame);
  const child = await element.contentFrame();
  // A frame that has not begun to load has no page to ask, and one that is leaving fails.
  const found = child?.url() && (await surveyFrame(child).catch(() => undefined));
  if (!found) return undefined;
  const place = await element.evaluate(placeOfFrame);
  const moved = found.items.map((target) => moveOut(target, place, frame.rect));
  const uncovered = await frame.survey.evaluate(
    ({ nodes, tools }, { at, points }) => points.map((point) => tools.hitAt(point) === nodes[at]),
    { at: frame.index, points: moved.map(({ point }) => point) },
  );
  return { ...found, items: moved.filter((_, at) => uncovered[at]) };
}

function moveOut(target: Target, place: ReturnType<typeof placeOfFrame>, frame: Edges): Target {
  const move = ([x, y]: Position): Position => [
    place.x + x * place.scale,
    place.y + y * place.scale,
  ];
  const [left, top, right, bottom] = target.rect;
  const rect = intersection([...move([left, top]), ...move([right, bottom])], frame);
  const toPage = (point: Position) => move(target.toPage(point));
  return { ...target, rect, point: move(target.point), toPage };
}
