/** The most pages of one call. */
export const mostPages = 50;
export const highestPage = 10_000;

/** As a caller names them. */
export type Pages = string | number | number[];

/** An open range, such as `7-`, has no last page. */
export interface PageRange {
  first: number;
  last?: number;
}

export function parsePages(pages: Pages): PageRange[] | undefined {
  const parts = String(pages)
    .normalize("NFKC")
    .replaceAll(/\s*[-–—~]\s*/g, "-")
    .replace(/^\s*\[(.*)\]\s*$/, "$1")
    .trim()
    .split(/\s*[,、;\s]\s*/);
  const ranges = parts.map((part) => {
    const [, first, dash, last] = /^(\d+)(?:(-)(\d*))?$/.exec(part) ?? [];
    return { first: Number(first), last: dash && !last ? undefined : Number(last ?? first) };
  });
  const isValid = ranges.every(
    ({ first, last = first }) => first >= 1 && first <= last && last <= highestPage,
  );
  return isValid ? ranges : undefined;
}

/** Each page once, in the order given, as far as a document of `count` pages has them. */
export function pagesIn(ranges: PageRange[], count: number): number[] {
  const pages = new Set<number>();
  for (const { first, last = highestPage } of ranges) {
    for (let page = first; page <= Math.min(last, count); page++) pages.add(page);
  }
  return [...pages];
}
