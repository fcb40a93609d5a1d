import type { Warning } from "../../../shared/warning.ts";
import type { Claim } from "../../evidence/claim.ts";
import type { Box } from "../../evidence/claim.ts";
import { toNormalized, toPixels } from "../../evidence/coordinates.ts";
import type { Language } from "../../evidence/prompts/language.ts";
import type { Result } from "../../jobs/job.ts";
import { decodeAlike } from "../../image/io/decode.ts";
import { areaOf, overlapOf } from "../../image/pixels/box.ts";
import { diff } from "../../image/pixels/diff.ts";
import type { PixelBox } from "../../image/pixels/raster.ts";
import type { Image } from "../../rounds/attachments.ts";
import type { Finding } from "../../rounds/findings.ts";
import { asShown, type Scene } from "../../rounds/placement.ts";

/** How one image differs from the first, which is the reference. */
interface Difference {
  image: Image;
  reference: Image;
  /** Absent when the widths differ, since the pixels then do not line up. */
  measured?: { identical: boolean; ratio: number; regions: PixelBox[]; regionCount: number };
}

const mostRegions = 20;
/** Past this share of changed pixels the two are different pictures, and regions say nothing. */
const unrelatedRatio = 0.6;
const lossless = new Set(["png", "bmp", "svg", "tiff"]);

export async function measureDifferences([reference, ...others]: Image[]): Promise<Difference[]> {
  if (!reference) return [];
  const differences: Difference[] = [];
  for (const image of others) {
    if (image.width !== reference.width) {
      differences.push({ image, reference });
      continue;
    }
    // Without compression noise to allow for, a slight change of shade is a real one.
    const exact = lossless.has(image.format) && lossless.has(reference.format);
    const [before, after] = await decodeAlike([reference, image]);
    const found = diff(before!, after!, exact ? { tolerance: 6 } : {});
    const { changedRatio: ratio, maxDiff, regionCount } = found;
    const regions = found.regions.slice(0, ratio > unrelatedRatio ? 0 : mostRegions);
    const measured = { identical: maxDiff === 0, ratio, regionCount };
    differences.push({
      image,
      reference,
      measured: { ...measured, regions: regions.map(({ box }) => box) },
    });
  }
  return differences;
}

const phrases = {
  en: {
    same: (id: string, other: string) => `${id} and ${other} are identical in every pixel.`,
    changed: (id: string, other: string, boxes: string) =>
      `${id} differs from ${other} at ${boxes}. Say what changed in each place, and end that claim with its box.`,
  },
  zh: {
    same: (id: string, other: string) => `${id} 与 ${other} 的每个像素都相同。`,
    changed: (id: string, other: string, boxes: string) =>
      `${id} 与 ${other} 在 ${boxes} 处不同。说明每一处的变化，并在该陈述末尾写出它的框。`,
  },
};

/** What the prompt tells the model of the measurements, in the coordinates of what it sees. */
export function differenceNotes(differences: Difference[], scene: Scene, language: Language) {
  return differences.flatMap(({ image, reference, measured }) => {
    if (!measured || !scene.media.some(({ media_id }) => media_id === image.id)) return [];
    if (measured.identical) return [phrases[language].same(image.id, reference.id)];
    if (measured.regions.length === 0) return [];
    // Every region lies within the taller of the two.
    const [on, other] = image.height >= reference.height ? [image, reference] : [reference, image];
    const boxes = measured.regions.map((box) => toNormalized(box, on));
    const claim: Claim = { statement: "", state: "unknown", mediaId: on.id, boxes, points: [] };
    const shown = JSON.stringify(asShown(claim, scene).boxes);
    return [phrases[language].changed(on.id, other.id, shown)];
  });
}

export function reportDifferences(
  differences: Difference[],
  findings: Finding[],
): { differences: Result[]; warnings: Warning[] } {
  const warnings: Warning[] = [];
  const reports = differences.map((difference) => {
    const { image, reference, measured } = difference;
    const pair = { media_id: image.id, against: reference.id };
    if (!measured) return { ...pair, not_measured: "The widths differ, so no pixels line up." };
    const places = claimedPlaces(difference, findings);
    const regions = measured.regions.map((box) => ({
      box_px: box,
      explained: places.some((claimed) => accountsFor(claimed, box)),
    }));
    const unexplained = regions.filter(({ explained }) => !explained).map(({ box_px }) => box_px);
    if (measured.identical) {
      const message = `${image.id} and ${reference.id} are identical in every pixel, so any difference that is claimed between them is false.`;
      warnings.push({ code: "IMAGES_IDENTICAL", message });
    }
    if (unexplained.length > 0) {
      const message = `${image.id} differs from ${reference.id} at box_px ${JSON.stringify(unexplained)}, and no claim is placed there. Ask about these places, or crop them with measure.`;
      warnings.push({ code: "UNEXPLAINED_CHANGE", message });
    }
    const changed_ratio = Number(measured.ratio.toPrecision(3));
    return { ...pair, changed_ratio, region_count: measured.regionCount, regions };
  });
  return { differences: reports, warnings };
}

function claimedPlaces({ image, reference }: Difference, findings: Finding[]): PixelBox[] {
  return findings
    .filter(({ status, claim }) => status !== "rejected" && claim.state !== "unknown")
    .flatMap(({ claim: { mediaId = image.id, boxes, points } }) => {
      const on = [image, reference].find(({ id }) => id === mediaId);
      if (!on) return [];
      const spots = points.map((point): Box => [...point, ...point]);
      // The model's coordinates are no finer than one unit.
      return [...boxes, ...spots].map(([x1, y1, x2, y2]) =>
        toPixels([x1 - 1, y1 - 1, x2 + 1, y2 + 1], on),
      );
    });
}

/** A box around half the page explains nothing in particular, although it holds the change. */
function accountsFor(claimed: PixelBox, region: PixelBox): boolean {
  const [claimedArea, regionArea] = [areaOf(claimed), areaOf(region)];
  const meets = overlapOf(claimed, region) >= Math.min(claimedArea, regionArea) / 2;
  return meets && claimedArea <= Math.max(25 * regionArea, 200 * 200);
}
