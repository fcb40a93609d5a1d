import { contains, grow, heightOf, iou } from "./box.ts";
import { findCandidates, type Candidate } from "./candidates.ts";
import { distance, fromHex, toHex } from "./color.ts";
import { isFramed } from "./frames.ts";
import { mainColor } from "./palette.ts";
import { clampBox, type PixelBox, type Raster } from "./raster.ts";
import { groundOf, inkOf } from "./samples.ts";

export interface Fit {
  box: PixelBox;
  /** The thing's own colour: its fill, or its ink if it is text or a line drawing. */
  color: string;
  /** False when `box` is the given one, left alone; `reason` then says why. */
  fitted: boolean;
  /** What the box was fitted to. */
  kind?: Candidate["kind"];
  reason: string;
}

const reasons = {
  frame: "Fitted to the edges of a rectangle.",
  shape: "Fitted to the outline of a shape.",
  text: "Fitted to text, with room for its font's ascent and descent.",
  none: "The box was left alone: no clear edges match it.",
  several: "The box was left alone: its edges are ambiguous.",
};

/** Snaps a rough box to the edges of the thing that it most likely means. */
export function fitBox(raster: Raster, rough: PixelBox): Fit {
  const given = clampBox(raster, rough);
  const candidates = findCandidates(raster, given);
  const chosen = alreadyOn(raster, candidates, given) ?? likeliest(candidates, given);
  const box = chosen?.box ?? given;
  const fill = mainColor(raster, box);
  if (!chosen) {
    const reason = candidates.length > 0 ? reasons.several : reasons.none;
    return { box, color: fill, fitted: false, reason };
  }
  const ground = groundOf(raster, box);
  const isDrawn = chosen.kind !== "frame" && distance(fromHex(fill), ground) <= 8;
  const color = isDrawn ? toHex(inkOf(raster, box, ground)) : fill;
  return { box, color, fitted: true, kind: chosen.kind, reason: reasons[chosen.kind] };
}

/** A box that already lies on a thing's edges means that thing, whatever else is near. */
function alreadyOn(
  raster: Raster,
  candidates: Candidate[],
  given: PixelBox,
): Candidate | undefined {
  const exact = candidates.find(({ box }) => iou(box, given) === 1);
  if (exact) return exact;
  if (isFramed(raster, given, 0.5)) return { kind: "frame", box: given, weight: 1 };
  const close = candidates.find(({ kind, box, ink }) => {
    // The room around text is an estimate, so any box that holds the ink snugly is as good.
    if (ink) return holdsSnugly(given, ink);
    // A curve fades out over a pixel.
    const withinOne = contains(grow(box, 1), given) && contains(given, grow(box, -1));
    return kind === "shape" && withinOne && !isFramed(raster, box, 0.9);
  });
  return close && { ...close, box: given };
}

function holdsSnugly(box: PixelBox, ink: PixelBox): boolean {
  const side = 2 + Math.min(heightOf(ink), 48) / 6;
  const room = Math.min(0.75 * heightOf(ink), 24);
  // In some fonts the tallest letters stand out of their line.
  const core = grow(ink, -2, -1 - room / 6);
  return contains(box, core) && contains(grow(ink, side, room), box);
}

/** The belief that the box means something without visible edges. */
const unseen = 0.004;

/** The best candidate, unless there is a fair chance that moving to it makes the box worse. */
function likeliest(candidates: Candidate[], given: PixelBox): Candidate | undefined {
  const beliefs = candidates.map(({ box, ink = box, weight }) => ({
    box,
    belief: weight * Math.max(iou(box, given), iou(ink, given)) ** 4,
  }));
  const best = beliefs.reduce((most, { belief }) => Math.max(most, belief), 0);
  const chosen = candidates[beliefs.findIndex(({ belief }) => belief === best)];
  if (!chosen) return undefined;
  const worse = beliefs.filter(({ box }) => iou(chosen.box, box) < iou(given, box));
  const risk = worse.reduce((sum, { belief }) => sum + belief, unseen);
  return risk < 0.4 * best ? chosen : undefined;
}
