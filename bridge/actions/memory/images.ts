import * as z from "zod";
import { isPageHash, sharedDigits } from "../../image/io/page-ranges.ts";

export const image = z.object({
  media_id: z.string().optional(),
  name: z.string().optional(),
  sha256: z.string(),
});
export type Image = z.infer<typeof image>;

export async function identify(input: string, cwd: string): Promise<Image> {
  const hash = /^(?:sha256:)?([\da-f]{64})$/.exec(input.trim().toLowerCase())?.[1];
  if (hash) return { sha256: hash };
  return (await import("../../image/io/source.ts")).identify(input, cwd);
}

/** How the hashes begin that this one stands for: a PDF's stands for all its pages. */
export function hashStart({ sha256 }: Image): string {
  return isPageHash(sha256) ? sha256 : sha256.slice(0, sharedDigits);
}

export function isAmong(wanted: Image, images: Image[]): boolean {
  const start = hashStart(wanted);
  return images.some(({ sha256 }) => sha256.startsWith(start));
}
