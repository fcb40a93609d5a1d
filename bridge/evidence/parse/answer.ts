import { isPlaced, isUncertain, plainClaim, type Claim } from "../claim.ts";
import { isLeadIn, isSignOff, mayQuote, unsettles } from "./asides.ts";
import type { Block } from "./blocks.ts";
import { claimOf } from "./fields.ts";
import { isListed, labelled } from "./marks.ts";
import type { Form, Reading } from "./reply.ts";
import { parseStatement } from "./statement.ts";

/** The answer among the blocks that are no claim. `late` are those from the first claim on. */
export function answerIn(
  prose: Block[],
  late: Set<Block>,
  claims: Claim[],
  form: Form,
): Omit<Reading, "claims"> {
  const said = prose.filter(({ text }) => text.trim() !== "");
  const labelOf = ({ kind, text }: Block) => (kind === "line" ? labelled(text) : undefined);
  // The first label that is the model's own. Under "The note reads:", or deep in prose, it is not.
  let [isQuoted, isInProse] = [false, false];
  const first = said.find((block) => {
    if (labelOf(block))
      return (
        !isQuoted &&
        (!isInProse ||
          (block === said.at(-1) && !block.text.includes("\n") && labelOf(block)!.kind === "value"))
      );
    // A fence or a table ends what a colon began.
    if (block.kind !== "line") return (isQuoted = false);
    isQuoted = mayQuote(block.text) || (isQuoted && !isLeadIn(block.text));
    isInProse = claims.length === 0 && !isLeadIn(block.text);
    return false;
  });
  const label = first && labelOf(first);
  const start = first ? prose.indexOf(first) : -1;

  const known = [label?.text, ...claims.map(({ statement }) => statement)].join("\n");
  const isSummary = (block: Block) => label?.kind === "value" && labelOf(block)?.kind === "summary";
  const isSpare = (block: Block) =>
    label &&
    block.kind === "line" &&
    block.text.trim() &&
    (labelOf(block)?.text === label.text || isSignOff(block.text) || isSummary(block));
  const after = prose.slice(start + 1);
  const rest = after.filter((block) => !isSpare(block));
  const remarks = [
    ...prose.slice(0, Math.max(0, start)),
    ...after.filter((block) => isSpare(block) && (!labelOf(block) || isSummary(block))),
  ];
  const [only] = said.length === 1 ? said : [];
  const lines =
    only?.kind === "fence"
      ? [only.inside]
      : [...(label ? [label.text] : []), ...rest.map(({ text }) => text)];
  const text = lines
    .join("\n")
    .replace(/^\s*\n/, "")
    .trimEnd();

  const isHedged = said.some((block) => {
    if (block.kind === "fence" && late.has(block)) return labelled(block.inside) !== undefined;
    if (block === first || block.kind !== "line" || isSpare(block)) return false;
    if (labelOf(block)) return true;
    if (!late.has(block))
      return (!first || prose.indexOf(block) < start) && parseStatement(block.text).isHedged;
    // A list after the claims is more of the answer, so it may well have values of its own.
    return isListed(block.text)
      ? parseStatement(block.text).isHedged
      : unsettles(block.text, known);
  });
  const isDenied = remarks.some(
    (block) => block.kind === "line" && !labelOf(block) && parseStatement(block.text).isNegated,
  );
  const state = isUncertain(text) || /^unknown\W?$/i.test(text) ? "unknown" : "visible_fact";
  const placed =
    form.isPlacing && label && !text.includes("\n") && claimOf(text, state, form.yFirst);
  const answer = placed && (isPlaced(placed) || placed.fault) ? placed : plainClaim(text, state);
  return {
    ...(text && { answer, answerKind: label?.kind ?? "prose" }),
    remarks: remarks.map((block) => block.text).filter((line) => /[\p{L}\p{N}]/u.test(line)),
    // With a fence left open, where the answer ends is not known.
    isHedged: isHedged || isDenied || text.split(/^\s*```/m).length % 2 === 0,
  };
}
