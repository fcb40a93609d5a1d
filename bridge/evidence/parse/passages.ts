import { endsInColon, isFormHeading, mayQuote } from "./asides.ts";
import { copyPrefix } from "./copies.ts";
import { blocksOf, lineOf, type Block } from "./blocks.ts";
import { labelled, marked, unlisted } from "./marks.ts";
import { blankQuotations, quotationsIn } from "./quotes.ts";
import { markedRows } from "./tables.ts";

const isMarked = (line: string) => marked(line).length > 0;
const lineIn = (block?: Block) => (block?.kind === "line" ? block.text : undefined);

/**
 * The blocks of a reply. The fence that the prompt asks for is opened, and any other stays shut.
 * A claim that runs over several lines is one line here.
 */
export function passagesOf(reply: string, isCopy: boolean): Block[] {
  const blocks = ownBlocks(reply, isCopy).filter(({ text }) => !isFormHeading(text));
  const passages: Block[] = [];
  for (let at = 0; at < blocks.length; at++) {
    const line = lineIn(blocks[at]);
    if (!line?.trim() || (isCopy && copyPrefix.test(line))) passages.push(blocks[at]!);
    else {
      const { text, last } =
        quotedOn(blocks, at) ??
        (isCopy ? undefined : answerBody(blocks, at)) ??
        blockAfter(blocks, at) ??
        wrapped(blocks, at);
      passages.push(lineOf(text));
      at = last;
    }
  }
  return passages;
}

const labelIn = (blocks: Block[]) => blocks.flatMap((one) => labelled(lineIn(one) ?? "") ?? [])[0];
const hasClaims = (blocks: Block[], isCopy: boolean) =>
  blocks.some((block) =>
    block.kind === "table"
      ? isCopy || markedRows(block)
      : block.kind === "line" && ((isCopy && copyPrefix.test(block.text)) || isMarked(block.text)),
  );

function ownBlocks(reply: string, isCopy: boolean): Block[] {
  // A fence inside the reply's own is not Markdown, but models write it.
  const [, lead = "", inside = "", end = ""] =
    /^([^`]{0,300})```\w*\n([^]*)\n```([^`]{0,300})$/.exec(reply) ?? [];
  const inner = /^(.*)\n[ \t]*```(\w*)/m.exec(inside);
  const isNested =
    inner && (inner[2] || endsInColon(inner[1]!)) && labelled(inside) && !mayQuote(lead.trim());
  if (isNested)
    return [lead, inside, end].flatMap((part) => [...blocksOf(part.trim()), lineOf("")]);

  const blocks = blocksOf(reply);
  const [outerAnswer, hasOuterClaims] = [labelIn(blocks), hasClaims(blocks, isCopy)];
  const first = blocks.find(({ text }) => text.trim() !== "");
  let before: Block | undefined;
  return blocks.flatMap((block) => {
    const isQuoted =
      before &&
      (hasOuterClaims || (!isCopy && mayQuote(before.text)) || labelled(before.text)?.text === "");
    if (block.text.trim()) before = block;
    if (block.kind !== "fence" || isQuoted) return block;
    const own = blocksOf(block.inside);
    const answer = labelIn(own);
    // Under another answer of the model's, an answer in a fence is the image's.
    const isRival =
      outerAnswer &&
      outerAnswer.text !== answer?.text &&
      (outerAnswer.kind === "value" || before !== first);
    const isOwn = answer ? !isRival : hasClaims(own, isCopy);
    return isOwn ? [...own, lineOf("")] : block;
  });
}

/**
 * A label and the lines under it, verbatim. After a bare label they run to the first line that is
 * plainly a claim, since code or a list may have any other line in it.
 */
function answerBody(blocks: Block[], first: number): Passage | undefined {
  const label = labelled(blocks[first]!.text);
  if (!label) return undefined;
  const isClaim = (block: Block, next = "") =>
    block.kind === "table"
      ? markedRows(block)
      : block.kind === "line" &&
        marked(block.text).some(
          ({ state }) =>
            state !== "unknown" ||
            (/^\W*unknown/i.test(block.text) && (!next.trim() || isMarked(next))),
        );
  const body: Block[] = [];
  for (
    let block;
    (block = blocks[first + body.length + 1]) &&
    !isClaim(block, lineIn(blocks[first + body.length + 2]));
  ) {
    if (label.text && (!block.text.trim() || labelled(block.text))) break;
    body.push(block);
  }
  while (body.at(-1)?.text.trim() === "") body.pop();
  const [only, another] = body.filter(({ text }) => text.trim() !== "");
  // One heading under a value heads the claims.
  if (!only || (label.text && !another && /^#|[:：*]$/.test(only.text))) return undefined;
  const lines =
    !label.text && !another && only.kind === "fence" ? [only.inside] : body.map(({ text }) => text);
  return { text: [blocks[first]!.text, ...lines].join("\n"), last: first + body.length };
}

interface Passage {
  text: string;
  /** The index of its last block. */
  last: number;
}

const pairs = ['""', "“”", "「」"];
const count = (text: string, mark: string) => text.split(mark).length - 1;
/** Looking further for each of many stray marks would take quadratic time. */
const longestQuotation = 200;

function isUnbalanced(line: string, [opener = "", closer = ""]: string): boolean {
  const opened = count(line, opener);
  return opener === closer ? opened % 2 === 1 : opened !== count(line, closer);
}

/** A quotation that closes on a later line. One that never closes takes no other line with it. */
function quotedOn(blocks: Block[], first: number): Passage | undefined {
  const line = blocks[first]!.text;
  const pair = pairs.find((marks) => line.includes(marks[0]!) && isUnbalanced(line, marks));
  if (!pair || !blankQuotations(line).includes(pair[0]!)) return undefined;
  const lines = blocks.slice(first, first + longestQuotation).map(({ text }) => text);
  const last = lines.findIndex((text, at) => at > 0 && isUnbalanced(text, pair));
  const closing = lines[last];
  if (closing === undefined) return undefined;
  const text = lines.slice(0, last + 1).join("\n");
  const span = quotationsIn(text).find(({ end }) => end > line.length);
  if (!span || span.start >= line.length || span.end <= text.length - closing.length)
    return undefined;
  // A marked line closes it only at its very end, and is otherwise a claim with a stray mark.
  if (isMarked(line) && isMarked(closing) && span.end < text.trimEnd().length) return undefined;
  return isMarked(text) || labelled(line) ? { text, last: first + last } : undefined;
}

/** A claim that ends in a colon, and the transcription under it. */
function blockAfter(blocks: Block[], first: number): Passage | undefined {
  const line = blocks[first]!.text.trimEnd();
  if (!/(?:[:：]|\breads|\bsays|如下)$/.test(line.slice(-9)) || !marked(line)[0]?.text)
    return undefined;
  const start = lineIn(blocks[first + 1])?.trim() === "" ? first + 2 : first + 1;
  const next = blocks[start];
  if (next && next.kind !== "line") {
    return { text: `${line}\n${next.kind === "fence" ? next.inside : next.text}`, last: start };
  }
  const lines = [line];
  for (let text; (text = lineIn(blocks[start + lines.length - 1]))?.trim() && !isMarked(text);)
    lines.push(text);
  return lines.length > 1 ? { text: lines.join("\n"), last: start + lines.length - 2 } : undefined;
}

const isField = (line: string) =>
  /^(?:next[_ ]check|b?box|points?)\*{0,2} ?[=:：]|^\[\[\d|^<[|｜]/i.test(
    unlisted(line).replace(/^\*\*/, ""),
  );

export const indentOf = (line: string) => line.search(/\S/);

/** A claim with the indented lines and the fields that follow it. */
function wrapped(blocks: Block[], first: number): Passage {
  const line = blocks[first]!.text;
  let [text, last] = [line, first];
  for (let next; (next = lineIn(blocks[last + 1])); last++) {
    if (!(indentOf(next) > indentOf(line) || isField(next)) || isMarked(next)) break;
    if (last === first && !marked(line)[0]?.text) break;
    text += isField(next) ? ` ${unlisted(next)}` : `\n${next}`;
  }
  return { text, last };
}
