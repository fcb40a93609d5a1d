import type { Claim } from "../claim.ts";
import { unlisted } from "./marks.ts";

/** The text of a line of prose that heads the lines after it. */
export function headingIn(line: string): string | undefined {
  if (line.length > 100 || !/^\s*#|^\s*\*\*[^*]+\*\*$|[:：]\*{0,2}$/.test(line.trimEnd()))
    return undefined;
  return (
    unlisted(line)
      .replace(/\*\*|[:：]\*{0,2}$/g, "")
      .trim() || undefined
  );
}

/** A heading can name the image that its claims are about, or the thing that they call "it". */
export function underHeading(claim: Claim, heading: string | undefined): Claim {
  if (!heading) return claim;
  const [mediaId, another] = new Set(heading.match(/\bmedia_\d+\w*/g));
  if (mediaId && !another) return { mediaId, ...claim };
  if (/^(?:(?:it|its|they|their)\b|它|其)/i.test(claim.statement))
    return { ...claim, statement: `${heading}: ${claim.statement}` };
  return { ...claim, section: heading.toLowerCase() };
}
