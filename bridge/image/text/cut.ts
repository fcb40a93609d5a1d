import { endSquares, looksLikeIcon, squareAt } from "./icons.ts";
import { columnPeaks, lengthOf, peakOf, sliceInk, spansOver, type Ink, type Span } from "./ink.ts";
import { cellsOf, denseShare, metricsOf, type Metrics } from "./metrics.ts";

/** The stretches of ink between gaps as wide as a space, and the size of the letters in them. */
export function wordsOf(ink: Ink): { words: Span[]; line: Metrics } {
  const peaks = columnPeaks(ink);
  const split = ({ top, baseline }: Metrics) =>
    spansOver(peaks, 0.18, Math.max(3, 0.28 * (baseline - top)));
  const rough = split(metricsOf(ink));
  // What could be an icon must not set the size.
  const letters = { ...ink, cover: ink.cover.slice() };
  const squares = rough.filter((word) => squareAt(ink, word));
  const isMostly = squares.length > 2 && squares.length > 0.6 * rough.length;
  for (const [from, to] of squares.length < rough.length && !isMostly ? squares : []) {
    for (let y = 0; y < ink.height; y++)
      letters.cover.fill(0, y * ink.width + from, y * ink.width + to);
  }
  const line = metricsOf(letters);
  return { words: split(line), line };
}

/** Cuts a row into labels: at icons, at upright rules, and where a gap is wider than any space. */
export function cutRow(ink: Ink): Span[] {
  const { words, line } = wordsOf(ink);
  const peaks = columnPeaks(ink);
  const size = line.baseline - line.top;
  const isForeign = (word: Span) => {
    const { top, bottom } = metricsOf(ink, word);
    const square = squareAt(ink, word);
    // The faint end of a pill around its label.
    const isFaint = lengthOf(word) < 0.7 * size && peakOf(peaks.subarray(...word)) < 0.35;
    const isRule =
      lengthOf(word) < 0.4 * size && top === 0 && bottom === ink.height && ink.height > size + 2;
    return words.length > 1 && (isFaint || isRule || (square && looksLikeIcon(square, line)));
  };
  const isChinese = denseShare(ink, line) > 0.3;
  // A Chinese comma or full stop leaves most of its square empty.
  const reachAfter = ([from, to]: Span) => {
    const [start = 0] = spansOver(peaks.subarray(from, to), 0.18).at(-1) ?? [];
    const isComma = metricsOf(ink, [from + start, to]).top > line.top + 0.55 * size;
    return (isComma ? 1.5 : isChinese ? 0.95 : 1.05) * size;
  };
  const foreign = words.map(isForeign);
  const own = words.filter((_, at) => !foreign[at]);
  if (own.length === 0) return [];
  // A square that stands further off than a space is read apart, whatever it is.
  const apart = endSquares(ink, own, line).filter(
    ({ gap, square }) => gap > 0.68 * Math.max(size, line.baseline - square.top),
  );
  const isSpace = (before: Span, after: Span) =>
    after[0] - before[1] <= reachAfter(before) &&
    !apart.some(({ rest }) => rest[0] === after[0] || rest[1] === before[1]);
  let isMonospaced: boolean | undefined;
  const text = sliceInk(ink, [own[0]![0] - 1, own.at(-1)![1] + 1]);
  const spans: Span[] = [];
  for (const [at, word] of words.entries()) {
    if (foreign[at]) continue;
    const last = foreign[at - 1] ? undefined : words[at - 1];
    if (last && (isSpace(last, word) || (isMonospaced ??= !isChinese && !!cellsOf(text, line))))
      spans.at(-1)![1] = word[1];
    else spans.push([...word]);
  }
  return spans;
}
