import { centreOf, roundBox } from "../../evidence/coordinates.ts";
import type { Status } from "../../../shared/evidence.ts";
import { sizeOf } from "../../image/io/resample.ts";
import { seenScale } from "../../image/io/sight.ts";
import { areaOf, grow, heightOf, iou, widthOf } from "../../image/pixels/box.ts";
import type { PixelBox } from "../../image/pixels/raster.ts";
import type { Framing } from "../../store/sessions.ts";
import type { Finding } from "../../rounds/findings.ts";
import { cropTo } from "../../rounds/messages.ts";
import type { Observation } from "../../rounds/observe.ts";
import { isContradicted } from "../../rounds/checks.ts";
import type { Scene } from "../../rounds/placement.ts";

/** One match. Its claim has one box, and the model's label as its statement. */
export interface Target extends Finding {
  box: PixelBox;
  secondLook?: "found" | "not_found" | "inconclusive";
}

/** The model reads an image in cells of this many pixels, and places anything smaller poorly. */
const cell = 42;

/** The matches that the vote left, the confirmed ones first. */
export function targetsOf({ findings }: Observation): Target[] {
  const targets = findings.claims
    .filter(({ status }) => status !== "rejected")
    .sort((a, b) => Number(b.status === "confirmed") - Number(a.status === "confirmed"))
    .flatMap((finding): Target[] => {
      const { checks, claim } = finding;
      // Local reading placed it, and no look has said so.
      const isPlacedByText = checks.isMoved && !isContradicted(checks);
      const status = isPlacedByText ? "needs_arbitration" : finding.status;
      return claim.at.boxes[0] && checks.boxes[0]
        ? [{ ...finding, status, box: checks.boxes[0] }]
        : [];
    });
  // An overview and a tile, or two rounds, can box one thing too differently for the vote to pair.
  return targets.filter(
    (target, index) => !targets.slice(0, index).some(({ box }) => iou(box, target.box) > 0.5),
  );
}

/** The crop for a second look, if the target was small as the model saw it. */
export function cropAround({ claim, checks }: Target, { pictures }: Scene): Framing | undefined {
  const shown = pictures.find(({ id }) => id === claim.pictureId)?.panels[0]?.shows;
  const [given] = claim.at.boxes;
  if (!shown || !given || checks.isMoved) return undefined;
  if (Math.sqrt(areaOf(given)) * seenScale(sizeOf(shown)) >= cell) return undefined;
  // A first look misses by a share of the picture, so the margin grows with it.
  const miss = 0.05 * Math.max(widthOf(shown), heightOf(shown));
  return cropTo(
    roundBox(grow(given, Math.max(miss, 2 * Math.min(widthOf(given), heightOf(given)), 60))),
  );
}

/** The second look's box replaces the first. A crop can hold several alike, so the nearest is taken. */
export function refine(first: Target, closer: Target[]): Target {
  const [x, y] = centreOf(first.claim.at.boxes[0] ?? first.box);
  const away = ({ box }: Target) => Math.hypot(centreOf(box)[0] - x, centreOf(box)[1] - y);
  const [nearest] = closer.toSorted((a, b) => away(a) - away(b));
  if (!nearest) return { ...first, status: "unresolved", secondLook: "not_found" };
  // The second look saw the target too, and its box is the one that missed.
  if (stands(first) && !stands(nearest)) return { ...first, secondLook: "inconclusive" };
  const keepsVote = stands(first) && iou(first.box, nearest.box) > 0;
  return { ...nearest, status: keepsVote ? first.status : nearest.status, secondLook: "found" };
}

/** Whether nothing has spoken against a match. */
export function stands({ state, checks, secondLook }: Target): boolean {
  return state !== "unknown" && !isContradicted(checks) && secondLook !== "not_found";
}

/** How sure the best match is or, with none, the target's absence. */
export function statusOf([best]: Target[], { findings }: Observation): Status {
  if (best) return stands(best) ? best.status : "unresolved";
  const [answer, another] = findings.answers.filter(({ status }) => status !== "rejected");
  return answer?.claim.statement === "not found" && !another ? answer.status : "unresolved";
}
