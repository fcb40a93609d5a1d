import { distance } from "fastest-levenshtein";
import { areaOf, overlapOf } from "../../image/pixels/box.ts";
import type { Glyph, Reading, ReadLine } from "../../image/text/reading.ts";
import { shapeOf } from "./text-rivals.ts";
import {
  boxOf,
  isWholeLines,
  lettersIn,
  matchesOf,
  passagesOf,
  type Match,
} from "./text-search.ts";
import { contradictionOf, type TextCheck } from "./text.ts";

/** Gives each text a place of its own: a line that is written once is not read twice. */
export function placeTexts(texts: string[], reading: Reading) {
  const quotes = texts.map(lettersIn);
  const ranks = new Map(reading.lines.map((line, at) => [line, at]));
  const found = new Map<string, Match[]>();
  const taken = new Set<Glyph>();
  const isFree = (match: Match) => match.every(({ glyph }) => !taken.has(glyph));
  const matches: (Match | undefined)[] = [];
  for (const isFit of [isWholeLines, () => true]) {
    let last: Match | undefined;
    for (const [at, text] of texts.entries()) {
      if (!found.has(text)) {
        const all = matchesOf(quotes[at]!, passagesOf(reading).all);
        found.set(
          text,
          all.sort((a, b) => ranks.get(a[0]!.line)! - ranks.get(b[0]!.line)!),
        );
      }
      const free = matches[at]
        ? []
        : found.get(text)!.filter((match) => isFit(match) && isFree(match));
      const follows = (match: Match) =>
        !last || ranks.get(match[0]!.line)! >= ranks.get(last[0]!.line)!;
      matches[at] ??= free.find(follows) ?? free[0];
      for (const { glyph } of matches[at] ?? []) taken.add(glyph);
      last = matches[at] ?? last;
    }
  }
  const checks = matches.map((match, at): TextCheck => {
    if (match) return { status: "supported", boxes: [boxOf(match)] };
    return found.get(texts[at]!)!.length > 0
      ? { status: "inconclusive" }
      : contradictionOf(quotes[at]!, reading, {}, isFree);
  });
  const isLeft = (glyph: Glyph) => glyph.character !== " " && !taken.has(glyph);
  const leftOver = reading.lines.filter(({ glyphs }) => glyphs.some(isLeft));
  for (const [at, text] of texts.entries()) {
    const [above, below] = [matches[at - 1]?.at(-1), matches[at + 1]?.[0]];
    if (checks[at]!.status !== "inconclusive" || !above || !below || !text.trim()) continue;
    const [only, ...others] = reading.lines.slice(
      ranks.get(above.line)! + 1,
      ranks.get(below.line),
    );
    if (only && others.length === 0 && !only.glyphs.some((glyph) => taken.has(glyph)))
      checks[at] = contradictionBy(only, text);
  }
  const unplaced = pairsIn(texts.filter((_, at) => !matches[at]).join(""));
  const rivals = checks.flatMap((check) => (check.status === "contradicted" ? [check.box] : []));
  const missing = leftOver.filter(({ glyphs, box }) => {
    const rest = glyphs.filter(isLeft);
    const pairs = [...pairsIn(rest.map(({ character }) => character).join(""))];
    const isSure = rest.filter(({ confidence }) => confidence >= 0.85).length >= 0.9 * rest.length;
    // An icon can pass for a letter or two, and the transcript may hold the line in other letters.
    const isLong =
      pairs.length >= 2 || rest.filter(({ character }) => /\d/.test(character)).length >= 2;
    const isHeld = pairs.filter((pair) => unplaced.has(pair)).length >= 0.5 * pairs.length;
    return (
      isSure &&
      isLong &&
      !isHeld &&
      !rivals.some((rival) => overlapOf(rival, box) > 0.5 * areaOf(box))
    );
  });
  return { matches, checks, leftOver, missing };
}

/** Each two letters that follow each other. A Chinese character says as much alone. */
function pairsIn(text: string): Set<string> {
  const shape = shapeOf(text);
  const isHan = (at: number) => /\p{Script=Han}/u.test(shape[at]!);
  const pairs = Array.from(shape, (_, at) => shape.slice(at, at + (isHan(at) ? 1 : 2)));
  return new Set(pairs.filter((pair, at) => pair.length === 2 || isHan(at)));
}

/** For a text whose place is known: what is surely read there, if that is plainly something else. */
export function contradictionBy(line: ReadLine, text: string): TextCheck {
  const [said, read] = [shapeOf(text), shapeOf(line.text)];
  const valueOf = (written: string) =>
    /^-?\d+(?:\.\d+)?$/.exec(written.replace("−", "-").replace(/[,\s$¥€£%+]/g, ""))?.[0];
  const [saidValue, readValue] = [valueOf(text), valueOf(line.text)];
  // Local reading loses a sign or a digit far more often than it adds one.
  const isOtherNumber =
    saidValue && readValue && saidValue !== readValue && readValue.length >= saidValue.length;
  const isOtherWord =
    !said.includes(read) && distance(said, read) > (said && read.length > 2 ? 2 : 1);
  const isLegible = /^[ -~\p{scx=Han}\uff00-\uffef¥]*$/u.test(text);
  const differs = saidValue && readValue ? isOtherNumber : isOtherWord;
  return isLegible && differs && line.confidence >= 0.92
    ? { status: "contradicted", read: line.text, box: line.box }
    : { status: "inconclusive" };
}
