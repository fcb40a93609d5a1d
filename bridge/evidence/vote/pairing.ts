import { agree, indexKey, understand, type Understood } from "./likeness.ts";
import { isUncertain, writeClaim, type Claim } from "../claim.ts";
import { signatureOf, type Signature } from "./meaning/signature.ts";
import { shift } from "./nearness.ts";
import { claimOf } from "../parse/fields.ts";

/** What one look at the images found. */
export interface Round {
  roundId: string;
  headline?: string;
  /** No coordinates were asked for, so a list of numbers in the headline is a value. */
  isTextOnly?: boolean;
  claims: Claim[];
}

/** One thing that was said, by one round or by both. */
export interface Entry extends Understood {
  seenIn: string[];
}

const noAnswer =
  /^(?:unknown|uncertain|unclear|cannot (?:tell|determine)|未知|不确定|无法(?:确定|判断))[.。]?$/i;

/** Merges the rounds' claims, and their headlines. The order of the rounds makes no difference. */
export function pairUp(rounds: Round[]): { headlines: Entry[]; claims: Entry[] } {
  // The fuller round leads: it gives the wording and the reading order.
  const ordered = rounds.toSorted(
    (a, b) => b.claims.length - a.claims.length || compareTexts(a, b),
  );
  const headlines = ordered.map(({ roundId, headline, isTextOnly }) => ({
    roundId,
    claims: headline ? [headlineClaim(headline, isTextOnly)] : [],
  }));
  return { headlines: merge(headlines), claims: merge(ordered) };
}

function compareTexts(...rounds: [Round, Round]): number {
  const [a = "", b = ""] = rounds.map(({ headline, claims }) =>
    [...claims.map((claim) => `${writeClaim(claim)} ${claim.state}`), headline].join("\n"),
  );
  return a < b ? -1 : Number(a > b);
}

export function headlineClaim(headline: string, isTextOnly = false): Claim {
  const state = noAnswer.test(headline) || isUncertain(headline) ? "unknown" : "visible_fact";
  if (isTextOnly) return { statement: headline, state, boxes: [], points: [] };
  return claimOf(headline, state).claim;
}

function merge(rounds: Round[]): Entry[] {
  const entries: Entry[] = [];
  const index = new Map<string, Entry[]>();
  // Where both rounds use a heading, a claim under it is not the same claim under another.
  const [ours, theirs] = rounds.map(({ claims }) => new Set(claims.map(({ section }) => section)));
  const shared = ({ section }: Claim) => section && ours?.has(section) && theirs?.has(section);
  for (const { roundId, claims } of rounds) {
    /** The entries that this round has voted for, each with the points that it gave. */
    const voted = new Map<Entry, string>();
    for (const claim of claims) {
      const one = understood(claim);
      const key = indexKey(one);
      if (!index.has(key)) index.set(key, []);
      const alike = index.get(key)!;
      const matches = alike.filter(
        (entry) =>
          agree(entry, one) &&
          (entry.claim.section === claim.section || !shared(entry.claim) || !shared(claim)),
      );
      // A repeat is no second vote. But two points that one round lists are two things, however close.
      const points = claim.points.join();
      if (matches.some((entry) => voted.get(entry) === points)) continue;

      let [entry] = matches
        .filter((match) => !voted.has(match))
        .toSorted((a, b) => shift(a.claim, claim) - shift(b.claim, claim));
      if (!entry) {
        entry = { ...one, seenIn: [] };
        alike.push(entry);
        entries.push(entry);
      }
      entry.seenIn.push(roundId);
      voted.set(entry, points);
      // What one round only estimates is not a fact.
      if (claim.state === "image_candidate" && entry.claim.state !== claim.state)
        Object.assign(entry, one);
    }
  }
  return entries;
}

// Claims are paired twice, before the third round and after it.
const signatures = new WeakMap<Claim, { statement: string; signature: Signature }>();

function understood(claim: Claim): Understood {
  const { statement } = claim;
  if (signatures.get(claim)?.statement !== statement) {
    signatures.set(claim, { statement, signature: signatureOf(statement) });
  }
  return understand(claim, signatures.get(claim)!.signature);
}
