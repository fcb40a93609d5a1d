export interface Size {
  width: number;
  height: number;
}

// The model reads square cells, with a token for each and one for each row's end.
const cell = 42;
const mostTokens = 1022;
/** The page shrinks an upload to this before the model gets it. */
const longestSide = 4096;

/** The factor, at most 1, by which an image shrinks before the model sees it. */
export function seenScale({ width, height }: Size): number {
  const [columns, rows] = [width / cell, height / cell];
  // Solves rows·s × (columns·s + 1) = mostTokens for s.
  const root = Math.sqrt(rows ** 2 + 4 * rows * columns * mostTokens);
  const exact = (root - rows) / (2 * rows * columns);
  const inWholeCells = (cells: number) => Math.max(1, Math.floor(cells * exact)) / cells;
  const scale = exact >= 1 ? 1 : Math.min(inWholeCells(rows), inWholeCells(columns));
  return Math.min(scale, longestSide / Math.max(width, height));
}

export function scaled({ width, height }: Size, factor: number): Size {
  const scale = (length: number) => Math.max(1, Math.round(length * factor));
  return { width: scale(width), height: scale(height) };
}

/** The size worth sending. Resampling blurs text and takes time, so a small excess is left alone. */
export function usefulSize(size: Size): Size {
  const scale = seenScale(size);
  return scaled(size, scale < 0.7 ? scale : 1);
}
