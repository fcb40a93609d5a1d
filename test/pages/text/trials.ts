import { checkTranscript } from "../../../bridge/evidence/checks/text-transcript.ts";
import { checkText } from "../../../bridge/evidence/checks/text.ts";
import type { Reading } from "../../../bridge/image/text/reading.ts";
import type { Random } from "../random.ts";
import type { TrueLine } from "./truth.ts";

const number = /[-+$¥]?(?<![\w.])\d+(?:[.,:-]\d+)*%?(?![A-Za-z])/g;

/** `text` with one digit changed, or two different ones beside each other swapped. */
export function withSlip(text: string, random: Random): string {
  const pairs = [...text.matchAll(/(?=(\d)(?!\1)\d)/g)];
  if (pairs.length > 0 && random.chance(0.4)) {
    const { index } = random.pick(pairs);
    return text.slice(0, index) + text[index + 1] + text[index] + text.slice(index + 2);
  }
  const { index } = random.pick([...text.matchAll(/\d/g)]);
  return (
    text.slice(0, index) + ((Number(text[index]) + random.int(1, 9)) % 10) + text.slice(index + 1)
  );
}

/** What the text check says of each line and number on a page, as it is and with a slip in it. */
export function tryClaims(truth: TrueLine[], reading: Reading, random: Random) {
  const lines = truth.map(({ text }) => text);
  const numbers = lines.flatMap((line) => line.match(number) ?? []);
  const check = (quoted: boolean) => (text: string) => ({
    text,
    ...checkText(text, reading, { quoted }),
  });
  const slips = (texts: string[]) =>
    texts
      .filter((text) => /\d/.test(text))
      .flatMap((text) => [withSlip(text, random), withSlip(text, random)])
      // A slip can give what is written elsewhere on the page, and that is no false claim.
      .filter((slip) => !lines.some((line) => line.includes(slip)));
  return {
    true: [...lines.map(check(true)), ...numbers.map(check(false))],
    slippedQuotes: slips(lines).map(check(true)),
    slippedNumbers: slips(numbers).map(check(false)),
  };
}

/** What it says of a page's transcript: true, cut short, and spoilt in other ways. */
export function tryTranscripts(truth: TrueLine[], reading: Reading, random: Random) {
  const lines = truth.map(({ text, indent }) => " ".repeat(indent) + text);
  const numbered = random.pick([...lines.keys()].filter((at) => /\d/.test(lines[at]!)));
  const spoilt = [
    lines.toSpliced(random.int(0, lines.length - 1), 1),
    lines.toSpliced(random.int(0, lines.length - 1), 0, random.pick(lines)),
    lines.toReversed(),
    ...(numbered === undefined ? [] : [lines.with(numbered, withSlip(lines[numbered]!, random))]),
  ];
  return {
    true: checkTranscript(lines, reading),
    cutShort: checkTranscript(lines.slice(0, Math.floor(lines.length * 0.67)), reading),
    spoilt: spoilt.map((other) => checkTranscript(other, reading)),
  };
}
