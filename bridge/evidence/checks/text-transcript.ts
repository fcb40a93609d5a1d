import { areaOf, heightOf, overlapOf } from "../../image/pixels/box.ts";
import type { PixelBox } from "../../image/pixels/raster.ts";
import { onOneRow } from "../../image/text/order.ts";
import type { Glyph, Reading, ReadLine } from "../../image/text/reading.ts";
import { shapeOf } from "./text-rivals.ts";
import {
  boxOf,
  isWholeLines,
  lettersIn,
  matchesOf,
  passagesOf,
  type Match,
} from "./text-search.ts";
import { contradictionOf, type TextCheck } from "./text.ts";

export interface TranscriptCheck {
  /** Every line is read, in this order and with this indentation, and nothing is left over. */
  borneOut: boolean;
  lines: TextCheck[];
  /** Lines that were read with confidence and that the transcript lacks. */
  missing: ReadLine[];
}

export function checkTranscript(lines: string[], reading: Reading): TranscriptCheck {
  const { matches, checks, leftOver, missing } = placeTexts(lines, reading);
  const placed = lines.flatMap((text, at) => (text.trim() ? [{ text, match: matches[at] }] : []));
  const isWhole =
    placed.length > 0 &&
    placed.every(({ match }) => match) &&
    leftOver.length + reading.unread.length === 0;
  return {
    borneOut:
      isWhole &&
      isInOrder(placed.map(({ match }) => match!)) &&
      placed.every((line, at) => at === 0 || isIndentedAlike(placed[at - 1]!, line)),
    lines: checks,
    missing,
  };
}

/** Gives each text a place of its own: a line that is written once is not read twice. */
export function placeTexts(texts: string[], reading: Reading) {
  const quotes = texts.map(lettersIn);
  const ranks = new Map(reading.lines.map((line, at) => [line, at]));
  const found = new Map<string, Match[]>();
  const taken = new Set<Glyph>();
  const isFree = (match: Match) => match.every(({ glyph }) => !taken.has(glyph));
  const matches: (Match | undefined)[] = [];
  for (const isFit of [isWholeLines, () => true]) {
    let last: Match | undefined;
    for (const [at, text] of texts.entries()) {
      if (!found.has(text)) {
        const all = matchesOf(quotes[at]!, passagesOf(reading).all);
        found.set(
          text,
          all.sort((a, b) => ranks.get(a[0]!.line)! - ranks.get(b[0]!.line)!),
        );
      }
      const free = matches[at]
        ? []
        : found.get(text)!.filter((match) => isFit(match) && isFree(match));
      const follows = (match: Match) =>
        !last || ranks.get(match[0]!.line)! >= ranks.get(last[0]!.line)!;
      matches[at] ??= free.find(follows) ?? free[0];
      for (const { glyph } of matches[at] ?? []) taken.add(glyph);
      last = matches[at] ?? last;
    }
  }
  const checks = matches.map((match, at): TextCheck => {
    if (match) return { status: "supported", boxes: [boxOf(match)] };
    return found.get(texts[at]!)!.length > 0
      ? { status: "inconclusive" }
      : contradictionOf(quotes[at]!, reading, {}, isFree);
  });
  const isLeft = (glyph: Glyph) => glyph.character !== " " && !taken.has(glyph);
  const leftOver = reading.lines.filter(({ glyphs }) => glyphs.some(isLeft));
  const unplaced = pairsIn(texts.filter((_, at) => !matches[at]).join(""));
  const rivals = checks.flatMap((check) => (check.status === "contradicted" ? [check.box] : []));
  const missing = leftOver.filter(({ glyphs, box }) => {
    const rest = glyphs.filter(isLeft);
    const pairs = [...pairsIn(rest.map(({ character }) => character).join(""))];
    const isSure = rest.filter(({ confidence }) => confidence >= 0.85).length >= 0.9 * rest.length;
    // An icon can pass for a letter or two, and the transcript may hold the line in other letters.
    const isLong = pairs.length >= 2;
    const isHeld = pairs.filter((pair) => unplaced.has(pair)).length >= 0.5 * pairs.length;
    return (
      isSure &&
      isLong &&
      !isHeld &&
      !rivals.some((rival) => overlapOf(rival, box) > 0.5 * areaOf(box))
    );
  });
  return { matches, checks, leftOver, missing };
}

/** Each two letters that follow each other. A Chinese character says as much alone. */
function pairsIn(text: string): Set<string> {
  const shape = shapeOf(text);
  const isHan = (at: number) => /\p{Script=Han}/u.test(shape[at]!);
  const pairs = Array.from(shape, (_, at) => shape.slice(at, at + (isHan(at) ? 1 : 2)));
  return new Set(pairs.filter((pair, at) => pair.length === 2 || isHan(at)));
}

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
  match?: Match;
}

/** Indentation is part of what code and nested lists say. Centred text has none. */
function isIndentedAlike(above: Placed, below: Placed): boolean {
  const [upper, lower] = [above, below].map(({ text, match }) => ({
    indent: text.search(/\S/),
    box: boxOf(match!),
    pitch: match![0]!.line.pitch,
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
  return said === (Math.abs(shift) < 0.8 * (pitch ?? size) ? 0 : Math.sign(shift));
}
