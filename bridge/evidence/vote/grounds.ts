import { inDispute } from "./disputes.ts";
import type { Entry } from "./pairing.ts";

/** A claim after the vote. One that is neither confirmed nor fallen is still open. */
export interface Ground extends Entry {
  isConfirmed: boolean;
  /** It was rejected, or the pixels speak against it. */
  hasFallen: boolean;
}

/** Whether a vote's own claims speak against a headline that two rounds agreed on. */
export function isUndermined(headline: Entry, claims: Ground[]): boolean {
  const standing = claims.filter(({ hasFallen }) => !hasFallen);
  if (!standing.some(({ claim }) => claim.state !== "unknown")) return true;
  return [failsItsChecks, lostItsValue, contradictsAClaim].some((test) => test(headline, claims));
}

/** A pass needs every check to pass, and a fail needs one that fails. */
function failsItsChecks({ signature }: Entry, claims: Ground[]): boolean {
  const checks = claims.filter(
    (one) => one.signature.verdict || /(?:=>|→) ?\W*unknown/i.test(one.claim.statement),
  );
  const verdicts = checks.filter((one) => !one.hasFallen).map((one) => one.signature.verdict);
  if (checks.length === 0) return false;
  if (signature.key === "fail") return !verdicts.includes("fail");
  return signature.key === "pass" && (verdicts.length === 0 || verdicts.some((v) => v !== "pass"));
}

const valuesOf = ({ signature }: Entry) =>
  signature.tokens.filter(({ kind }) => /^(?:number|quote|code)$/.test(kind)).map(({ key }) => key);

/** A number or a text of the headline's is in a claim that fell, and in none that is confirmed. */
function lostItsValue(headline: Entry, claims: Ground[]): boolean {
  const fallen = new Set(claims.filter(({ hasFallen }) => hasFallen).flatMap(valuesOf));
  const held = new Set(claims.filter(({ isConfirmed }) => isConfirmed).flatMap(valuesOf));
  return valuesOf(headline).some((value) => fallen.has(value) && !held.has(value));
}

/** A headline names no image, so where the claims are about several it may mean any of them. */
function contradictsAClaim(headline: Entry, claims: Ground[]): boolean {
  const confirmed = claims.filter(({ isConfirmed }) => isConfirmed);
  if (new Set(confirmed.map(({ claim }) => claim.mediaId)).size > 1) return false;
  return inDispute<Entry>([headline, ...confirmed]).has(headline);
}
