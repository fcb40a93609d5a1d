import { isPlaced, plainClaim, type Claim } from "../claim.ts";
import type { Shown } from "../prompts/images.ts";
import { phrases } from "../prompts/phrases.ts";
import { copied, copyIn } from "./copies.ts";
import { claimOf } from "./fields.ts";
import { marked } from "./marks.ts";

/** What a third look wrote after its verdict on a candidate, read as the candidate was. */
export function readRuling(
  written: string,
  { claim: about, isAnswer }: Shown,
  yFirst: boolean,
): Claim {
  const lead = Object.values(phrases.answerIs).find((phrase) => written.startsWith(phrase));
  const text = written.slice(lead?.length).trim();
  if (isAnswer && !isPlaced(about)) return plainClaim(text);

  const [line] = marked(text);
  const state = line?.state ?? (about.state === "visible_fact" ? about.state : "image_candidate");
  const claim = claimOf(line?.text ?? text, state, yFirst);
  claim.statement ||= about.statement;
  if (!about.copy) return claim;
  const copying = about.copy.length > 1 ? "rows" : "lines";
  const [, bare] = /^"([^]*)"$/.exec(claim.statement) ?? [];
  return bare && copying === "lines" ? copied([bare], copying) : copyIn(claim, copying).claim;
}
