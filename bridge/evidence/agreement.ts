import type { Claim } from "./claim.ts";

const wording = (claim: Claim) => claim.statement.replace(/^the |[.。]$/gi, "");
const frame = (claim: Claim) => wording(claim).replace(/\d+|"[^"]*"|\bnot /g, "");
const numbers = (claim: Claim) => [...claim.boxes, ...claim.points].flat();

/** Whether two claims say the same thing of the same place in the same image. */
export function sameClaim(a: Claim, b: Claim): boolean {
  const [here, there] = [numbers(a), numbers(b)];
  return (
    a.mediaId === b.mediaId &&
    wording(a) === wording(b) &&
    here.length === there.length &&
    here.every((value, index) => Math.abs(value - there[index]!) <= 8)
  );
}

/** Whether claims from two rounds cannot both be trusted. */
export function contradicts(a: Claim, b: Claim): boolean {
  return a.mediaId === b.mediaId && frame(a) === frame(b) && !sameClaim(a, b);
}
