import type { Warning } from "../../../shared/warning.ts";
import { decodeAlike } from "../io/decode.ts";
import type { Source } from "../io/source.ts";
import type { FlatRaster } from "../io/transparency.ts";
import type { PixelBox, Raster } from "../pixels/raster.ts";
import type { Change } from "./change.ts";
import { compareAtAnyRatio, type AtAnyRatio } from "./ratios.ts";

export interface ChangeOptions {
  /** Say what text or colour each change was, and what it became. */
  explain?: boolean;
  /** Boxes in the second picture. */
  ignore?: PixelBox[];
  tolerance?: number;
  grid?: [columns: number, rows: number];
  signal?: AbortSignal;
}

export interface Comparison extends Omit<AtAnyRatio, "changes"> {
  /** In every pixel that is not ignored, opacity too. */
  identical: boolean;
  changedRatio: number;
  /** The most important of `changeCount`. */
  changes: Change[];
  warnings: Warning[];
}

const mostChanges = 100;

/** What changed from one image to another. Both `diff` and `compare` rest on this. */
export async function findChanges(
  before: Source,
  after: Source,
  options: ChangeOptions = {},
): Promise<Comparison> {
  const [was, is] = await decodeAlike([before, after], options.signal);
  const tolerance = options.tolerance ?? toleranceFor([before, after]);
  return changesBetween(was!, is!, { ...options, tolerance });
}

/** Without compression noise to allow for, a slight change of shade is a real one. */
export function toleranceFor(sources: Source[]): number {
  return sources.every(({ lossless }) => lossless) ? 6 : 30;
}

/** The same, for pictures from `decodeAlike`. */
export async function changesBetween(
  before: FlatRaster,
  after: FlatRaster,
  { explain, ignore = [], tolerance, grid, signal }: ChangeOptions & { tolerance: number },
): Promise<Comparison> {
  const found = compareAtAnyRatio(before, after, { tolerance, ignore, grid });
  let edits = found.changes.slice(0, mostChanges);
  if (explain) {
    const { explainEdits } = await import("./explain.ts");
    edits = await explainEdits(before, after, edits, signal);
  }
  return {
    ...found,
    identical: found.plain.maxDiff === 0 && !found.ratio,
    changedRatio: found.plain.changedRatio,
    changes: edits.map(({ recoloring: _, ...change }) => change),
    changeCount: found.changeCount - Math.min(found.changes.length, mostChanges) + edits.length,
    warnings: sizeWarnings(before, after, found),
  };
}

function sizeWarnings(before: Raster, after: Raster, { ratio, plain }: AtAnyRatio): Warning[] {
  const sizes = `The images are ${before.width}×${before.height} and ${after.width}×${after.height}.`;
  if (ratio) {
    const message = `${sizes} They show one page at two pixel ratios and were compared at the lower, where a shift of 1 px or a small change of a glyph cannot be seen.`;
    return [{ code: "IMAGE_RESCALED", message }];
  }
  if (plain.sameSize) return [];
  return [{ code: "IMAGE_SIZES_DIFFER", message: `${sizes} They were aligned, unscaled.` }];
}
