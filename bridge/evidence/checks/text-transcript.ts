import { heightOf } from "../../image/pixels/box.ts";
import type { PixelBox } from "../../image/pixels/raster.ts";
import { onOneRow } from "../../image/text/order.ts";
import type { Reading, ReadLine } from "../../image/text/reading.ts";
import { placeTexts } from "./text-places.ts";
import { boxOf, wordingOf, type Match } from "./text-search.ts";
import type { TextCheck } from "./text.ts";

export interface TranscriptCheck {
  /** Every line is read, in this order and with this indentation, and nothing is left over. */
  borneOut: boolean;
  lines: TextCheck[];
  /** Lines that were read with confidence and that the transcript lacks. */
  missing: ReadLine[];
  /** All the writing in the image is accounted for, so a line that was not found has no place. */
  isAllPlaced: boolean;
}

export function checkTranscript(lines: string[], reading: Reading): TranscriptCheck {
  const { matches, checks, leftOver, missing } = placeTexts(lines, reading);
  const written = lines.flatMap((text, at) =>
    text.trim() ? [{ at, text, match: matches[at] }] : [],
  );
  const placed = written.flatMap(({ match, ...line }) => (match ? [{ ...line, match }] : []));
  for (const [index, line] of placed.entries()) {
    // Two rows may be one wrapped sentence, or two commands.
    if (!onOneRow(line.match[0]!.line.box, line.match.at(-1)!.line.box))
      checks[line.at] = { status: "inconclusive" };
    const last = placed[index - 1];
    const isOnce = ({ text }: Placed) => lines.indexOf(text) === lines.lastIndexOf(text);
    if (
      !last ||
      !isJustAbove(boxOf(line.match), boxOf(last.match)) ||
      !isOnce(line) ||
      !isOnce(last)
    )
      continue;
    checks[last.at] = {
      status: "contradicted",
      read: wordingOf(line.match),
      box: boxOf(line.match),
    };
    checks[line.at] = {
      status: "contradicted",
      read: wordingOf(last.match),
      box: boxOf(last.match),
    };
  }
  const isAllPlaced = placed.length > 0 && leftOver.length + reading.unread.length === 0;
  const borneOut =
    isAllPlaced &&
    written.every(({ at }) => checks[at]!.status === "supported") &&
    isInOrder(placed.map(({ match }) => match)) &&
    placed.every((line, at) => at === 0 || isIndentedAlike(placed[at - 1]!, line));
  return { borneOut, lines: checks, missing, isAllPlaced };
}

const isJustAbove = (a: PixelBox, b: PixelBox) =>
  a[3] <= b[1] && Math.abs(a[0] - b[0]) < heightOf(a) && b[1] - a[3] < 6 * heightOf(a);

/** By rows or by columns, as long as nothing comes after what is below it or to its right. */
function isInOrder(matches: Match[]): boolean {
  const boxes = matches.map(boxOf);
  const precedes = (a: PixelBox, b: PixelBox) =>
    onOneRow(a, b) ? a[0] < b[0] : a[1] < b[1] && a[0] < b[2] && b[0] < a[2];
  // Lines that follow each other down one column need not overlap: a closing brace, say.
  const stepsUp = (box: PixelBox, last?: PixelBox) => last && box[3] <= last[1] && box[0] < last[2];
  return boxes.every(
    (box, at) =>
      !stepsUp(box, boxes[at - 1]) &&
      boxes.every((other, before) => before >= at || !precedes(box, other)),
  );
}

interface Placed {
  text: string;
  match: Match;
}

/** Indentation is part of what code and nested lists say. Centred text has none. */
function isIndentedAlike(above: Placed, below: Placed): boolean {
  const [upper, lower] = [above, below].map(({ text, match }) => ({
    indent: text.search(/\S/),
    box: boxOf(match),
    pitch: match[0]!.line.pitch,
  }));
  const size = Math.max(heightOf(upper!.box), heightOf(lower!.box));
  const shift = lower!.box[0] - upper!.box[0];
  const said = Math.sign(lower!.indent - upper!.indent);
  const isCentred = Math.abs(shift + lower!.box[2] - upper!.box[2]) < size / 2;
  const isBlock =
    lower!.box[1] - upper!.box[3] < 3 * size &&
    !onOneRow(upper!.box, lower!.box) &&
    lower!.box[1] > upper!.box[1];
  const pitch = upper!.pitch ?? lower!.pitch;
  if (said === 0 && (!isBlock || (!pitch && (isCentred || Math.abs(shift) > 4 * size))))
    return true;
  const inSpaces = !/\t/.test(above.text + below.text);
  if (pitch && inSpaces) return Math.abs(shift / pitch - (lower!.indent - upper!.indent)) < 0.6;
  return said === (Math.abs(shift) < 0.8 * (pitch ?? size) ? 0 : Math.sign(shift));
}
