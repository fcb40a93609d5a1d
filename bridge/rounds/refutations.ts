import type { Claim } from "../evidence/claim.ts";
import { inDispute } from "../evidence/vote/disputes.ts";
import { unquoted } from "../evidence/prompts/language.ts";
import { understand } from "../evidence/vote/likeness.ts";
import { signatureOf } from "../evidence/vote/meaning/signature.ts";
import { readStatement } from "../evidence/checks/statement.ts";

/** What is measured of whole images, and so holds against a claim that has no box. */
export interface Facts {
  /** The ids of the images that are one flat colour. */
  blank: string[];
  /** Whether the images are all identical in every pixel. */
  identical: boolean;
}

const change =
  /\b(?:chang(?:ed|es)|differ(?:s|ent|ences?)?|added|removed|replaced|moved|became|now|no longer)\b|变|不同|差异|新增|删除了|移除|移动了|消失/i;
const noChange =
  /\b(?:no(?! longer)|not|nothing|none|without|same|identical)\b|n['’]t\b|没|无|未|不变|相同|一致/i;

/** For each claim of one answer, why the facts speak against it, if they do. */
export function refutations(claims: Claim[], facts: Facts, imageCount: number) {
  // One image cannot show two things, and these images are one.
  const parties = (facts.identical ? claims : []).map((claim) => ({
    ...understand({ ...claim, mediaId: undefined }),
    seenIn: [claim.mediaId ?? ""],
  }));
  const disputed = inDispute(parties);
  return claims.map(({ statement, state, mediaId }, at) => {
    if (state === "unknown") return undefined;
    const isOnBlank = mediaId ? facts.blank.includes(mediaId) : facts.blank.length === imageCount;
    if (!isOnBlank && !facts.identical) return undefined;
    const { verdict } = parties[at]?.signature ?? signatureOf(statement);
    // A check is written in the task's words, so a model can pass it without having seen anything.
    if (isOnBlank && verdict === "pass") {
      const { needsEdges, doubtful } = readStatement(statement);
      if (needsEdges && !doubtful) return "The image is one flat colour: nothing is there.";
    }
    if (!facts.identical || verdict === "fail") return undefined;
    const words = unquoted(statement);
    const differs = disputed.has(parties[at]!) || (change.test(words) && !noChange.test(words));
    return differs ? "The images are identical in every pixel." : undefined;
  });
}
