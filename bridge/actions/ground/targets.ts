import { centreOf } from "../../evidence/coordinates.ts";
import type { Status } from "../../evidence/vote/voting.ts";
import { sizeOf } from "../../image/io/resample.ts";
import { seenScale } from "../../image/io/sight.ts";
import { areaOf, grow, heightOf, iou, widthOf } from "../../image/pixels/box.ts";
import type { PixelBox } from "../../image/pixels/raster.ts";
import type { Framing } from "../../store/sessions.ts";
import type { Finding } from "../../rounds/findings.ts";
import { readMatches } from "./ground-answer.ts";
import type { Observation } from "../../rounds/observe.ts";
import { isContradicted } from "../../rounds/pixel-checks.ts";

/** One match. Its claim has one box, and the model's label as its statement. */
export interface Target extends Finding {
  box: PixelBox;
  secondLook?: "found" | "not_found" | "inconclusive";
}

/** The model reads an image in cells of this many pixels, and places anything smaller poorly. */
const cell = 42;
/** The side to which a crop is enlarged. */
const cropSide = 1000;

/** The matches that the vote left, the confirmed ones first. */
export function targetsOf({ findings, rounds }: Observation, objective: string): Target[] {
  const labels = rounds.flatMap(({ look, text }) =>
    look ? readMatches(text, objective).claims : [],
  );
  const placedClaims = rounds.flatMap(
    ({ look }) => look?.placedClaims.map(({ claim }) => claim) ?? [],
  );
  const targets = findings.claims
    .filter(({ status }) => status !== "rejected")
    .sort((a, b) => Number(b.status === "confirmed") - Number(a.status === "confirmed"))
    .flatMap((finding): Target[] => {
      const box = finding.checks[0]?.box_px;
      const { statement } = labels[placedClaims.indexOf(finding.claim)] ?? finding.claim;
      return box ? [{ ...finding, box, claim: { ...finding.claim, statement } }] : [];
    });
  // An overview and a tile, or two rounds, can box one thing too differently for the vote to pair.
  return targets.filter(
    (target, index) => !targets.slice(0, index).some(({ box }) => iou(box, target.box) > 0.5),
  );
}

/** The crop for a second look, if the target was small as the model saw it. */
export function cropAround(target: Target, { attachments }: Observation): Framing | undefined {
  const shown = attachments.pictures.find(({ id }) => id === target.pictureId)?.panels[0]?.shows;
  const [given] = target.boxes;
  if (!shown || !given) return undefined;
  if (Math.sqrt(areaOf(given)) * seenScale(sizeOf(shown)) >= cell) return undefined;
  // A first look misses by a share of the picture, so the margin grows with it.
  const miss = 0.05 * Math.max(widthOf(shown), heightOf(shown));
  const box = grow(given, Math.max(miss, 2 * Math.min(widthOf(given), heightOf(given)), 60));
  const scale = cropSide / Math.max(widthOf(box), heightOf(box));
  return { kind: "crop", box, scale: Math.max(scale, 1) };
}

/** The second look's box replaces the first. A crop can hold several alike, so the nearest is taken. */
export function refine(first: Target, closer: Target[]): Target {
  const [x, y] = centreOf(first.boxes[0] ?? first.box);
  const away = ({ box }: Target) => Math.hypot(centreOf(box)[0] - x, centreOf(box)[1] - y);
  const [nearest] = closer.toSorted((a, b) => away(a) - away(b));
  if (!nearest) return { ...first, status: "unresolved", secondLook: "not_found" };
  // The second look saw the target too, and its box is the one that missed.
  if (stands(first) && !stands(nearest)) return { ...first, secondLook: "inconclusive" };
  const keepsVote = stands(first) && iou(first.box, nearest.box) > 0;
  return { ...nearest, status: keepsVote ? first.status : nearest.status, secondLook: "found" };
}

/** Whether nothing has spoken against a match. */
export function stands(target: Target): boolean {
  const { claim, secondLook } = target;
  return claim.state !== "unknown" && !isContradicted(target) && secondLook !== "not_found";
}

/** How sure the best match is or, with none, the target's absence. */
export function statusOf([best]: Target[], { findings }: Observation): Status {
  if (best) return stands(best) ? best.status : "unresolved";
  return findings.answer === "not found" ? findings.answerStatus : "unresolved";
}
