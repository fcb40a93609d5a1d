import { hash } from "node:crypto";
import type { Warning } from "../../../shared/warning.ts";
import type { Edges } from "../../evidence/coordinates.ts";
import { writePicture } from "../../image/io/write.ts";
import type { Job } from "../../jobs/job.ts";
import { geometryOf, type Geometry } from "../page/geometry.ts";
import { screenshot, sizeOf } from "../page/screenshot.ts";
import { contentChange, viewChange } from "./changes.ts";
import { describeElements, type Element } from "./elements.ts";
import { lookAt, type Look } from "./look.ts";

export interface Snapshot {
  /** That of the run that took it, so that `map` finds its manifest in the record. */
  id: string;
  look: Look;
  /** The first of the look's items. */
  elements: Element[];
  png: Buffer;
  /** False if the page would not hold still for the picture. */
  isSteady: boolean;
}

export interface SnapshotOutput extends Geometry {
  snapshot_id: string;
  screenshot: string;
  /** By this, `forget` finds the snapshot's record and file. */
  sha256: string;
  text: string;
  elements: Element[];
}

const maxElements = 400;
const maxText = 2000;

/**
 * The picture and the elements must be of one moment, so the page is read on both sides of it.
 * `after` is the second reading.
 */
export async function takeSnapshot(
  id: string,
  look: Look,
  triesLeft = 1,
): Promise<Snapshot & { after: Look }> {
  const elements = await describeElements(look, maxElements);
  const { png } = await screenshot(look.page);
  const after = await lookAt(look.page);
  const isSteady = !viewChange(look, after) && !contentChange(look, after);
  if (!isSteady && !after.gate && triesLeft > 0) return takeSnapshot(id, after, triesLeft - 1);
  return { id, look, elements, png, isSteady, after };
}

export async function describeSnapshot(
  { id, look, elements, png, isSteady }: Snapshot,
  job: Job,
): Promise<SnapshotOutput & { warnings: Warning[] }> {
  const { scrollX: x, scrollY: y, devicePixelRatio: ratio } = look.view;
  const targets = elements.map(({ element_id }, index) => {
    const [left, top, right, bottom] = look.items[index]!.rect;
    const rect: Edges = [left + x, top + y, right + x, bottom + y];
    return { id: element_id, rect };
  });
  const { coordinate_chain, geometry_manifest } = geometryOf(
    id,
    { size: sizeOf(png), ratio, corner: { x, y } },
    targets,
  );

  const warnings: Warning[] = [];
  if (!isSteady) {
    const message = "The page keeps changing, so the picture and the elements may differ a little.";
    warnings.push({ code: "PAGE_CHANGING", message });
  }
  if (elements.length < look.items.length) {
    const message = `${maxElements} of ${look.items.length} elements are listed. Click others by box.`;
    warnings.push({ code: "ELEMENTS_OMITTED", message });
  }
  return {
    snapshot_id: id,
    screenshot: await writePicture(png, { stem: "screenshot", inputs: [] }, job),
    sha256: hash("sha256", png),
    coordinate_chain,
    text: look.text.length > maxText ? `${look.text.slice(0, maxText)}…` : look.text,
    elements,
    geometry_manifest,
    warnings,
  };
}
