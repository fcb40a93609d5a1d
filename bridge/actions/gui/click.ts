import { VisionError } from "../../../shared/errors.ts";
import { loadedFrames } from "../page/screenshot.ts";
import { itemAt, type Aim } from "./aim.ts";
import { isSameNode } from "./changes.ts";
import { guardAll, guardPress, type Delivery } from "./in-page/guard.ts";
import type { Position } from "./in-page/tools.ts";
import { lookAt, type Target } from "./look.ts";

const refusal = () =>
  new VisionError(
    "GUI_STALE_SNAPSHOT",
    "Nothing was clicked: once the pointer was there, something else was under it.",
  );

/** Clicks what was aimed at, or nothing. */
export async function click({ look, target, point }: Aim): Promise<Delivery> {
  if (target) return press(target, await approach(target));

  const { page } = look;
  await page.mouse.move(...point);
  const under = itemAt(await lookAt(page), point);
  if (!isSameNode(itemAt(look, point), under)) throw refusal();
  if (under) {
    // The rectangle of a wrapped link or a round button holds more than the element.
    const [origin, unit] = [under.toPage([0, 0]), under.toPage([1, 0])];
    const scale = unit[0] - origin[0];
    const inFrame: Position = [(point[0] - origin[0]) / scale, (point[1] - origin[1]) / scale];
    if (await isUnder(under, inFrame)) return press(under, point);
  }
  await page.mouse.click(...point);
  return "whole";
}

/** The pointer's arrival can bring out a control or move the element, so it may need another spot. */
async function approach(target: Target): Promise<Position> {
  const { frame, survey, index } = target;
  for (let tries = 0; tries < 3; tries++) {
    const point = await survey.evaluate(
      ({ nodes, tools }, at) => tools.pointOn(nodes[at]!, true),
      index,
    );
    if (!point) break;
    await frame.page().mouse.move(...target.toPage(point));
    if (await isUnder(target, point)) return target.toPage(point);
  }
  throw refusal();
}

function isUnder({ survey, index }: Target, point: Position): Promise<boolean> {
  return survey.evaluate(
    ({ nodes, tools }, asked) => tools.leadsTo(nodes[asked.index]!, tools.hitAt(asked.point), true),
    { index, point },
  );
}

async function press({ frame, survey, index, state }: Target, point: Position): Promise<Delivery> {
  if (state?.includes("disabled")) {
    throw new VisionError("GUI_ACTION_FAILED", "Nothing was clicked: the element is disabled.");
  }
  const page = frame.page();
  const others = loadedFrames(page).filter((other) => other !== frame);
  // A frame that is leaving needs no guard.
  const guards = await Promise.all(
    others.map((other) => other.evaluateHandle(guardAll).catch(() => {})),
  );
  try {
    const guard = await survey.evaluateHandle(guardPress, index);
    await page.mouse.click(...point);
    // The click may have taken the page away, which one that is withheld cannot do.
    const delivery = await guard.evaluate((made) => made.end()).catch((): Delivery => "whole");
    if (delivery === "none") throw refusal();
    return delivery;
  } finally {
    await Promise.all(
      guards.map(async (guard) => guard?.evaluate(({ end }) => end()).catch(() => {})),
    );
  }
}
