import { VisionError } from "../../../shared/errors.ts";
import { isPlaced, plainClaim, type Claim } from "../../evidence/claim.ts";
import { primitivesOf } from "../../evidence/parse/primitives.ts";
import { readReply, type Reading } from "../../evidence/parse/reply.ts";
import { parseStatement } from "../../evidence/parse/statement.ts";

/** A denial that is a whole clause. "Not found in the header, but in the footer" is none. */
const denial =
  /^[^\p{L}]*(?:not[ _]found|no match(?:es)?|none|no|未找到|没有?找到|找不到|未发现|不存在)(?:该?目标)?[*"”\s]*(?:$|[.。!！\n])/iu;

const nearly = /\b(?:closest|similar)\b|找不到|类似|相似/i;

/**
 * Reads an answer to the question of where `target` is: one claim for each box, labelled as the
 * model did. An answer that neither gives a box nor denies the target is an error, because to call
 * it "not found" would be a guess.
 */
export function readMatches(text: string, target: string, yFirst: boolean): Reading {
  const { answer, claims, remarks, isHedged } = readReply(text, { yFirst });
  const said = (answer?.statement ?? "").slice(0, 1000);
  const reading = (verdict: string, matches: Claim[]): Reading => ({
    answer: plainClaim(verdict, verdict === "unknown" ? "unknown" : "visible_fact"),
    answerKind: "value",
    claims: matches,
    remarks,
  });
  // "No" may be the label of the target.
  const mayBeLabel = /^\W*no(?:ne)?\W*$/i.test(said) && claims.some(isPlaced);
  if (denial.test(said) && !mayBeLabel)
    return reading("not found", [plainClaim("the target is not in the image")]);

  // Beside a box, these leave open whether the box is the target or only something like it.
  const words = parseStatement(said.replaceAll(target, ""));
  const isDoubtful = isHedged || words.isNegated || words.isHedged || nearly.test(words.plain);
  const match = (
    label: string,
    mediaId: string | undefined,
    box: Claim["boxes"][number],
  ): Claim => ({
    ...plainClaim(label || target, isDoubtful ? "unknown" : "image_candidate"),
    meaning: target,
    mediaId,
    boxes: [box],
  });
  const marked = claims
    .filter(({ state }) => state !== "unknown")
    .flatMap(({ statement, mediaId, boxes }) => boxes.map((box) => match(statement, mediaId, box)));
  const unmarked = primitivesOf(claims.length > 0 ? "" : text, yFirst).boxes.flatMap((box) =>
    box.kind === "box" ? [match(target, box.mediaId, box.value)] : [],
  );
  const matches = [...marked, ...unmarked];
  if (matches.length > 0) return reading(isDoubtful ? "unknown" : "found", matches);

  const problems = claims
    .map(({ fault }) => (fault ? ` ${fault}` : ""))
    .slice(0, 3)
    .join("");
  const message = `The model gave no usable box, and did not say that the target is absent.${problems}`;
  throw new VisionError("ANSWER_INCOMPLETE", message, {
    manual_action:
      "Read its answer in rounds. Then ask again, naming the target by its text, colour or shape.",
  });
}
