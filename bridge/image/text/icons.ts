// An icon beside a label is read as a letter or two, and spoils the scale of the rest.
import { lengthOf, perRow, sumOf, type Ink, type Span } from "./ink.ts";
import { metricsOf, type Metrics } from "./metrics.ts";
import type { Glyph } from "./reading.ts";
import { isChinese } from "./spacing.ts";
import { textOf, worstOf } from "./vote.ts";

/** A word about as wide as it is tall, which could be an icon. */
export interface Square extends Metrics {
  span: Span;
  /** The share of its box that is inked. */
  fill: number;
}

export function squareAt(ink: Ink, span: Span): Square | undefined {
  const own = metricsOf(ink, span);
  const [width, height] = [lengthOf(span), own.bottom - own.top];
  if (width < 0.62 * height || width > 1.55 * height || height < 5) return undefined;
  const fill = perRow(ink, sumOf, span).reduce((a, b) => a + b) / (width * height);
  return { ...own, span, fill };
}

const slackOf = ({ top, baseline }: Metrics) => Math.max(1, 0.09 * (baseline - top));

/** What no short word looks like: solid, or beyond the line's letters both above and below. */
export function looksLikeIcon({ top, bottom, fill, span }: Square, line: Metrics): boolean {
  const [size, slack] = [line.baseline - line.top, slackOf(line)];
  const sticksOut = top < line.top - slack && bottom > line.baseline + slack;
  const isWide = lengthOf(span) >= 0.8 * (bottom - top);
  return (
    (fill > 0.68 && bottom - top > 0.7 * size && isWide) ||
    (sticksOut && bottom - top > (isWide ? 1.5 : 1.9) * size + 1)
  );
}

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
    return !isChinese(neighbour) && (worstOf(glyphs) < 0.95 || /^[口十三二田回]+$/.test(text));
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
  const expected = glyphs.reduce((sum, { character }) => sum + usualWidth(character), 0);
  const isSqueezed =
    lengthOf(square.span) < 0.75 * expected * Math.min(size, square.baseline - square.top);
  return isSqueezed || (/^[b-zOQVX]$/.test(text) && aspect > 0.85 && gap > 0.5 * size);
}

/** In heights of a capital. */
function usualWidth(character: string): number {
  if (/[iljtfrI1\p{P}|]/u.test(character)) return 0.4;
  return /[A-Zmw]/.test(character) ? 0.9 : 0.75;
}
