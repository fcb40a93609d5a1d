import fc from "fast-check";
import { expect, test } from "vitest";
import { csvOf } from "../../extension/popup/answer/csv.ts";
import { tokensOf, wordsOf } from "../../extension/popup/answer/tokens.ts";
import { forPeople, proseOf } from "../../extension/popup/answer/wording.ts";
import { placeLabels } from "../../extension/popup/picture/labels.ts";
import recorded from "../bench/recorded/replies-tune.json" with { type: "json" };

test.each([
  "__init__.py and _private_",
  "2*3*4 and 2**3 + 4**2",
  "src/**/*.ts or *.js and *.css",
  String.raw`\\server\_share\*`,
  'it reads "**bold** `x`"',
  "# 3",
  "1. Open",
  "~5 to ~7 &amp; <b>x</b>",
])("%s shows as it was read", (text) => {
  expect(wordsOf(tokensOf(text))).toBe(text);
});

test("nesting of any depth is shown", () => {
  expect(tokensOf(`${">".repeat(20_000)} deep\nend`).length).toBeGreaterThan(0);
});

test.each([
  ["The button at [[1, 2, 30, 40]] is blue", "The button is blue"],
  [
    "<｜｜ref｜｜>按钮<｜｜/ref｜｜><｜｜box｜｜>[[1,2,3,4],[5,6,7,8]]<｜｜/box｜｜>可用",
    "按钮可用",
  ],
  ["Save (`x`) ([[1,2,3,4]])", "Save (`x`)"],
  ['it reads "media_001 [[1,2,3,4]]" in media_002_t1', 'it reads "media_001 [[1,2,3,4]]" in b.png'],
  ["the matrix is [[1,2],[3,4]]", "the matrix is [[1,2],[3,4]]"],
  ["[[1,2,3,4]]", "[[1,2,3,4]]"],
])("%s is worded for a person", (text, worded) => {
  expect(forPeople(text, ["a.png", "b.png"], false)).toBe(worded);
});

test("of a model's replies, only the code that some give is left beside their claims", () => {
  const replies = recorded.cases.filter(({ request }) => request.scenario !== "table");
  expect(replies.flatMap(({ a, b }) => [a, b].map(proseOf)).filter(Boolean)).toEqual([
    expect.stringMatching(/^def retry[^]*2 \*\* n\)$/),
    expect.stringMatching(/^services:[^]*unless-stopped$/),
  ]);
});

test("no cell of a CSV is run or changed by a spreadsheet, and the others stay as they are", () => {
  const risky = ["=1+1", " +1", "-2", "@SUM(A1)", "007", "4111111111111111", "1e5", "1-2"];
  for (const cell of risky) expect(csvOf([[cell]])).toBe(`"'${cell}"`);
  expect(
    csvOf([
      ["a;=1", 'say "hi", ok'],
      ["42.50", "北京"],
    ]),
  ).toBe(`"a;'=1","say ""hi"", ok"\r\n"42.50","北京"`);
});

test("up to 30 boxes anywhere each get a number, inside the frame and clear of the others", () => {
  const box = fc
    .tuple(fc.nat(380), fc.nat(190), fc.nat(400), fc.nat(200))
    .map(([x, y, width, height]) => [x, y, Math.min(400, x + width), Math.min(200, y + height)]);
  const property = fc.property(fc.array(box, { maxLength: 30, size: "max" }), (boxes) => {
    const targets = boxes.map((one) => ({ box: one, digits: 2 }));
    const rects = placeLabels(targets, { bounds: [0, 0, 400, 200], inkIn: () => 0 }).map(
      (label) => label.rect,
    );
    for (const [left, top, right, bottom] of rects) {
      expect(Math.min(left, top, 400 - right, 200 - bottom)).toBeGreaterThanOrEqual(0);
      const met = rects.filter((r) => r[0] < right && left < r[2] && r[1] < bottom && top < r[3]);
      expect(met).toHaveLength(1);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});
