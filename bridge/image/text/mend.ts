// Slips of the English network that the ink itself shows.
import { columnPeaks, lengthOf, perRow, spansOver, sumOf, type Ink, type Span } from "./ink.ts";
import { inked, metricsOf, type Metrics } from "./metrics.ts";
import type { Glyph } from "./reading.ts";
import { textOf } from "./vote.ts";

export function mend(glyphs: Glyph[], ink: Ink, line: Metrics): Glyph[] {
  const size = line.baseline - line.top;
  const peaks = columnPeaks(ink);
  const pieces = spansOver(peaks, inked);
  // Bold letters touch, but faintly.
  const cores = spansOver(peaks, 0.6);
  const single = withSigns(withoutEchoes(glyphs, size), ink, line, pieces);
  return single.map((glyph, at) => {
    // At the sizes of a screen, curled quotation marks cannot be told from straight ones.
    const character = glyph.character.replace(/[‘’]/, "'").replace(/[“”]/, '"');
    const isBlank = (other?: Glyph) => !other || other.character === " ";
    const endingHere = (spans: Span[]) =>
      isBlank(single[at + 1])
        ? spans.findLast(([from]) => ink.box[0] + from < glyph.right - 1)
        : undefined;
    const isOneHere = (piece?: Span) =>
      piece && lengthOf(piece) < 0.7 * size && isOne(ink, piece, size);
    if (character === "l" && (isOneHere(endingHere(pieces)) || isOneHere(endingHere(cores))))
      return { ...glyph, character: "1" };
    const piece = isBlank(single[at - 1]) && endingHere(pieces);
    const dot = piece && dotAt(ink, piece, line);
    return dot ? { ...glyph, character: dot, confidence: 0.9 } : { ...glyph, character };
  });
}

/** A network that wavers between two readings of a letter can give both: "P0O" for "PO". */
function withoutEchoes(glyphs: Glyph[], size: number): Glyph[] {
  const kept: Glyph[] = [];
  for (const glyph of glyphs) {
    const last = kept.at(-1);
    const pair = (last?.character ?? "") + glyph.character;
    const isAlike = /^(?:([cpsuvwxz])\1|[o0@©]{2})$/i.test(pair) && pair[0] !== pair[1];
    if (
      last &&
      isAlike &&
      Math.max(last.right, glyph.right) - Math.min(last.left, glyph.left) < 1.2 * size
    ) {
      const confidence = Math.min(0.8, last.confidence, glyph.confidence);
      kept[kept.length - 1] = {
        ...(glyph.confidence > last.confidence ? glyph : last),
        confidence,
      };
    } else kept.push(glyph);
  }
  return kept;
}

/** It can pass over the minus before a number, or the point in it, and still be sure. */
function withSigns(glyphs: Glyph[], ink: Ink, line: Metrics, pieces: Span[]): Glyph[] {
  const size = line.baseline - line.top;
  const mended = [...glyphs];
  for (const [at, piece] of pieces.entries()) {
    const { top, bottom } = metricsOf(ink, piece);
    const isThin = bottom - top <= Math.max(2, 0.25 * size);
    const isMinus =
      at === 0 &&
      isThin &&
      lengthOf(piece) >= 0.25 * size &&
      top > line.top + 0.3 * size &&
      bottom < line.baseline;
    const isPoint =
      at > 0 && isThin && lengthOf(piece) <= 0.3 * size && Math.abs(bottom - line.baseline) <= 1;
    const text = textOf(mended);
    const isLost = isMinus
      ? /^[$¥]?\d/.test(text)
      : isPoint && /^[-+$¥]?\d+%?$/.test(text) && /\d/.test(text[at] ?? "");
    if (!isLost) continue;
    const [left, right] = [ink.box[0] + piece[0], ink.box[0] + piece[1]];
    mended.splice(at, 0, { character: isMinus ? "-" : ".", left, right, confidence: 0.7 });
  }
  return mended;
}

/** The network has neither a bullet nor a middle dot among its characters. */
function dotAt(ink: Ink, piece: Span, line: Metrics): string | undefined {
  const { top, bottom } = metricsOf(ink, piece);
  const [size, width, height] = [line.baseline - line.top, lengthOf(piece), bottom - top];
  const isMiddle = top > line.top + 0.2 * size && bottom < line.baseline - 0.1 * size;
  const isRound =
    Math.abs(width - height) <= Math.max(1, 0.2 * height) && (height > 1 || width === 1);
  const fill = perRow(ink, sumOf, piece).reduce((a, b) => a + b) / (width * height);
  if (!isMiddle || !isRound || height > 0.6 * size || fill < (height > 3 ? 0.6 : 0.4))
    return undefined;
  return height > 0.3 * size ? "•" : "·";
}

/** The dictionary prefers "Sheetl" to "Sheet1". The flag of a one droops; the serif of an l is level. */
function isOne(ink: Ink, piece: Span, size: number): boolean {
  const { top, bottom } = metricsOf(ink, piece);
  const middle = ink.cover
    .subarray((top + Math.round(0.6 * (bottom - top))) * ink.width)
    .subarray(...piece);
  const stem = piece[0] + middle.findIndex((cover) => cover > 0.15);
  if (stem - piece[0] < 0.15 * size) return false;
  const flag = perRow(ink, sumOf, [piece[0], stem]).slice(top, (top + bottom) >> 1);
  const mass = flag.reduce((a, b) => a + b, 0);
  const depth = flag.reduce((sum, cover, y) => sum + cover * (y + 0.5), 0) / mass;
  return mass > 0.012 * size ** 2 && depth > 0.15 * (bottom - top);
}
