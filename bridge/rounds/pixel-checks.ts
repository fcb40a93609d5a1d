import { setImmediate } from "node:timers/promises";
import { messageOf } from "../../shared/errors.ts";
import { checkClaim, type PixelCheck } from "../evidence/checks/check-claim.ts";
import type { Raster } from "../image/pixels/raster.ts";
import type { PlacedClaim } from "./placement.ts";

/** A check that could not be made has no colour, and may have no box. */
type Check = Pick<PixelCheck, "verdict" | "reason"> & Partial<PixelCheck>;

export interface Checked extends PlacedClaim {
  /** One for each box of the claim. */
  checks: Check[];
}

export type PixelsOf = (mediaId: string) => Promise<Raster>;

/** Never fails: pixels that cannot be read make a check inconclusive. */
export async function checkPlacedClaims(
  placedClaims: PlacedClaim[],
  pixelsOf: PixelsOf,
): Promise<Checked[]> {
  const checked = placedClaims.map((placedClaim): Checked => ({ ...placedClaim, checks: [] }));
  const boxed = checked.filter(({ claim }) => claim.boxes.length > 0);
  // Image by image, so that each is decoded once and only one is held.
  for (const mediaId of new Set(boxed.map(({ claim }) => claim.mediaId))) {
    const onImage = boxed.filter(({ claim }) => claim.mediaId === mediaId);
    try {
      if (!mediaId) throw new Error("The claim does not say which image it is about.");
      const raster = await pixelsOf(mediaId);
      for (const one of onImage) {
        // The next round is on its way out meanwhile, and must not wait for this.
        await setImmediate();
        one.checks = one.boxes.map((box) => checkClaim(raster, box, one.claim.statement));
      }
    } catch (error) {
      const unmade = { verdict: "inconclusive", reason: messageOf(error) } as const;
      for (const one of onImage.filter(({ checks }) => checks.length === 0)) {
        one.checks = one.claim.boxes.map((_, index) => ({ ...unmade, box_px: one.boxes[index] }));
      }
    }
  }
  return checked;
}

export function isContradicted({ checks }: Checked): boolean {
  return checks.some(({ verdict }) => verdict === "contradicted");
}
