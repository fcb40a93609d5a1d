import type { FlatRaster } from "../io/transparency.ts";
import { toHex } from "../pixels/color.ts";
import type { Edit } from "./edits.ts";

/** Turns `changed` into `color` where it can. */
export function explainEdits(
  _before: FlatRaster,
  _after: FlatRaster,
  edits: Edit[],
  _signal?: AbortSignal,
): Promise<Edit[]> {
  return Promise.resolve(
    edits.map((edit) => {
      if (!edit.recoloring) return edit;
      const { from, to } = edit.recoloring;
      return { ...edit, kind: "color", before: toHex(from), after: toHex(to) };
    }),
  );
}
