import { areaOf, contains, grow, heightOf, overlapOf, unionOf, widthOf } from "../pixels/box.ts";
import { distance, toHex } from "../pixels/color.ts";
import type { PixelBox } from "../pixels/raster.ts";
import type { ReadLine } from "../text/reading.ts";
import type { Edit } from "./edits.ts";

/** A longer line is quoted only around the change, and a quotation is cut at twice this. */
const shortLine = 48;
/** Below this a misread letter could pass for a changed one. */
const leastConfidence = 0.5;

/** An edit with the words that were read at its place in each picture. */
export function withWords(edit: Edit, linesBefore: ReadLine[], linesAfter: ReadLine[]): Edit {
  let [was, is] = [linesAt(linesBefore, edit.boxBefore), linesAt(linesAfter, edit.box)];
  if (edit.kind !== "changed") {
    const [box, lines] = edit.kind === "inserted" ? [edit.box, is] : [edit.boxBefore, was];
    const isWhole = lines.every((line) => contains(grow(box, 6), line.box));
    const words = lines.filter(({ confidence }) => confidence >= leastConfidence);
    const side = edit.kind === "inserted" ? "after" : "before";
    if (isWhole) return words.length > 0 ? { ...edit, [side]: quote(words) } : edit;
    // A word that was added to a line, or taken from it.
    was = linesAt(linesBefore, grow(edit.boxBefore, heightOf(box), 0));
    is = linesAt(linesAfter, grow(edit.box, heightOf(box), 0));
  }
  was = was.map((line) => around(line, edit.boxBefore));
  is = is.map((line) => around(line, edit.box));
  const isSure = [...was, ...is].every(({ confidence }) => confidence >= leastConfidence);
  if (was.length === 0 || is.length === 0 || !isSure) return edit;

  const [from, to] = [was, is].map((lines) => lines.map(({ box }) => box).reduce(unionOf));
  // A button is several times its label. Anything larger has changed in more than its words.
  const isWords = areaOf(edit.box) <= 8 * Math.max(areaOf(from!), areaOf(to!));
  if (!isWords || Math.max(was.length, is.length) > 4) return edit;
  const words = { before: quote(was), after: quote(is) };
  if (textOf(was) !== textOf(is)) {
    const boxes = { box: unionOf(edit.box, to!), boxBefore: unionOf(edit.boxBefore, from!) };
    return { ...edit, kind: "text", ...boxes, ...words };
  }
  const [old, fresh] = [was[0]!.color, is[0]!.color];
  if (distance(old, fresh) > 32 && Math.abs(widthOf(from!) - widthOf(to!)) <= 1) {
    return { ...edit, kind: "color", before: toHex(old), after: toHex(fresh) };
  }
  return { ...edit, kind: "changed", ...words };
}

function linesAt(lines: ReadLine[], box: PixelBox): ReadLine[] {
  return lines.filter((line) => {
    const shared = Math.min(line.box[3], box[3]) - Math.max(line.box[1], box[1]);
    return (
      overlapOf(line.box, box) > 0 && shared * 2 >= Math.min(heightOf(line.box), heightOf(box))
    );
  });
}

/** A long line cut to the words that meet `box`, and one more on each side. */
function around(line: ReadLine, box: PixelBox): ReadLine {
  const { glyphs } = line;
  if (glyphs.length <= shortLine) return line;
  const spaces = glyphs.flatMap(({ character }, at) => (character === " " ? at : []));
  const first = glyphs.findIndex(({ right }) => right > box[0]);
  const last = glyphs.findLastIndex(({ left }) => left < box[2]);
  const start = (spaces.filter((at) => at < first).at(-2) ?? -1) + 1;
  const kept = glyphs.slice(start, spaces.filter((at) => at > last)[1]);
  if (kept.length === 0) return line;
  return {
    ...line,
    text: kept.map(({ character }) => character).join(""),
    box: [Math.floor(kept[0]!.left), line.box[1], Math.ceil(kept.at(-1)!.right), line.box[3]],
    confidence: Math.min(...kept.map(({ confidence }) => confidence)),
  };
}

const textOf = (lines: ReadLine[]) => lines.map(({ text }) => text).join("\n");

function quote(lines: ReadLine[]): string {
  const text = textOf(lines);
  return text.length > 2 * shortLine ? `${text.slice(0, 2 * shortLine)}…` : text;
}
