import type { PixelBox } from "../../../bridge/image/pixels/raster.ts";
import type { ReadLine } from "../../../bridge/image/text/reading.ts";
import type { TrueLine } from "./truth.ts";

export interface Word {
  text: string;
  box: PixelBox;
}

export function wordsOf({ glyphs, box }: ReadLine): Word[] {
  const words: Word[] = [];
  for (const [at, { character, left, right }] of glyphs.entries()) {
    if (character === " ") continue;
    if (at === 0 || glyphs[at - 1]!.character === " ") {
      words.push({ text: "", box: [left, box[1], right, box[3]] });
    }
    words.at(-1)!.text += character;
    words.at(-1)!.box[2] = right;
  }
  return words;
}

/** Not counted: the curl of a quotation mark, the width of a sign, and spaces beside Chinese. */
const plain = (text: string) =>
  text
    .replace(/ ?([\p{scx=Han}\uff00-\uffef]) ?/gu, "$1")
    .normalize("NFKC")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/ ?(\p{scx=Han}) ?/gu, "$1");

/**
 * Gives each word to the nearest true line within two ems, so that no reader gains or loses by
 * where it ends a line, while an icon that is read as a letter spoils the label beside it.
 */
export function scoreLines(truth: TrueLine[], words: Word[]) {
  const read = new Map(truth.map((line) => [line, [] as Word[]]));
  const stray: Word[] = [];
  for (const word of words) {
    const [x, y] = [(word.box[0] + word.box[2]) / 2, (word.box[1] + word.box[3]) / 2];
    const gap = ({ box }: TrueLine) => Math.max(0, box[0] - x, x - box[2]);
    const [nearest] = truth
      .filter((line) => y >= line.box[1] && y < line.box[3] && gap(line) < 2 * line.fontPx)
      .sort((a, b) => gap(a) - gap(b));
    (nearest ? read.get(nearest)! : stray).push(word);
  }
  const wrong = [...read]
    .map(([line, found]) => {
      const inOrder = found.sort((a, b) => a.box[0] - b.box[0]);
      return { line, read: inOrder.map(({ text }) => text).join(" ") };
    })
    .filter(({ line, read }) => plain(read) !== plain(line.text));
  return { wrong, stray };
}
