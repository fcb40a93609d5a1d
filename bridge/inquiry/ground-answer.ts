import { VisionError } from "../../shared/errors.ts";
import { readAnswer, type Reading } from "../evidence/answer.ts";
import type { Claim } from "../evidence/claim.ts";
import { primitivesOf } from "../evidence/primitives.ts";

/** A denial that is a whole clause. "Not found in the header, but in the footer" is none. */
const denial =
  /^[^\p{L}]*(?:not[ _]found|no match(?:es)?|none|no|未找到|没有?找到|找不到|未发现|不存在)(?:该?目标)?[*"”\s]*(?:$|[.。!！\n])/iu;

/**
 * Reads an answer to the question of where `target` is: one claim for each box, labelled as the
 * model did. An answer that neither gives a box nor denies the target is an error, because to call
 * it "not found" would be a guess.
 */
export function readMatches(text: string, target: string): Reading {
  const { headline, claims, warnings } = readAnswer(text);
  if (denial.test((headline ?? text).slice(0, 200))) {
    return { headline: "not found", claims: [], warnings };
  }
  const match = { state: "image_candidate", points: [] } satisfies Partial<Claim>;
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
  if (matches.length > 0) return { headline: "found", claims: matches, warnings };

  const problems = warnings.map(({ message }) => ` ${message}`).join("");
  const message = `The model gave no usable box, and did not say that the target is absent.${problems}`;
  throw new VisionError("ANSWER_INCOMPLETE", message, {
    manual_action:
      "Read its answer in rounds. Then ask again, naming the target by its text, colour or shape.",
  });
}
