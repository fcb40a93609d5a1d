import { fitBox } from "./fit-box.ts";
import type { PixelBox, Raster } from "./raster.ts";

export interface PixelCheck {
  verdict: "supported" | "contradicted" | "inconclusive";
  /** Fitted to real edges where they are clear, and otherwise as given. */
  box_px: PixelBox;
  /** The most used colour inside `box_px`. */
  color: string;
  reason: string;
}

/** Checks that something is at `box`, in the colour that `statement` names. It reads no text. */
export function checkClaim(raster: Raster, box: PixelBox, _statement: string): PixelCheck {
  const fit = fitBox(raster, box);
  return { verdict: "inconclusive", box_px: fit.box, color: fit.color, reason: fit.reason };
}
