import { blocksOf, lineOf, type Block } from "./blocks.ts";
import { labelled, marked, unlisted } from "./marks.ts";
import { blankQuotations, quotationsIn } from "./quotes.ts";
import { markedRows } from "./tables.ts";

const isMarked = (line: string) => marked(line).length > 0;
const lineIn = (block?: Block) => (block?.kind === "line" ? block.text : undefined);

/** Such as "The image contains this text:". What follows is the image's, and not the model's. */
export const introducesText = (line: string) =>
  /[:：]\W*$/.test(line.slice(-9)) &&
  /\b(?:contains?|reads?|says?|written|text|transcri\w+|quoted?)\b|写着|写有|文字|文本|内容/i.test(
    line,
  );

/**
 * The blocks of a reply. The fence that the prompt asks for is opened, and any other stays shut.
 * A claim that runs over several lines is one line here.
 */
export function passagesOf(reply: string): Block[] {
  const blocks = ownBlocks(reply);
  const passages: Block[] = [];
  for (let at = 0; at < blocks.length; at++) {
    const line = lineIn(blocks[at]);
    if (!line?.trim() || line.startsWith("text:")) passages.push(blocks[at]!);
    else {
      const { text, last } = quotedOn(blocks, at) ?? blockAfter(blocks, at) ?? wrapped(blocks, at);
      passages.push(lineOf(text));
      at = last;
    }
  }
  return passages;
}

const hasAnswer = (blocks: Block[]) => blocks.some((one) => labelled(lineIn(one) ?? ""));
const hasForm = (blocks: Block[]) =>
  hasAnswer(blocks) ||
  blocks.some((block) =>
    block.kind === "table"
      ? markedRows(block)
      : block.kind === "line" && (block.text.startsWith("text:") || isMarked(block.text)),
  );

function ownBlocks(reply: string): Block[] {
  // A fence inside the reply's own is not Markdown, but models write it.
  const [, inside = ""] = /^```\w*\n([^]*)\n```$/.exec(reply.trim()) ?? [];
  const inner = /^(.*)\n[ \t]*```(\w*)/m.exec(inside);
  if (inner && (inner[2] || /[:：]\s*$/.test(inner[1]!.slice(-9)))) return blocksOf(inside);

  const blocks = blocksOf(reply);
  if (hasAnswer(blocks)) return blocks;
  const isOutside = hasForm(blocks);
  let before: Block | undefined;
  return blocks.flatMap((block) => {
    const isQuoted = before && (isOutside || introducesText(before.text));
    if (block.text.trim()) before = block;
    if (block.kind !== "fence" || isQuoted) return block;
    const own = blocksOf(block.inside);
    return hasForm(own) || own.some(({ kind }) => kind === "table") ? [...own, lineOf("")] : block;
  });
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
