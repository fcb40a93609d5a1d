import { contains, gapOf, grow, heightOf, widthOf } from "../pixels/box.ts";
import type { PixelBox } from "../pixels/raster.ts";
import { isShortWord } from "./icons.ts";
import { inReadingOrder, onOneRow } from "./order.ts";
import type { Reading, ReadLine } from "./reading.ts";

/** One reading from those of the rows, less what only the other rows show not to be text. */
export function gather(parts: Reading[]): Reading {
  const read = parts.flatMap(({ lines }) => lines);
  const isShort = ({ text, box }: ReadLine) =>
    text.length <= 2 && widthOf(box) < 1.6 * heightOf(box);
  const labels = read.filter((line) => !isShort(line));
  const hasChinese = labels.some(({ text }) => /\p{Script=Han}{2}/u.test(text));
  const isInLabel = (box: PixelBox) => labels.some((label) => contains(grow(label.box, 1), box));
  const isIcon = (line: ReadLine) =>
    (!hasChinese && /\p{Script=Han}/u.test(line.text)) ||
    isInLabel(line.box) ||
    labels.some((label) => isIconOf(label, line));
  return {
    lines: inReadingOrder(read.filter((line) => !isShort(line) || !isIcon(line))),
    unread: parts.flatMap(({ unread }) => unread).filter((box) => !isInLabel(box)),
  };
}

/** A letter or two just beside a label, and not set on its line. */
function isIconOf(label: ReadLine, { text, box }: ReadLine): boolean {
  const height = heightOf(label.box);
  if (gapOf(label.box, box) > 1.8 * Math.max(height, heightOf(box)) || !onOneRow(label.box, box))
    return false;
  const isLevel = Math.abs(box[1] - label.box[1]) <= 0.12 * height && box[3] <= label.box[3] + 0.5;
  // A figure is often larger than its caption.
  if (/^\d+$/.test(text)) return !isLevel && /^[018]+$/.test(text) && heightOf(box) < 2 * height;
  if (
    isShortWord(text) ||
    (/\d$/.test(label.text) && /\p{Script=Han}/u.test(text) && box[0] > label.box[0])
  )
    return false;
  return !isLevel || widthOf(box) > 0.85 * heightOf(box);
}
