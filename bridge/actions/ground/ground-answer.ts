import { VisionError } from "../../../shared/errors.ts";
import { readAnswer, type Reading } from "../../evidence/parse/answer.ts";
import type { Claim } from "../../evidence/claim.ts";
import { isPlaced } from "../../evidence/vote/nearness.ts";
import { primitivesOf } from "../../evidence/parse/primitives.ts";
import { blankQuotations } from "../../evidence/parse/quotes.ts";

/** A denial that is a whole clause. "Not found in the header, but in the footer" is none. */
const denial =
  /^[^\p{L}]*(?:not[ _]found|no match(?:es)?|none|no|未找到|没有?找到|找不到|未发现|不存在)(?:该?目标)?[*"”\s]*(?:$|[.。!！\n])/iu;

/** Beside a box, these leave open whether the box is the target or only something like it. */
const doubt =
  /\b(?:no|not|none|cannot|unable|absent|closest|similar|instead)\b|n['’]t\b|没|未|无法|不存在|找不到|不在|类似|相似/i;

const absence: Claim = {
  statement: "the target is not in the image",
  state: "visible_fact",
  boxes: [],
  points: [],
};

/**
 * Reads an answer to the question of where `target` is: one claim for each box, labelled as the
 * model did. An answer that neither gives a box nor denies the target is an error, because to call
 * it "not found" would be a guess.
 */
export function readMatches(text: string, target: string): Reading {
  const { headline, claims, warnings } = readAnswer(text);
  const said = (headline ?? (claims.length > 0 ? text.trim().split("\n")[0]! : text)).slice(
    0,
    1000,
  );
  // "No" may be the label of the target.
  const mayBeLabel = /^\W*no(?:ne)?\W*$/i.test(said) && claims.some(isPlaced);
  if (denial.test(said) && !mayBeLabel)
    return { headline: "not found", claims: [{ ...absence }], warnings };
  const isDoubtful = doubt.test(blankQuotations(said.replaceAll(target, "").replaceAll("\n", " ")));
  const state = isDoubtful ? "unknown" : "image_candidate";
  const match = { state, points: [] } satisfies Partial<Claim>;
  const marked = claims
    .filter(({ state }) => state !== "unknown")
    .flatMap(({ statement, mediaId, boxes }) =>
      boxes.map((box) => ({ ...match, statement: statement || target, mediaId, boxes: [box] })),
    );
  const unmarked = primitivesOf(claims.length > 0 ? "" : text).boxes.flatMap((box) =>
    box.kind === "box"
      ? [{ ...match, statement: target, mediaId: box.mediaId, boxes: [box.value] }]
      : [],
  );
  const matches = [...marked, ...unmarked];
  if (matches.length > 0)
    return { headline: isDoubtful ? "unknown" : "found", claims: matches, warnings };

  const problems = warnings.map(({ message }) => ` ${message}`).join("");
  const message = `The model gave no usable box, and did not say that the target is absent.${problems}`;
  throw new VisionError("ANSWER_INCOMPLETE", message, {
    manual_action:
      "Read its answer in rounds. Then ask again, naming the target by its text, colour or shape.",
  });
}
