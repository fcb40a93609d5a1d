import { heightOf, unionOf } from "../../image/pixels/box.ts";
import type { PixelBox } from "../../image/pixels/raster.ts";
import { onOneRow } from "../../image/text/order.ts";
import type { Glyph, Reading, ReadLine } from "../../image/text/reading.ts";

/** A character other than a space, and what lies before it. A line's end may stand for either. */
export interface Letter {
  character: string;
  before: "nothing" | "space" | "line end";
}

export interface ReadLetter extends Letter {
  glyph: Glyph;
  line: ReadLine;
}

/** Lines that a quotation could run through: along a row, or down a paragraph. */
export interface Passage {
  letters: ReadLetter[];
  text: string;
}

export type Match = ReadLetter[];

const isChinese = (character: string) => /[\p{scx=Han}\uff00-\uffef]/u.test(character);

/** Folds only what pixels of text cannot show: a sign's width, a quote's curl, a dash's length. */
function fold(character: string): string {
  if (/[\uff01-\uff5e…￥]/.test(character)) return character.normalize("NFKC");
  return character
    .replace(/[‘’]/, "'")
    .replace(/[“”]/, '"')
    .replace(/[‐-—−]/, "-");
}

function lettersOf<Item>(
  items: Item[],
  characterOf: (item: Item) => string,
): (Letter & { item: Item })[] {
  const letters: (Letter & { item: Item })[] = [];
  let before: Letter["before"] = "line end";
  for (const item of items) {
    const written = characterOf(item);
    if (/\s/.test(written)) {
      if (before === "nothing") before = "space";
      continue;
    }
    // Chinese is written with and without spaces beside it, and its signs carry their own.
    if (isChinese(written)) before = "line end";
    for (const character of fold(written).split("")) {
      letters.push({ character, before, item });
      before = "nothing";
    }
    if (isChinese(written)) before = "line end";
  }
  return letters;
}

export const lettersIn = (text: string): Letter[] =>
  lettersOf(Array.from(text.normalize()), (character) => character);
export const textOf = (letters: Letter[]) => letters.map(({ character }) => character).join("");

const known = new WeakMap<Reading, { rows: Passage[]; all: Passage[] }>();

export function passagesOf(reading: Reading) {
  if (known.has(reading)) return known.get(reading)!;
  const letters = new Map(
    reading.lines.map((line) => [
      line,
      lettersOf(line.glyphs, (glyph) => glyph.character).map(({ item, ...letter }) => ({
        ...letter,
        glyph: item,
        line,
      })),
    ]),
  );
  const passageOf = (lines: ReadLine[]): Passage => {
    const all = lines.flatMap((line) => letters.get(line)!);
    return { letters: all, text: textOf(all) };
  };
  const fromTop = reading.lines.toSorted((a, b) => a.box[1] - b.box[1]);
  const fromLeft = reading.lines.toSorted((a, b) => a.box[0] - b.box[0]);
  const rows = chain(fromLeft, onOneRow)
    .sort((a, b) => a[0]!.box[1] - b[0]!.box[1])
    .map(passageOf);
  const paragraphs = chain(fromTop, wrapsTo).filter((lines) => lines.length > 1);
  const passages = { rows, all: [...rows, ...paragraphs.map(passageOf)] };
  known.set(reading, passages);
  return passages;
}

function chain(
  lines: ReadLine[],
  follows: (last: PixelBox, next: PixelBox) => boolean,
): ReadLine[][] {
  const chains: ReadLine[][] = [];
  for (const line of lines) {
    const open = chains.findLast((others) => follows(others.at(-1)!.box, line.box));
    if (open) open.push(line);
    else chains.push([line]);
  }
  return chains;
}

function wrapsTo(last: PixelBox, next: PixelBox): boolean {
  const isBelow =
    !onOneRow(last, next) && next[1] - last[3] < 1.4 * Math.max(heightOf(last), heightOf(next));
  return isBelow && next[0] < last[2] && last[0] < next[2];
}

/** Whether a quotation may start or end before `at`: not inside a word, a number or its sign. */
export function isBoundary(letters: Letter[], at: number): boolean {
  if (letters[at]?.before !== "nothing") return true;
  const attached = (index: number) =>
    letters[index + 1]?.before === "nothing" ? (letters[index]?.character ?? " ") : " ";
  const before = attached(at - 2) + attached(at - 1);
  const after =
    letters[at]!.character +
    (letters[at + 1]?.before === "nothing" ? letters[at + 1]!.character : " ");
  return !/[\p{L}\d_]\n[\p{L}\d_]|\d\n[.,:]\d|\d[.,:]\n\d|[^\p{L}\d][-.]\n[\p{L}\d]/u.test(
    `${before}\n${after}`,
  );
}

/** Each place where `quote` is read, as whole words and with its spaces. */
export function matchesOf(quote: Letter[], passages: Passage[], ignoreCase = false): Match[] {
  const cased = (text: string) =>
    ignoreCase ? text.replace(/[A-Z]/g, (letter) => letter.toLowerCase()) : text;
  const wanted = cased(textOf(quote));
  const matches = new Map<ReadLetter, Match>();
  for (const { letters, text } of wanted ? passages : []) {
    const searched = cased(text);
    for (let at = searched.indexOf(wanted); at >= 0; at = searched.indexOf(wanted, at + 1)) {
      const match = letters.slice(at, at + wanted.length);
      const isWhole = isBoundary(letters, at) && isBoundary(letters, at + wanted.length);
      if (
        isWhole &&
        match.every((letter, index) => index === 0 || isSpacedAlike(quote, match, index))
      ) {
        matches.set(match[0]!, match);
      }
    }
  }
  return [...matches.values()];
}

function isSpacedAlike(quote: Letter[], match: Match, at: number): boolean {
  const [quoted, read] = [quote[at]!.before, match[at]!.before];
  // Two cells, or two numbers one above the other, do not make one number.
  const joinsDigits = /\d\d/.test(quote[at - 1]!.character + quote[at]!.character);
  if (quoted === "nothing" && read === "line end" && joinsDigits) return false;
  return quoted === read || quoted === "line end" || read === "line end";
}

export function boxOf(match: Match): PixelBox {
  const boxes = match.map(({ glyph, line: { box, glyphs } }): PixelBox => [
    glyph === glyphs[0] ? box[0] : Math.max(box[0], Math.floor(glyph.left)),
    box[1],
    glyph === glyphs.at(-1) ? box[2] : Math.min(box[2], Math.ceil(glyph.right)),
    box[3],
  ]);
  return boxes.reduce(unionOf);
}

export function isWholeLines(match: Match): boolean {
  const [first, last] = [match[0]!, match.at(-1)!];
  return first.glyph === first.line.glyphs[0] && last.glyph === last.line.glyphs.at(-1);
}

/** A match as it was read, with its spaces. */
export function wordingOf(match: Match): string {
  const parts = [...new Set(match.map(({ line }) => line))].map((line) => {
    const own = match.filter((letter) => letter.line === line);
    const [from, to] = [own[0]!, own.at(-1)!].map(({ glyph }) => line.glyphs.indexOf(glyph));
    return line.glyphs
      .slice(from, to! + 1)
      .map(({ character }) => character)
      .join("");
  });
  return parts.join(" ");
}
