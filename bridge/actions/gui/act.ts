import { VisionError } from "../../../shared/errors.ts";
import type { Box } from "../../evidence/claim.ts";
import { projectBox, wholeImage } from "../../evidence/coordinates.ts";
import { openImage } from "../../image/io/sharp.ts";
import { contentChange, isSame, viewChange } from "./changes.ts";
import type { Look, Target } from "./look.ts";
import type { Position } from "./page-survey.ts";
import { need, type GuiRequest } from "./request.ts";
import { findElement, screenshot, sizeOf, type Snapshot } from "./snapshot.ts";

/** Where an action lands on the page as it is now. */
export interface Aim {
  look: Look;
  target?: Target;
  point: Position;
}

type Gesture = (aim: Aim) => Promise<unknown>;

/** Each checks its request first, so that a mistake does not use up the snapshot. */
export const gestures = {
  click(request) {
    if (!request.box) need(request, "element_id");
    return ({ look, target, point }) => {
      if (!target?.state?.includes("disabled")) return look.page.mouse.click(...point);
      throw new VisionError(
        "GUI_ACTION_FAILED",
        `The ${target.role} "${target.name}" is disabled.`,
      );
    };
  },
  type(request) {
    const text = need(request, "text");
    if (request.box) throw invalid("box: click the box first, then type with no element.");
    return async ({ look, target }) => {
      if (!target) return look.page.keyboard.insertText(text);
      const field = await target.handle();
      const patience = { timeout: 3000 };
      return target.options
        ? field.selectOption({ label: text }, patience)
        : field.fill(text, patience);
    };
  },
  keypress(request) {
    const key = need(request, "key");
    if (isPaste(key))
      throw invalid("key: pasting would give the page the user's clipboard. Use type.");
    return async ({ look, target }) =>
      target ? (await target.handle()).press(key) : look.page.keyboard.press(key);
  },
  scroll({ delta_x, delta_y }) {
    return async ({ look: { page, view }, point }) => {
      await page.mouse.move(...point);
      await page.mouse.wheel(
        delta_x ?? 0,
        delta_y ?? (delta_x ? 0 : Math.round(view.height * 0.8)),
      );
    };
  },
} satisfies Record<string, (request: GuiRequest) => Gesture>;

function isPaste(key: string): boolean {
  return /(?:Control|Meta).*\+(?:Key)?V(?:\+|$)|Shift.*\+(?:Insert|Numpad0)|Paste/i.test(key);
}

const invalid = (message: string) => new VisionError("INVALID_REQUEST", message);

export function chosenElement(
  { element_id, box }: GuiRequest,
  snapshot: Snapshot,
): Target | undefined {
  if (element_id === undefined) return undefined;
  if (box) throw invalid("box: pass element_id or box, not both.");
  const element = findElement(snapshot, element_id);
  if (!element) throw invalid("element_id: this snapshot lists no such element.");
  return element;
}

/** Refuses a page that is no longer the one in the snapshot. */
export async function aimAt(request: GuiRequest, snapshot: Snapshot, look: Look): Promise<Aim> {
  const { box, live_page } = request;
  const stale = (change: string, manual_action?: string) =>
    new VisionError("GUI_STALE_SNAPSHOT", `The page changed after the snapshot: ${change}.`, {
      manual_action,
    });

  const moved = viewChange(snapshot.look, look);
  if (moved) throw stale(moved);
  const change =
    !live_page &&
    (contentChange(snapshot.look, look) ?? (box && (await pixelChange(box, snapshot, look))));
  if (change) {
    throw stale(
      change,
      "Take a new snapshot. If the page never holds still, also pass live_page: true.",
    );
  }

  const chosen = chosenElement(request, snapshot);
  if (chosen) {
    const target = look.items.find((item) => isSame(chosen, item));
    if (!target) throw stale(`the ${chosen.role} "${chosen.name}" moved or changed`);
    return { look, target, point: target.point };
  }
  const { width, height } = look.view;
  const [left, top, right, bottom] = projectBox(box ?? wholeImage, wholeImage, [
    0,
    0,
    width,
    height,
  ]);
  return { look, point: [(left + right) / 2, (top + bottom) / 2] };
}

/** A box often aims at a canvas, whose changes show only in its pixels. */
async function pixelChange(box: Box, { png }: Snapshot, look: Look): Promise<string | undefined> {
  const now = await screenshot(look.page);
  if (now.equals(png)) return undefined;
  const { width, height } = sizeOf(png);
  const [x1, y1, x2, y2] = projectBox(box, wholeImage, [0, 0, width - 1, height - 1]);
  const [left, top] = [Math.floor(x1), Math.floor(y1)];
  const region = { left, top, width: Math.floor(x2) - left + 1, height: Math.floor(y2) - top + 1 };
  const pixels = async (picture: Buffer) =>
    (await openImage(picture)).extract(region).raw().toBuffer();
  return (await pixels(now)).equals(await pixels(png)) ? undefined : "the box shows something else";
}
