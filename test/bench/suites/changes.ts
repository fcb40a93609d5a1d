// Pages of Bulma, on which the diff was not tuned, are rendered in Chromium before and after one
// insertion and up to three other edits: a word or digit, a colour, a nudge of 1-4 px, a removal.
// The truth is the DOM's, and `score` says what counts. They vary in width, theme and pixel ratio,
// and are whole pages or viewports, with or without a fixed sidebar. PAIRS sets how many there are.
// The lookalikes are small glyphs such as 6 and 8, in four fonts, three sizes and two weights.
import { changesBetween } from "../../../bridge/image/diff/changes.ts";
import { launchChromium } from "../../chromium.ts";
import { editedPair } from "../../image/diff/edited-pair.ts";
import { changedCells, glyphSheet } from "../../image/diff/glyphs.ts";
import { score } from "../../image/diff/score.ts";
import { decode } from "../../pages/render.ts";
import type { Row } from "../row.ts";

const pairs = Number(process.env.PAIRS ?? 30);

export default async function* (): AsyncGenerator<Row> {
  const browser = await launchChromium();
  try {
    const total = { edits: 0, missed: 0, misnamed: 0, invented: 0, overOne: 0 };
    for (let seed = 1000; seed < 1000 + pairs; seed++) {
      const { before, after, truth } = await editedPair(browser, "bulma", seed);
      const settings = { tolerance: 6, explain: true };
      const { changes } = await changesBetween(await decode(before), await decode(after), settings);
      const { missed, misnamed, invented } = score(changes, truth);
      total.edits += truth.edits.length;
      total.missed += missed.length;
      total.misnamed += misnamed.length;
      total.invented += invented.length;
      total.overOne += +(invented.length > 1);
    }
    const right = (wrong: number) => ({ value: 100 - (100 * wrong) / total.edits, unit: "%" });
    const name = `${total.edits} edits in ${pairs} pairs`;
    yield { name: `${name}: found`, ...right(total.missed), target: { atLeast: 95 } };
    yield { name: `${name}: named rightly`, ...right(total.misnamed), target: { atLeast: 90 } };
    const value = total.invented / pairs;
    yield { name: "false changes", value, unit: "a pair", target: { atMost: 1 } };
    yield { name: "pairs with more than one false change", value: total.overOne, unit: "pairs" };

    const sheet = await glyphSheet(browser, {});
    for (const [what, settings] of Object.entries({
      "lookalike swapped": { side: 1 },
      "lookalike swapped, at twice the pixel ratio": { side: 1, ratio: 2 },
      "the same text, at twice the pixel ratio": { ratio: 2 },
      "the same text, 0.25 px along": { shift: 0.25 },
      "the same text, 0.5 px along": { shift: 0.5 },
    })) {
      const { length } = await changedCells(sheet, await glyphSheet(browser, settings));
      yield { name: `${what}: called changed`, value: length, unit: `of ${sheet.cells.length}` };
    }
  } finally {
    await browser.close();
  }
}
