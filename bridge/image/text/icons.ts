// An icon beside a label is read as a letter or two, and spoils the scale of the rest.
import { columnPeaks, lengthOf, perRow, sumOf, type Ink, type Span } from "./ink.ts";
import { metricsOf, type Metrics } from "./metrics.ts";
import type { Glyph } from "./reading.ts";
import { isChinese } from "./spacing.ts";
import { textOf, worstOf } from "./vote.ts";

/** A word about as wide as it is tall, which could be an icon. */
export interface Square extends Metrics {
  span: Span;
  /** The share of its box that is inked, if it is all one piece. */
  fill: number;
}

export function squareAt(ink: Ink, span: Span): Square | undefined {
  const own = metricsOf(ink, span);
  const [width, height] = [lengthOf(span), own.bottom - own.top];
  if (width < 0.62 * height || width > 1.55 * height || height < 5) return undefined;
  const isOnePiece = columnPeaks(ink)
    .subarray(span[0] + 1, span[1] - 1)
    .every((peak) => peak > 0.6);
  const fill = isOnePiece ? perRow(ink, sumOf, span).reduce((a, b) => a + b) / (width * height) : 0;
  return { ...own, span, fill };
}

/** What stands before the widest gap near each end of a line, if that is square. */
export function endSquares(ink: Ink, words: Span[], { top, baseline }: Metrics) {
  const size = baseline - top;
  const [from, to] = [words[0]?.[0] ?? 0, words.at(-1)?.[1] ?? 0];
  const gaps = words
    .slice(1)
    .map((word, at): Span => [words[at]![1], word[0]])
    .sort((a, b) => lengthOf(b) - lengthOf(a));
  const first = gaps.find((gap) => gap[0] - from < 2.8 * size && squareAt(ink, [from, gap[0]]));
  const last = gaps.find((gap) => to - gap[1] < 2.8 * size && squareAt(ink, [gap[1], to]));
  const ends: { own: Span; gap: Span; rest: Span }[] = [];
  if (first) ends.push({ own: [from, first[0]], gap: first, rest: [first[1], to] });
  if (last) ends.push({ own: [last[1], to], gap: last, rest: [from, last[0]] });
  return ends
    .filter(
      ({ own, gap, rest }) => lengthOf(gap) >= 0.35 * size && lengthOf(rest) > 1.1 * lengthOf(own),
    )
    .map(({ own, gap, rest }) => ({ square: squareAt(ink, own)!, gap: lengthOf(gap), rest }));
}

const slackOf = ({ top, baseline }: Metrics) => Math.max(1, 0.09 * (baseline - top));

/** What no short word looks like: solid, or beyond the line's letters both above and below. */
export function looksLikeIcon({ top, bottom, fill, span }: Square, line: Metrics): boolean {
  const [size, slack] = [line.baseline - line.top, slackOf(line)];
  const sticksOut = top < line.top - slack && bottom > line.baseline + slack;
  const isWide = lengthOf(span) >= 0.8 * (bottom - top);
  return (
    (fill > 0.7 && bottom - top > 0.7 * size && isWide) ||
    (sticksOut && bottom - top > (isWide ? 1.5 : 1.9) * size + 1)
  );
}

export const isShortWord = (text: string) => /^(?:[aeiouy][a-z]|[a-z][aeiouy])$/i.test(text);

interface Read {
  glyphs: Glyph[];
  /** The nearest character of the line's other words, and the empty columns up to it. */
  neighbour: string;
  gap: number;
}

/** Whether what was read in a square is unlikely to be written there. */
export function readsLikeIcon(
  square: Square,
  line: Metrics,
  { glyphs, neighbour, gap }: Read,
): boolean {
  const text = textOf(glyphs);
  const [size, slack] = [line.baseline - line.top, slackOf(line)];
  const aspect = lengthOf(square.span) / (square.bottom - square.top);
  if (text === "") return true;
  // Chinese has no spaces, so only a number or an abbreviation stands apart from it.
  if (isChinese(neighbour) && gap > 0.3 * size) {
    return (
      !/^[\dA-Za-z]+$/.test(text) ||
      worstOf(glyphs) < 0.9 ||
      aspect < 0.55 * text.length ||
      (text.length === 1 && aspect > 0.8)
    );
  }
  if (isChinese(text))
    return (
      !isChinese(neighbour) &&
      (worstOf(glyphs) < (/\d/.test(neighbour) ? 0.7 : 0.95) || /^[口十三二田回]+$/.test(text))
    );
  if (square.bottom - square.top < 0.62 * size) return false;

  const hangs = /[gjpqyQJ@$,;()[\]{}/]/.test(text);
  const standsOnLine = hangs
    ? square.bottom >= line.baseline
    : Math.abs(square.bottom - line.baseline) <= slack;
  const isLevel = standsOnLine && square.bottom - square.top < (hangs ? 2 : 1.55) * size;
  if (!/[\p{L}\d&#%$¥€£]/u.test(text))
    return (
      (aspect > 0.8 && square.bottom - square.top > 0.85 * size && worstOf(glyphs) < 0.97) ||
      (/^[=@©®]$/.test(text) && square.bottom - square.top > 0.7 * size)
    );
  if (!isLevel || worstOf(glyphs) < (text.length > 1 ? 0.5 : 0.75)) return true;
  const height = Math.min(size, square.baseline - square.top);
  return (
    isSqueezed(text, lengthOf(square.span), height) ||
    (/^[b-zOQVX]$/.test(text) && aspect > 0.85 && gap > 0.5 * size)
  );
}

/** Whether `text` could not fit in so narrow a space. Widths are in heights of a capital. */
export function isSqueezed(text: string, width: number, height: number): boolean {
  const usual = (character: string) =>
    /[iljtfrIJ1\p{P}| ]/u.test(character) ? 0.3 : /[A-Zmw]/.test(character) ? 0.85 : 0.7;
  return (
    text.length > 1 &&
    width < 0.75 * height * text.split("").reduce((sum, character) => sum + usual(character), 0)
  );
}
