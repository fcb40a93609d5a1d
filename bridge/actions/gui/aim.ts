import { VisionError } from "../../../shared/errors.ts";
import type { Box } from "../../evidence/claim.ts";
import { projectBox, wholeImage, type Edges } from "../../evidence/coordinates.ts";
import { openImage } from "../../image/io/sharp.ts";
import { screenshot, sizeOf } from "../page/screenshot.ts";
import { contentChange, isSameNode, looksSame, stale, viewChange } from "./changes.ts";
import type { Position } from "./in-page/tools.ts";
import type { Look, Target } from "./look.ts";
import type { GuiRequest } from "./request.ts";
import type { Snapshot } from "./snapshot.ts";

/** Where an action lands on the page as it is now. */
export interface Aim {
  look: Look;
  target?: Target;
  point: Position;
}

export const invalid = (message: string) => new VisionError("INVALID_REQUEST", message);

export function chosenElement(
  { element_id, box }: GuiRequest,
  snapshot: Snapshot,
): Target | undefined {
  if (element_id === undefined) return undefined;
  if (box) throw invalid("box: pass element_id or box, not both.");
  const index = snapshot.elements.findIndex((element) => element.element_id === element_id);
  if (index < 0) throw invalid("element_id: this snapshot lists no such element.");
  return snapshot.look.items[index];
}

/** The smallest element whose rectangle holds a point. */
export function itemAt({ items }: Look, [x, y]: Position): Target | undefined {
  const area = ({ rect: [x1, y1, x2, y2] }: Target) => (x2 - x1) * (y2 - y1);
  return items
    .filter(({ rect: [x1, y1, x2, y2] }) => x >= x1 && x < x2 && y >= y1 && y < y2)
    .sort((a, b) => area(a) - area(b))[0];
}

/** Refuses a page that is no longer the one in the snapshot. */
export async function aimAt(request: GuiRequest, snapshot: Snapshot, look: Look): Promise<Aim> {
  const { box, live_page, element_id } = request;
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

  // A page that is the same all over may have been drawn anew. On any other, a twin is no substitute.
  const isSame = (then: Target, now: Target) =>
    looksSame(then, now) && then.row === now.row && (!live_page || isSameNode(then, now));
  const chosen = chosenElement(request, snapshot);
  if (chosen) {
    const place = snapshot.look.items.indexOf(chosen);
    const candidates = live_page ? look.items : look.items.slice(place, place + 1);
    const target = candidates.find((item) => isSame(chosen, item));
    if (!target) throw stale(`${element_id}, or the row that it belongs to, moved or changed`);
    return { look, target, point: target.point };
  }

  const view: Edges = [0, 0, look.view.width - 1, look.view.height - 1];
  const [left, top, right, bottom] = projectBox(box ?? wholeImage, wholeImage, view);
  const point: Position = [Math.round((left + right) / 2), Math.round((top + bottom) / 2)];
  const [then, now] = [itemAt(snapshot.look, point), itemAt(look, point)];
  if (box && (then && now ? !isSame(then, now) : then !== now)) {
    throw stale("something else is in the box");
  }
  return { look, point };
}

/** A box often aims at a canvas, whose changes show only in its pixels. */
async function pixelChange(box: Box, { png }: Snapshot, look: Look): Promise<string | undefined> {
  const { png: now } = await screenshot(look.page);
  if (now.equals(png)) return undefined;
  const { width, height } = sizeOf(png);
  const [x1, y1, x2, y2] = projectBox(box, wholeImage, [0, 0, width - 1, height - 1]);
  const [left, top] = [Math.floor(x1), Math.floor(y1)];
  const region = { left, top, width: Math.floor(x2) - left + 1, height: Math.floor(y2) - top + 1 };
  const pixels = async (picture: Buffer) =>
    (await openImage(picture)).extract(region).raw().toBuffer();
  return (await pixels(now)).equals(await pixels(png)) ? undefined : "the box shows something else";
}
