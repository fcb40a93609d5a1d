import { distance } from "fastest-levenshtein";
import { isBoundary, textOf, type Letter, type Match, type Passage } from "./text-search.ts";

/** Something read that is nearly a quotation. */
export interface Rival {
  match: Match;
  edits: number;
}

/** A character read with this confidence can stand against the model's. */
const sure = 0.9;

const lookalikes = { o: /[0q©®]/g, l: /[1i]/g, s: /5/g, b: /8/g, z: /2/g, g: /9/g, m: /rn/g };

/** What is left of a text once all that local reading is known to confuse is made alike. */
export function shapeOf(text: string): string {
  return Object.entries(lookalikes)
    .reduce((shape, [letter, others]) => shape.replace(others, letter), text.toLowerCase())
    .normalize("NFD")
    .replace(/[^\p{L}\d]/gu, "");
}

/** The runs of whole words within a few edits of `quote`, nearest first. */
export function rivalsOf(quote: Letter[], passages: Passage[]): Rival[] {
  const wanted = textOf(quote);
  const most = Math.min(4, 1 + Math.floor(wanted.length / 12));
  const sorted = (text: string) => text.split("").sort().join("");
  const rivals: Rival[] = [];
  for (const passage of passages) {
    const ends = boundariesOf(passage);
    for (const from of ends) {
      for (
        let to = from + Math.max(1, wanted.length - most);
        to <= from + wanted.length + most;
        to++
      ) {
        if (!ends.has(to)) continue;
        const read = passage.text.slice(from, to);
        let edits = distance(wanted, read);
        // Two characters that changed places are one slip.
        if (edits === 2 && sorted(read) === sorted(wanted)) edits = 1;
        if (edits > most) continue;
        const match = passage.letters.slice(from, to);
        if (!borrows(match)) rivals.push({ match, edits });
      }
    }
  }
  const extra = ({ match }: Rival) => Math.abs(match.length - quote.length);
  return rivals.sort((a, b) => a.edits - b.edits || extra(a) - extra(b));
}

/** Whether it reaches into another line for only a character or two. */
function borrows(match: Match): boolean {
  return [match[0]!, match.at(-1)!].some(({ line }) => {
    const own = match.filter((letter) => letter.line === line).length;
    return own < match.length && own < Math.min(3, line.glyphs.length);
  });
}

/** A stretch of one line that is the quotation with a word or two more inside it, surely read. */
export function fullerThan(quote: Letter[], rows: Passage[]): Match | undefined {
  const wanted = textOf(quote);
  const least = /\p{Script=Han}/u.test(wanted) ? 2 : 4;
  for (const { letters, text } of wanted.length < 2 * least ? [] : rows) {
    const start = wanted.slice(0, least);
    for (let from = text.indexOf(start); from >= 0; from = text.indexOf(start, from + 1)) {
      for (let more = least / 2; more <= 3 * least; more++) {
        const match = letters.slice(from, from + wanted.length + more);
        const isWhole = isBoundary(letters, from) && isBoundary(letters, from + match.length);
        if (
          !isWhole ||
          match[0]!.line !== match.at(-1)!.line ||
          !textOf(match).endsWith(wanted.slice(-least))
        )
          continue;
        const { quoted, read, isSure } = differenceOf(quote, match);
        if (quoted === "" && isSure && read.length === more && /^[\p{L}\d']+$/u.test(read))
          return match;
      }
    }
  }
  return undefined;
}

const boundaries = new WeakMap<Passage, Set<number>>();

function boundariesOf(passage: Passage): Set<number> {
  if (!boundaries.has(passage)) {
    const places = Array.from({ length: passage.letters.length + 1 }, (_, at) => at);
    boundaries.set(passage, new Set(places.filter((at) => isBoundary(passage.letters, at))));
  }
  return boundaries.get(passage)!;
}

/** The parts of both that lie between what they begin and end with alike. */
export function differenceOf(quote: Letter[], match: Match) {
  const same = (a?: Letter, b?: Letter) => a && a.character === b?.character;
  let [head, tail] = [0, 0];
  while (same(quote[head], match[head])) head++;
  const left = Math.min(quote.length, match.length) - head;
  while (tail < left && same(quote.at(-1 - tail), match.at(-1 - tail))) tail++;
  const read = match.slice(head, match.length - tail);
  // Where a character is lacking, its neighbours answer for it.
  const witnesses =
    match.length < quote.length
      ? match.slice(Math.max(0, head - 1), match.length - tail + 1)
      : read;
  return {
    quoted: textOf(quote.slice(head, quote.length - tail)),
    read: textOf(read),
    isSure: witnesses.every(({ glyph }) => glyph.confidence >= sure),
  };
}
