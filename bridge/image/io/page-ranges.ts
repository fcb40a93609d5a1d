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

/** The start of a hash that a PDF shares with its pages, by which memory finds them all. */
export const sharedDigits = 48;

/** The file's hash with the page's number for an ending, so that no cache takes one for another. */
export function pageHash(fileSha256: string, page: number): string {
  return fileSha256.slice(0, sharedDigits) + String(page).padStart(64 - sharedDigits, "0");
}

export const isPageHash = (sha256: string): boolean =>
  sha256.startsWith("0".repeat(11), sharedDigits);
