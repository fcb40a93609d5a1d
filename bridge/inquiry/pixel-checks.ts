import { setImmediate } from "node:timers/promises";
import { messageOf } from "../../shared/errors.ts";
import { checkClaim, type PixelCheck } from "../pixels/check-claim.ts";
import type { Raster } from "../pixels/raster.ts";
import type { Sighting } from "./placement.ts";

/** A check that could not be made has no colour, and may have no box. */
export type Check = Pick<PixelCheck, "verdict" | "reason"> & Partial<PixelCheck>;

export interface Checked extends Sighting {
  /** One for each box of the claim. */
  checks: Check[];
}

export type PixelsOf = (mediaId: string) => Promise<Raster>;

/** Never fails: pixels that cannot be read make a check inconclusive. */
export async function checkSightings(
  sightings: Sighting[],
  pixelsOf: PixelsOf,
): Promise<Checked[]> {
  const checked = sightings.map((sighting): Checked => ({ ...sighting, checks: [] }));
  const boxed = checked.filter(({ claim }) => claim.boxes.length > 0);
  // Image by image, so that each is decoded once and only one is held.
  for (const mediaId of new Set(boxed.map(({ claim }) => claim.mediaId))) {
    const raster = mediaId
      ? await pixelsOf(mediaId).catch(messageOf)
      : "The claim does not say which image it is about.";
    for (const one of boxed.filter(({ claim }) => claim.mediaId === mediaId)) {
      // The next round is on its way out meanwhile, and must not wait for this.
      await setImmediate();
      one.checks = one.claim.boxes.map((_, index) =>
        typeof raster === "string"
          ? { verdict: "inconclusive", box_px: one.boxes[index], reason: raster }
          : checkClaim(raster, one.boxes[index]!, one.claim.statement),
      );
    }
  }
  return checked;
}

export function isContradicted({ checks }: Checked): boolean {
  return checks.some(({ verdict }) => verdict === "contradicted");
}
