// The options that every action which reads or writes pictures shares. No heavy code loads here.
import * as z from "zod";

export const mostPages = 50;
export const highestPage = 10_000;

export const overwrite = z
  .boolean()
  .optional()
  .describe("Let out replace a file that DS-VISION did not write.");

/** The first and last page of each range. An open one, such as `7-`, has no last. */
export function pageRanges(pages: Pages): { first: number; last?: number }[] | undefined {
  const text = String(pages)
    .normalize("NFKC")
    .replaceAll(/\s*[-–—~]\s*/g, "-");
  const parts = text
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

export type Pages = string | number | number[];

export const pages = z
  .union([z.string().max(500), z.int(), z.array(z.int()).max(mostPages)])
  .refine(pageRanges, 'expected pages counted from 1, such as 3, "1-4,9" or "7-"')
  .optional()
  .describe(
    `Pages of a PDF, such as 3 or "1-4,9". Each is one image. Default: all, up to ${mostPages}.`,
  );
