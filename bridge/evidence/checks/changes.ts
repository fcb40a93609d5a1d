import type { Change } from "../../image/diff/change.ts";
import { areaOf, grow, iou, overlapOf } from "../../image/pixels/box.ts";
import type { PixelBox } from "../../image/pixels/raster.ts";
import type { Statement } from "../parse/statement.ts";
import { changes, samenesses } from "../parse/vocabulary.ts";
import type { PixelCheck } from "./check-claim.ts";

/** What was measured between two images, in the pixels of the one that a claim is about. */
export interface Measured {
  identical: boolean;
  /** Whether `changes` are all that differs. */
  isComplete: boolean;
  /** `other` is the same place in the other image. */
  changes: { box: PixelBox; other: PixelBox; kind: Change["kind"] }[];
}

type Verdict = Pick<PixelCheck, "verdict" | "reason">;

const list = (words: string) => new Set(words.split(/\s+/));
/** Words that name no part of a picture. */
const ofTheWhole =
  list(`image images picture pictures screenshot screenshots page pages screen screens
  version versions both two 2 these they them between from anything any everything all exactly
  completely visually noticeable apparent visual found look looks did 1 pixel pixels every true
  图 图片 截图 页面 两 张 两张 两者 二者 之间 完全 任何 明显 发现 发生 都 全部 这 吗 是否 ？ ?`);
const others = list("else other others otherwise rest 其他 其余 其它");
const property =
  /\b(?:text|colou?r|size|position|place|layout|font|content|label|shape)\b|文字|内容|颜色|大小|位置|布局|字体/i;

/** Whether a statement sets one image against another. */
export const compares = ({ change, plain }: Statement) =>
  change === "changed" ||
  /\bthan\b.{0,20}(?:media_|image|before|first)|比.{0,9}图|[上下左右偏]移|^[^是]*是[^是]*更/.test(
    plain,
  );

export const saysMoved = ({ plain }: Statement) =>
  /\b(?:mov|shift|push)(?:ed|es|s)\b|[上下左右偏位]移|移动了/i.test(plain);

/** It tells of no change, and names no text or value. So it may be any way to say that there is none. */
export const mayMeanSame = (statement: Statement) =>
  !compares(statement) &&
  statement.literals.length === 0 &&
  (statement.change === "unchanged" || !statement.value.some(({ kind }) => kind));

/** Whether it speaks of the pictures as wholes, as in "nothing has changed". */
export function isOfWhole({ subject, value }: Statement, also?: Set<string>): boolean {
  return [...subject, ...value].every(({ text, key, kind }) => {
    const word = text.toLowerCase();
    const sets = [ofTheWhole, changes, samenesses, also];
    return (
      kind !== "quote" &&
      (word.startsWith("media_") || sets.some((set) => set?.has(word) || set?.has(key)))
    );
  });
}

/** A box in the other image: shifted as the change under it is, if that is of a like size there. */
export function inOtherImage(box: PixelBox, { changes }: Measured): PixelBox {
  const [under] = changes.toSorted((a, b) => iou(b.box, box) - iou(a.box, box));
  if (!under || overlapOf(under.box, box) === 0) return box;
  if (iou(under.box, box) > 0.5) return under.other;
  const [dx, dy] = [under.other[0] - under.box[0], under.other[1] - under.box[1]];
  return [box[0] + dx, box[1] + dy, box[2] + dx, box[3] + dy];
}

/**
 * Checks a claim of a change, or of none, against what was measured. `boxes` are the claim's own,
 * and `claimed` those of all its look's claims.
 */
export function checkChange(
  statement: Statement,
  boxes: PixelBox[],
  measured: Measured,
  claimed: PixelBox[],
): Verdict | undefined {
  const { verdict, isLimited, change } = statement;
  if (verdict === "unknown" || (isLimited && change === "unchanged")) return undefined;
  const isChange = compares(statement);
  if (!isChange && change !== "unchanged") return undefined;
  const meets = (box: PixelBox, other: PixelBox) => overlapOf(grow(box, 4), other) > 0;

  if (isChange !== (verdict === "fail")) {
    if (measured.identical)
      return { verdict: "contradicted", reason: "The images are identical in every pixel." };
    if (boxes.length === 0) return undefined;
    if (boxes.every((box) => measured.changes.some((one) => meets(box, one.box)))) {
      return {
        verdict: "supported",
        reason: "The images differ there. How they differ was not checked.",
      };
    }
    const reason = "No change was measured at the box.";
    return { verdict: measured.isComplete ? "contradicted" : "inconclusive", reason };
  }

  const edits = measured.changes.filter(({ kind }) => kind !== "moved");
  const against =
    isOfWhole(statement) && boxes.length === 0
      ? measured.changes
      : isOfWhole(statement, others) && claimed.length > 0 && boxes.length === 0
        ? edits.filter((one) => !claimed.some((box) => meets(box, one.box)))
        : property.test(statement.plain)
          ? []
          : edits.filter((one) =>
              boxes.some((box) => overlapOf(box, one.box) > areaOf(one.box) / 2),
            );
  if (against[0])
    return {
      verdict: "contradicted",
      reason: `The images differ at ${JSON.stringify(against[0].box)}.`,
    };
  return boxes.length > 0
    ? { verdict: "inconclusive", reason: "Nothing measured speaks against it." }
    : undefined;
}
