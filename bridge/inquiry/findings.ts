import type { Warning } from "../../shared/warning.ts";
import type { Reading } from "../evidence/answer.ts";
import type { Claim } from "../evidence/claim.ts";
import type { Language } from "../evidence/language.ts";
import { tally, type Round, type Tally, type VotedClaim } from "../evidence/voting.ts";
import { withoutOverlaps } from "./overlaps.ts";
import { checkSightings, isContradicted, type Checked, type PixelsOf } from "./pixel-checks.ts";
import { place, type Scene } from "./placement.ts";

/** All that an answer is read against. */
export interface Setting extends Scene {
  pixelsOf: PixelsOf;
  language: Language;
}

/** One answer, with its claims on the original images. */
export interface Look extends Round {
  /** Under way from the moment of reading, while the next round is being asked. */
  checked: Promise<Checked[]>;
  warnings: Warning[];
}

export type Finding = VotedClaim & Checked;

export interface Findings extends Tally {
  claims: Finding[];
}

export function lookOf(roundId: string, reading: Reading, setting: Setting): Look {
  const placed = reading.claims.map((claim) => place(claim, setting));
  const sightings = withoutOverlaps(placed, setting);
  const misplaced = sightings
    .filter(({ misplaced }) => misplaced)
    .map(({ claim, misplaced }) => ({
      code: "CLAIM_MISPLACED",
      message: `Round ${roundId} says “${claim.statement}”, but ${misplaced}.`,
    }));
  return {
    ...reading,
    roundId,
    claims: sightings.map(({ claim }) => claim),
    checked: checkSightings(sightings, setting.pixelsOf),
    warnings: [...reading.warnings, ...misplaced],
  };
}

/** The vote, in which the pixels have a veto. */
export async function judge(
  looks: Look[],
  setting: Setting,
  third?: { roundId: string; text: string },
): Promise<Findings> {
  const checked = (await Promise.all(looks.map((look) => look.checked))).flat();
  const known = new Map(checked.map((one) => [one.claim, one]));
  const contradicted = (claim: Claim) => {
    const one = known.get(claim);
    return one !== undefined && (isContradicted(one) || one.misplaced !== undefined);
  };
  const votes = tally({ rounds: looks, third, contradicted, language: setting.language });

  const corrections = votes.claims.map(({ claim }) => claim).filter((claim) => !known.has(claim));
  const placed = corrections.map((claim) => place(claim, setting));
  for (const [index, one] of (await checkSightings(placed, setting.pixelsOf)).entries()) {
    known.set(corrections[index]!, one);
  }
  return { ...votes, claims: votes.claims.map((vote) => ({ ...vote, ...known.get(vote.claim)! })) };
}
