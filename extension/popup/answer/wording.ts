// A reply is written for the engine. This takes out what a person has no use for.
import { placeOf } from "../names.ts";

/** Code and quoted text are what the image says, and stay as they are. */
const verbatim = /```[^]*?(?:```|$)|`[^`\n]+`|"[^"\n]*"|“[^”\n]*”/;
const group = (count: number) => String.raw`\[\s*\d{1,4}(?:\s*,\s*\d{1,4}){${count - 1}}\s*\]`;
const list = (count: number) => String.raw`\[${group(count)}(?:\s*,\s*${group(count)})*\]`;
const tag = /<[|｜]+\/?(?:ref|box|point)[|｜]+>/;
const imageId = /(?:media_id\s*=\s*)?(?<id>\bmedia_\d{3}(?:_t\d+)?\b);?/;

/**
 * `names` are the question's images. Pairs of numbers are taken for points only if `hasPoints`
 * says that the reply pointed at something, since they could as well be a matrix.
 */
export function forPeople(text: string, names: string[], hasPoints: boolean): string {
  const place = `(?:${list(4)}${hasPoints ? `|${list(2)}` : ""})`;
  const lead = String.raw`(?: (?:at|in)\b)?[ \t]{0,3}`;
  const placed = String.raw`${lead}(?:[(（]${place}[)）]|\x60${place}\x60|${place})`;
  const parts = `${placed}|${tag.source}|${imageId.source}|(?<kept>${verbatim.source})`;
  const worded = text.replace(new RegExp(parts, "g"), (whole, id?: string, kept?: string) =>
    id ? (names[placeOf(id)] ?? whole) : (kept ?? ""),
  );
  return worded.trim() || text;
}

const state = /visible_fact|image_candidate|runtime_measurement_required/;
const label = /^\W*(?:unknown|(?:final |short )?answer|summary|text|(?:最终)?答案|回答)\W*[:：]/i;
const fence = /^\s*(?:```|~~~)/;

/** What a reply says outside its answer line and its claims: explanations, lists and code. */
export function proseOf(reply: string): string {
  const isMarked = (line: string) => state.test(line) || label.test(line);
  const kept: string[] = [];
  const lines = reply.split(/\r?\n/);
  for (let at = 0; at < lines.length; at++) {
    if (!fence.test(lines[at]!)) {
      if (!isMarked(lines[at]!)) kept.push(lines[at]!);
      continue;
    }
    const closing = lines.findIndex((line, index) => index > at && fence.test(line));
    const end = closing < 0 ? lines.length : closing;
    const inside = lines.slice(at + 1, end);
    // The claims are asked for in a code block. Real code can have a line like `text: a` too.
    const isClaims = inside.some((line) => state.test(line)) || label.test(inside[0] ?? "");
    if (isClaims) kept.push(...inside.filter((line) => !isMarked(line)));
    else kept.push(...lines.slice(at, end + 1));
    at = end;
  }
  // A heading, or a table's head, whose claims have gone is left with nothing to say.
  const isSaying = (line: string) => /[\p{L}\p{N}]/u.test(line) && !/^#|[:：]\**\s*$/.test(line);
  return kept.some(isSaying) ? kept.join("\n").trim() : "";
}
