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
        if (edits <= most) rivals.push({ match: passage.letters.slice(from, to), edits });
      }
    }
  }
  const extra = ({ match }: Rival) => Math.abs(match.length - quote.length);
  return rivals.sort((a, b) => a.edits - b.edits || extra(a) - extra(b));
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
