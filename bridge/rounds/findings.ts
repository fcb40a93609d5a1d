import type { Warning } from "../../shared/warning.ts";
import type { Reading } from "../evidence/parse/answer.ts";
import type { Claim } from "../evidence/claim.ts";
import type { Language } from "../evidence/prompts/language.ts";
import { headlineClaim } from "../evidence/vote/pairing.ts";
import { summarise } from "../evidence/vote/summary.ts";
import { tally, type Round, type Tally, type VotedClaim } from "../evidence/vote/voting.ts";
import { withoutOverlaps } from "./overlaps.ts";
import { checkPlacedClaims, isContradicted, type Checked, type PixelsOf } from "./pixel-checks.ts";
import { asBallot, place, placeHeadline, type Scene, type PlacedClaim } from "./placement.ts";
import { refutations, type Facts } from "./refutations.ts";

/** All that an answer is read against. */
export interface Setting extends Scene {
  pixelsOf: PixelsOf;
  language: Language;
  /** No coordinates were asked for. */
  isTextOnly?: boolean;
  facts?: Facts;
}

/** One answer, with its claims on the original images. */
export interface Look extends Round {
  /** One for each of `claims`, which are in the form that the vote takes. */
  placedClaims: PlacedClaim[];
  /** Under way from the moment of reading, while the next round is being asked. */
  checked: Promise<Checked[]>;
  /** The headline as a claim, checked in the same way. */
  checkedHeadline: Promise<Checked[]>;
  warnings: Warning[];
}

export type Finding = VotedClaim & Checked;

export interface Findings extends Tally {
  claims: Finding[];
  /** The readings of the answer that the pixels contradict. */
  refutedHeadlines?: Checked[];
}

export function lookOf(roundId: string, reading: Reading, setting: Setting): Look {
  const placed = reading.claims.map((claim) => place(claim, setting));
  const placedClaims = withoutOverlaps(placed, setting);
  const misplaced = placedClaims
    .filter(({ misplaced }) => misplaced)
    .map(({ claim, misplaced }) => ({
      code: "CLAIM_MISPLACED",
      message: `Round ${roundId} says “${claim.statement}”, but ${misplaced}.`,
    }));
  const { headline } = reading;
  const { isTextOnly } = setting;
  const asClaim = headline ? [place(headlineClaim(headline, isTextOnly), setting)] : [];
  return {
    roundId,
    headline: headline && !isTextOnly ? placeHeadline(headline, setting) : headline,
    isTextOnly,
    claims: placedClaims.map((placedClaim) => asBallot(placedClaim, setting)),
    placedClaims,
    checked: check(placedClaims, setting),
    checkedHeadline: check(asClaim, setting),
    warnings: [...reading.warnings, ...misplaced],
  };
}

async function check(placedClaims: PlacedClaim[], setting: Setting): Promise<Checked[]> {
  const { facts, media, pixelsOf } = setting;
  const claims = placedClaims.map(({ claim }) => claim);
  const reasons = facts ? refutations(claims, facts, media.length) : [];
  return (await checkPlacedClaims(placedClaims, pixelsOf)).map((one, at) => {
    const reason = reasons[at];
    if (!reason) return one;
    const [first, ...rest] = one.checks;
    return { ...one, checks: [{ ...first, verdict: "contradicted", reason }, ...rest] };
  });
}

/** The vote, in which the pixels have a veto. */
export async function judge(
  looks: Look[],
  setting: Setting,
  third?: { roundId: string; text: string },
): Promise<Findings> {
  const checked = (await Promise.all(looks.map((look) => look.checked))).flat();
  const ballots = looks.flatMap((look) => look.claims);
  const known = new Map(ballots.map((ballot, index) => [ballot, checked[index]!]));
  const contradicted = (claim: Claim) => {
    const one = known.get(claim);
    return one !== undefined && (isContradicted(one) || one.misplaced !== undefined);
  };
  const votes = tally({ rounds: looks, third, contradicted, language: setting.language });

  const corrections = votes.claims.map(({ claim }) => claim).filter((claim) => !known.has(claim));
  const placed = corrections.map((claim) => place(claim, setting));
  for (const [index, one] of (await check(placed, setting)).entries()) {
    known.set(corrections[index]!, one);
  }
  const claims = votes.claims.map((vote): Finding => {
    // A correction is checked only now, after the vote.
    const vetoed = vote.status === "needs_arbitration" && contradicted(vote.claim);
    return { ...vote, ...known.get(vote.claim)!, ...(vetoed && { status: "unresolved" }) };
  });
  // Which claims a headline rests on is not known, so any that the pixels contradict may be one.
  const answering = looks.filter(({ headline }) => headline && votes.answer?.includes(headline));
  const headlines = await Promise.all(answering.map((look) => look.checkedHeadline));
  const refutedHeadlines = headlines.flat().filter(isContradicted);
  const shaken =
    refutedHeadlines.length > 0 ||
    claims.some((one) => one.status !== "rejected" && isContradicted(one));
  const answerStatus =
    shaken && votes.answerStatus !== "rejected" ? "unresolved" : votes.answerStatus;
  const findings = { ...votes, claims, answerStatus, refutedHeadlines };
  // With one image, its id on every line would say nothing.
  const shown =
    setting.media.length > 1
      ? claims
      : claims.map((one) => ({ ...one, claim: { ...one.claim, mediaId: undefined } }));
  return { ...findings, finalText: summarise({ ...findings, claims: shown }, setting.language) };
}
