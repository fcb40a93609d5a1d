import type { Warning } from "../../../shared/warning.ts";
import { saysMoved, type Measured } from "../../evidence/checks/changes.ts";
import { isSeen, transposed } from "../../evidence/claim.ts";
import { statementOf } from "../../evidence/parse/statement.ts";
import type { Language } from "../../evidence/prompts/language.ts";
import { describeChange, type Change } from "../../image/diff/change.ts";
import { findChanges, type Comparison } from "../../image/diff/changes.ts";
import { areaOf, grow, overlapOf } from "../../image/pixels/box.ts";
import type { PixelBox } from "../../image/pixels/raster.ts";
import type { Image } from "../../rounds/attachments.ts";
import type { Finding } from "../../rounds/findings.ts";
import { asShown, type Scene } from "../../rounds/placement.ts";

/** How one image differs from the first, which is the reference. */
export interface Difference extends Comparison {
  image: Image;
  reference: Image;
}

const mostRegions = 20;
/** Past this share of changed pixels, with no move to account for it, they are different pictures. */
const unrelatedRatio = 0.6;

export async function measureDifferences(
  [reference, ...others]: Image[],
  { region, explain, signal }: { region?: PixelBox; explain?: boolean; signal: AbortSignal },
): Promise<Difference[]> {
  const differences: Difference[] = [];
  for (const image of others) {
    const ignore = region && outside(region, image);
    differences.push({
      ...(await findChanges(reference!, image, { ignore, explain, signal })),
      image,
      reference: reference!,
    });
  }
  return differences;
}

function outside([left, top, right, bottom]: PixelBox, { width, height }: Image): PixelBox[] {
  const sides: PixelBox[] = [
    [0, 0, width, top],
    [0, bottom, width, height],
    [0, 0, left, height],
    [right, 0, width, height],
  ];
  return sides.filter((box) => areaOf(box) > 0);
}

const isMove = ({ kind }: Change) => kind === "moved";

/** The changes that are worth naming. */
function regionsOf({ changes, changedRatio }: Difference): Change[] {
  if (changedRatio > unrelatedRatio && !changes.some(isMove) && changes.length > mostRegions)
    return [];
  const moves = changes.filter(isMove).slice(0, 3);
  return [...changes.filter((one) => !isMove(one)).slice(0, mostRegions - moves.length), ...moves];
}

/** What the checks hold a claim about an image against. */
export function comparisonsOf(differences: Difference[]) {
  return (mediaId?: string): { other: string; measured: Measured } | undefined => {
    const [only, another] = differences;
    const own = differences.find(({ image }) => image.id === mediaId);
    // A claim about the reference, or about no image, may mean any of several pairs.
    const difference = own ?? (another ? undefined : only);
    if (!difference) return undefined;
    const { image, reference, identical, changes, changeCount, noiseCount, enteredView } =
      difference;
    const isBefore = mediaId === reference.id;
    const measured = {
      identical,
      isComplete: changes.length === changeCount && noiseCount === 0 && !enteredView,
      changes: changes.map((change) => ({
        box: isBefore ? change.boxBefore : change.box,
        other: isBefore ? change.box : change.boxBefore,
        kind: change.kind,
      })),
    };
    return { other: isBefore ? image.id : reference.id, measured };
  };
}

const phrases = {
  en: {
    same: (id: string, other: string) => `${id} and ${other} are identical in every pixel.`,
    changed: (id: string, other: string, boxes: string) =>
      `${id} differs from ${other} at ${boxes}. Say what changed in each place, and end that claim with its box.`,
    moved: (id: string, _: string, boxes: string) =>
      `In ${id}, what is at ${boxes} has moved as a whole.`,
  },
  zh: {
    same: (id: string, other: string) => `${id} 与 ${other} 的每个像素都相同。`,
    changed: (id: string, other: string, boxes: string) =>
      `${id} 与 ${other} 在 ${boxes} 处不同。说明每一处的变化，并在该陈述末尾写出它的框。`,
    moved: (id: string, _: string, boxes: string) => `${id} 中 ${boxes} 处的内容整体移动了。`,
  },
};

/** What the prompt tells the model of the measurements, in the coordinates of what it sees. */
export function differenceNotes(
  differences: Difference[],
  scene: Scene,
  language: Language,
  yFirst: boolean,
) {
  const say = phrases[language];
  return differences.flatMap((difference) => {
    const { image, reference, identical } = difference;
    if (!scene.media.some(({ media_id }) => media_id === image.id)) return [];
    if (identical) return [say.same(image.id, reference.id)];
    const note = (
      phrase: typeof say.changed,
      on: Image,
      other: Image,
      isOfKind: (change: Change) => boolean,
    ) => {
      const boxes = regionsOf(difference)
        .filter(isOfKind)
        .map((change) => describeChange(change).box_px);
      const shown = boxes.length > 0 && asShown(on.id, { boxes, points: [] }, scene);
      return shown
        ? [phrase(on.id, other.id, JSON.stringify((yFirst ? transposed(shown) : shown).boxes))]
        : [];
    };
    return [
      ...note(say.changed, image, reference, ({ kind }) => kind !== "removed" && kind !== "moved"),
      ...note(say.changed, reference, image, ({ kind }) => kind === "removed"),
      ...note(say.moved, image, reference, isMove),
    ];
  });
}

export function reportDifferences(differences: Difference[], findings: Finding[]) {
  const warnings: Warning[] = [];
  const reports = differences.map((difference) => {
    const { image, reference, identical, changedRatio, changeCount } = difference;
    const media_ids = [image.id, reference.id];
    const regions = regionsOf(difference).map((change) => ({
      ...describeChange(change),
      box_px_before: change.boxBefore,
      box_px_after: change.box,
      explained: findings.some((finding) => explains(finding, change, difference)),
    }));
    // What an edit pushed aside needs no claim of its own.
    const edits = regions.filter(({ kind }) => kind !== "moved");
    const open = (edits.length > 0 ? edits : regions).filter(({ explained }) => !explained);
    warnings.push(...difference.warnings.map((warning) => ({ ...warning, media_ids })));
    if (identical) {
      const message = `${image.id} and ${reference.id} are identical in every pixel, so any difference that is claimed between them is false.`;
      warnings.push({ code: "IMAGES_IDENTICAL", message, media_ids });
    }
    if (open.length > 0) {
      const places = JSON.stringify(open.slice(0, 5).map(({ box_px }) => box_px));
      const message = `No claim explains ${open.length} of the changes in ${image.id}, at box_px ${places}. Ask about them with options.region.`;
      warnings.push({ code: "UNEXPLAINED_CHANGE", message, media_ids });
    }
    const changed_ratio = Number(changedRatio.toPrecision(3));
    return {
      media_id: image.id,
      against: reference.id,
      changed_ratio,
      region_count: changeCount,
      regions,
    };
  });
  return { differences: reports, warnings };
}

/** That something moved explains no change inside it, and a box around half the page none at all. */
function explains(
  { claim, state, status, doubt }: Finding,
  change: Change,
  { image, reference }: Difference,
): boolean {
  if (status === "rejected" || doubt === "contradicted" || !isSeen({ ...claim, state }))
    return false;
  const statement = statementOf(claim);
  const { plain, link, change: says } = statement;
  const isOnlyMove =
    saysMoved(statement) && !/became|变为/.test(link?.verb ?? "") && !/更/.test(plain);
  if (says === "unchanged" || (isMove(change) ? !saysMoved(statement) : isOnlyMove)) return false;
  const region =
    claim.mediaId === image.id ? change.box : claim.mediaId === reference.id && change.boxBefore;
  const spots = claim.at.points.map((point): PixelBox => [...point, ...point]);
  return [...claim.at.boxes, ...spots].some((box) => {
    // The model's coordinates are no finer than one unit.
    const claimed = grow(box, image.width / 999, image.height / 999);
    if (!region || overlapOf(claimed, region) < Math.min(areaOf(claimed), areaOf(region)) / 2)
      return false;
    const size = Math.max(areaOf(change.box), areaOf(change.boxBefore));
    return areaOf(claimed) <= Math.max(25 * size, 200 * 200);
  });
}
