import { contradicts, sameClaim } from "../../evidence/vote/agreement.ts";
import type { Claim } from "../../evidence/claim.ts";
import { claimsAbout, type Entry, type RecalledClaim } from "./entries.ts";
import type { Image } from "./images.ts";

type Dated = RecalledClaim & { date: string; id: string };

/** Every claim is set against every other, so only the newest are taken. */
const mostClaims = 300;

/** Each statement about an image once, with its latest status. `entries` are newest first. */
function knownOf(image: Image, entries: Entry[]): Dated[] {
  const latest = new Map<string, Dated>();
  for (const entry of entries) {
    for (const { media_id: _, ...claim } of claimsAbout(entry, image)) {
      const dated = { ...claim, date: entry.date, id: entry.id };
      if (!latest.has(claim.statement)) latest.set(claim.statement, dated);
    }
  }
  // What was rejected or could not be read is not something known.
  return [...latest.values()].filter(
    ({ status, evidence_state }) => status !== "rejected" && evidence_state !== "unknown",
  );
}

/** Pairs claims by the same rules as a vote, but by their words alone: places differ by image. */
export function diffKnown(images: [Image, Image], entries: Entry[]) {
  const known = images.map((image) => knownOf(image, entries));
  const [first, second] = known.map((claims) => {
    const asClaim = ({ statement }: Dated): Claim => ({
      statement,
      state: "visible_fact",
      boxes: [],
      points: [],
    });
    return new Map(claims.slice(0, mostClaims).map((dated) => [dated, asClaim(dated)]));
  });

  function takePairs(isPair: (a: Claim, b: Claim) => boolean) {
    return [...first!].flatMap(([a, claim]) => {
      const [b] = [...second!].find(([, other]) => isPair(claim, other)) ?? [];
      if (!b) return [];
      first!.delete(a);
      second!.delete(b);
      return [{ first: a, second: b }];
    });
  }

  const same = takePairs(sameClaim);
  const different = takePairs(contradicts);
  const message = `Only the newest ${mostClaims} claims about each image were compared.`;
  return {
    different,
    only_first: [...first!.keys()],
    only_second: [...second!.keys()],
    same,
    warnings: known.some(({ length }) => length > mostClaims)
      ? [{ code: "CLAIMS_OMITTED", message }]
      : [],
  };
}
