import { distance } from "fastest-levenshtein";
import { grow, heightOf, overlapOf, widthOf } from "../../image/pixels/box.ts";
import type { PixelBox } from "../../image/pixels/raster.ts";
import type { Reading } from "../../image/text/reading.ts";
import { differenceOf, fullerThan, rivalsOf, shapeOf } from "./text-rivals.ts";
import {
  boxOf,
  isWholeLines,
  lettersIn,
  matchesOf,
  passagesOf,
  textOf,
  wordingOf,
  type Letter,
  type Match,
} from "./text-search.ts";

export type TextCheck =
  | { status: "supported"; boxes: PixelBox[] }
  | { status: "contradicted"; read: string; box: PixelBox }
  | { status: "inconclusive" };

interface CheckOptions {
  /** Where the claim says that the text is. */
  within?: PixelBox;
  /** False for a bare number, which may be a count or a sum and not written anywhere. */
  quoted?: boolean;
}

const inconclusive: TextCheck = { status: "inconclusive" };

/** Whether `text` is written in the picture. Failing to read it is never a contradiction. */
export function checkText(text: string, reading: Reading, options: CheckOptions = {}): TextCheck {
  const quote = lettersIn(text);
  const matches = matchesOf(quote, passagesOf(reading).all);
  const boxes = matches.map(boxOf).filter((box) => isNear(box, options.within));
  if (boxes.length > 0) return { status: "supported", boxes };
  // A model's box is often off, so the same text elsewhere speaks neither for it nor against it.
  if (matches.length > 0) return inconclusive;
  return contradictionOf(quote, reading, options);
}

/** Each place where `text` is read, in any case. Those where it stands alone come first. */
export function findText(text: string, reading: Reading): PixelBox[] {
  const matches = matchesOf(lettersIn(text), passagesOf(reading).all, true);
  return matches.sort((a, b) => +isWholeLines(b) - +isWholeLines(a)).map(boxOf);
}

function isNear(box: PixelBox, within: PixelBox | undefined): boolean {
  return !within || overlapOf(grow(box, heightOf(box)), within) > 0;
}

/** `isFree` leaves out what is already known to be another text. */
export function contradictionOf(
  quote: Letter[],
  reading: Reading,
  { within, quoted = true }: CheckOptions,
  isFree: (match: Match) => boolean = () => true,
): TextCheck {
  const wanted = textOf(quote);
  const digits = wanted.replace(/\D/g, "").length;
  // Short words and numbers are near to many others: "Mar" and "May", 12 and 13.
  const isDistinct = within
    ? digits > 0 || wanted.length >= 4
    : quoted
      ? wanted.replace(/\p{Script=Han}/gu, "..").length >= (digits ? 3 : 6)
      : digits >= 3;
  if (!isDistinct) return inconclusive;

  const rivals = rivalsOf(quote, passagesOf(reading).all).filter(
    ({ match }) => isFree(match) && isNear(boxOf(match), within),
  );
  const nearest = rivals
    .filter(({ edits }) => edits === rivals[0]!.edits)
    .map(({ match }) => match);
  const [match] = nearest;
  const fuller =
    nearest.find((other) => dropsFromNumber(quote, other)) ??
    (match && match.length <= quote.length
      ? undefined
      : fullerThan(quote, passagesOf(reading).rows));
  const hasTwin = rivals.some(
    (rival) =>
      rival.match.length <= quote.length && shapeOf(textOf(rival.match)) === shapeOf(wanted),
  );
  if (quoted && fuller && !hasTwin && isFree(fuller) && isNear(boxOf(fuller), within))
    return against(fuller);
  if (!match || rivals.some((rival) => shapeOf(textOf(rival.match)) === shapeOf(wanted)))
    return inconclusive;
  const alike = nearest.filter((other) => other.length === match.length);
  if (!alike.every((other) => isTelling(quote, other))) return inconclusive;
  // A value between the marks of an axis, or a rounded one, is near to what is written.
  if (
    !quoted &&
    (match.length !== quote.length ||
      new Set(alike.map(textOf)).size > 1 ||
      /00\D*$/.test(wanted.split(".")[0]!))
  ) {
    return inconclusive;
  }
  return against(match);

  function against(rival: Match): TextCheck {
    const box = boxOf(rival);
    return mayBeUnread(quote, box, reading, within)
      ? inconclusive
      : { status: "contradicted", read: wordingOf(rival), box };
  }
}

/** Whether a number is surely read with a minus, a point or a digit that the quotation lacks. */
function dropsFromNumber(quote: Letter[], match: Match): boolean {
  const { quoted, read, isSure } = differenceOf(quote, match);
  const numbersIn = (text: string) =>
    text.replace(/(?<=\d),(?=\d)/g, "").match(/(?:(?<!\w)-)?[$¥€£]?\d+(?:\.\d+)?/g) ?? [];
  const [said, written] = [numbersIn(textOf(quote)), numbersIn(textOf(match))];
  return (
    quoted === "" &&
    isSure &&
    /^[-.\d]$/.test(read) &&
    said.length === written.length &&
    said.join() !== written.join()
  );
}

/** Whether the two differ in digits or letters that local reading knows, and was sure of. */
function isTelling(quote: Letter[], match: Match): boolean {
  const { quoted, read, isSure } = differenceOf(quote, match);
  const [wanted, found] = [shapeOf(textOf(quote)), shapeOf(textOf(match))];
  // A quotation may stop short and a character may be lost. Two harmless slips are harmless together.
  const isPart =
    found.includes(wanted) ||
    wanted.includes(found) ||
    (distance(wanted, found) === wanted.length - found.length && /\p{Script=Han}/u.test(wanted));
  const isKnown =
    /^[ -~]*$/.test(quoted + read) ||
    (/^\p{Script=Han}{2}$/u.test(quoted + read) && quote.length >= 6);
  const swapsKind = /^(\d\D|\D\d)$/.test(quoted + read);
  return (
    isSure &&
    isKnown &&
    !isPart &&
    !swapsKind &&
    /^[\p{L}\d]/u.test(quoted || read) &&
    /^[\p{L}\d]/u.test(read || quoted)
  );
}

/** Whether the quotation could be a text like its rival that was not read, or read badly. */
function mayBeUnread(
  quote: Letter[],
  rival: PixelBox,
  { lines, unread }: Reading,
  within?: PixelBox,
): boolean {
  const doubtful = lines.filter(
    ({ glyphs }) =>
      glyphs.filter(({ confidence }) => confidence < 0.7).length > Math.max(1, glyphs.length / 5),
  );
  const isAlike = (a: number, b: number) => Math.max(a, b) <= 1.3 * Math.min(a, b);
  return [...unread, ...doubtful.map(({ box }) => box)].some(
    (box) =>
      isNear(box, within) &&
      isAlike(heightOf(box), heightOf(rival)) &&
      widthOf(box) >= 0.75 * widthOf(rival) &&
      (quote.length < 8 || widthOf(box) < 3 * widthOf(rival)),
  );
}
