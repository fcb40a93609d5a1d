import { blankQuotations, quotationsIn } from "./quotes.ts";
import { marked, unlisted } from "./marks.ts";

const fenceOf = (line = "") => /^\s*(`{3,}|~{3,})[\w-]*\s*$/.exec(line)?.[1];
const isMarked = (line: string) => marked(line).length > 0;

/** An answer's lines, but with each claim that runs over several lines as one. */
export function passagesOf(answer: string): string[] {
  const lines = answer.split(/\r\n?|\n/);
  const passages: string[] = [];
  for (let at = 0; at < lines.length; at++) {
    if (fenceOf(lines[at]) || !lines[at]!.trim()) continue;
    const { text, last } = quotedOn(lines, at) ?? blockAfter(lines, at) ?? wrapped(lines, at);
    passages.push(text);
    at = last;
  }
  return passages;
}

interface Passage {
  text: string;
  /** The index of its last line. */
  last: number;
}

const pairs = ['""', "“”", "「」"];
const count = (text: string, mark: string) => text.split(mark).length - 1;

function isUnbalanced(line: string, [opener = "", closer = ""]: string): boolean {
  const opened = count(line, opener);
  return opener === closer ? opened % 2 === 1 : opened !== count(line, closer);
}

/** A quotation that closes on a later line. One that never closes takes no other line with it. */
function quotedOn(lines: string[], first: number): Passage | undefined {
  const line = lines[first]!;
  const pair = pairs.find((marks) => line.includes(marks[0]!) && isUnbalanced(line, marks));
  if (!pair || !blankQuotations(line).includes(pair[0]!)) return undefined;
  let last = first + 1;
  while (last < lines.length && !isUnbalanced(lines[last]!, pair)) last++;
  const closing = lines[last];
  if (closing === undefined) return undefined;
  const text = lines.slice(first, last + 1).join("\n");
  const span = quotationsIn(text).find(({ end }) => end > line.length);
  if (!span || span.start >= line.length || span.end <= text.length - closing.length)
    return undefined;
  // A marked line closes it only at its very end, and is otherwise a claim with a stray mark.
  if (isMarked(line) && isMarked(closing) && span.end < text.trimEnd().length) return undefined;
  return isMarked(text) || /^(?:answer|答案)/i.test(unlisted(line)) ? { text, last } : undefined;
}

/** A claim that ends in a colon, and the transcription under it. */
function blockAfter(lines: string[], first: number): Passage | undefined {
  const line = lines[first]!.trimEnd();
  if (!/(?:[:：]|\breads|\bsays|如下)$/.test(line) || !marked(line)[0]?.text) return undefined;
  const start = lines[first + 1]?.trim() === "" ? first + 2 : first + 1;
  const fence = fenceOf(lines[start]);
  let end = start + 1;
  if (fence) {
    while (end < lines.length && !fenceOf(lines[end])?.startsWith(fence)) end++;
    if (end >= lines.length) return undefined;
    return { text: [line, ...lines.slice(start + 1, end)].join("\n"), last: end };
  }
  for (end = start; lines[end]?.trim() && !fenceOf(lines[end]) && !isMarked(lines[end]!);) end++;
  return end > start
    ? { text: [line, ...lines.slice(start, end)].join("\n"), last: end - 1 }
    : undefined;
}

const isField = (line: string) =>
  /^(?:next[_ ]check|media_id|b?box|points?)\*{0,2} ?[=:：]|^\[\[\d|^<[|｜]/i.test(
    unlisted(line).replace(/^\*\*/, ""),
  );
const indentOf = (line: string) => line.search(/\S/);

/** A claim with the indented lines and the fields that follow it. */
function wrapped(lines: string[], first: number): Passage {
  let text = lines[first]!;
  let last = first;
  for (let next; (next = lines[last + 1]); last++) {
    const continues = indentOf(next) > indentOf(lines[first]!) && unlisted(next) === next.trim();
    if (!(continues || isField(next)) || fenceOf(next) || isMarked(next)) break;
    if (last === first && !isMarked(text)) break;
    text += isField(next) ? ` ${unlisted(next)}` : `\n${next}`;
  }
  return { text, last };
}
