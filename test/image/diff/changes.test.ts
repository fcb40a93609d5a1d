import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { describeChange } from "../../../bridge/image/diff/change.ts";
import { changesBetween } from "../../../bridge/image/diff/changes.ts";
import { heatMap } from "../../../bridge/image/diff/heat-map.ts";
import { contains, moveBox } from "../../../bridge/image/pixels/box.ts";
import { colorAt } from "../../../bridge/image/pixels/color.ts";
import { wholeBox } from "../../../bridge/image/pixels/raster.ts";
import { seeded } from "../../pages/random.ts";
import { canvas, speckled } from "../pixels/canvas.ts";

/** Strokes that stand in for a line of text: the same for the same seed. */
function words(seed, left, top, width = 160, color = "222") {
  const random = seeded(seed);
  return Array.from({ length: width / 4 }, (_, at) => {
    const [from, to] = [random.int(0, 5), random.int(7, 12)];
    return [[left + at * 4, top + from, left + at * 4 + 2, top + to], color];
  });
}
const lines = (seeds, left, top) => seeds.flatMap((seed, at) => words(seed, left, top + at * 30));
const sidebar = [[[0, 0, 200, 400], "dde"], ...lines([90, 91, 92, 93, 94, 95, 96], 20, 20)];
const page = (height, ...fills) => canvas(640, height, "fff", ...sidebar, ...fills.flat());

async function changes(before, after, options = {}) {
  const found = await changesBetween(before, after, { tolerance: 6, ...options });
  return found.changes.map(describeChange);
}

describe("beside a fixed sidebar", () => {
  const before = page(400, lines([1, 2, 3, 4, 5, 6], 240, 40));
  const banner = [[[240, 100, 600, 130], "fc0"]];
  const after = page(400, lines([1, 2], 240, 40), banner, lines([3, 4, 77, 6], 240, 150));

  test("an insertion, what it pushed down and the change inside that are three changes", async () => {
    expect(await changes(before, after)).toMatchObject([
      { kind: "inserted", box_px: [240, 100, 600, 130] },
      { kind: "changed", box_px: [expect.any(Number), 210, expect.any(Number), 222] },
      { kind: "moved", dx: 0, dy: 50 },
    ]);
  });

  test("the other way round it is a removal, with its box in the first picture", async () => {
    expect(await changes(after, before)).toMatchObject([
      { kind: "removed", box_px: [240, 100, 600, 130] },
      { kind: "changed" },
      { kind: "moved", dy: -50 },
    ]);
  });

  test("an ignored box of the second picture hides what moved into it, and no more", async () => {
    const found = await changes(before, after, { ignore: [[230, 205, 420, 230]] });
    expect(found.map(({ kind }) => kind)).toEqual(["inserted", "moved"]);
  });

  test("the heat map shows what is new and what changed, and not what only moved", async () => {
    const { aligned, added } = await changesBetween(before, after, { tolerance: 6 });
    const map = heatMap(aligned, added);
    const row = (y) => new Set(Array.from({ length: 160 }, (_, x) => colorAt(map, 240 + x, y)));
    expect(colorAt(map, 300, 110)).toBe("#69e969");
    expect([row(211).has("#ff0000"), row(181).has("#ff0000")]).toEqual([true, false]);
  });
});

test("what is pushed out of a viewport is not called removed", async () => {
  const seeds = Array.from({ length: 12 }, (_, at) => at);
  const before = page(400, lines(seeds, 240, 40));
  const after = page(400, words(50, 240, 40), lines(seeds.slice(0, -1), 240, 70));
  const found = await changesBetween(before, after, { tolerance: 6 });
  expect(found.changes.map(({ kind }) => kind)).toEqual(["inserted", "moved"]);
  expect(found.leftView).toEqual([240, 370, 398, expect.any(Number)]);
});

test("a rule that fits far away by chance inserts and removes nothing", async () => {
  const rule = (y) => [[[240, y, 600, y + 1], "888"]];
  const before = page(400, lines([1, 2, 3, 4], 240, 40), rule(330));
  const after = page(400, rule(20), lines([5, 6, 7, 8], 240, 40));
  const large = (await changes(before, after)).filter(({ box_px }) => box_px[3] - box_px[1] > 20);
  expect(large).toEqual([]);
});

test("a line that goes to the end of a list has moved", async () => {
  const list = (seeds) => page(400, lines(seeds, 240, 40));
  expect(await changes(list([1, 2, 3, 4, 5]), list([2, 3, 4, 1, 5]))).toMatchObject([
    { kind: "moved", dy: -30 },
    { kind: "moved", dy: 90 },
  ]);
});

test.each([
  [1, 0],
  [0, -1],
  [7, 5],
  [0, 150],
])("a button that moves by %i, %i is one move", async (dx, dy) => {
  const box = [300, 100, 420, 140];
  const button = (x, y) =>
    page(400, [[moveBox(box, x, y), "36c"]], words(1, 330 + x, 114 + y, 60, "fff"));
  const found = await changes(button(0, 0), button(dx, dy));
  expect(found).toMatchObject([{ kind: "moved", dx, dy }]);
  expect(contains([299 + dx, 99 + dy, 421 + dx, 141 + dy], found[0].box_px)).toBe(true);
});

test("a bar that grows has neither moved nor been recoloured", async () => {
  const bar = (end) =>
    page(400, [
      [[240, 50, 600, 70], "eee"],
      [[240, 50, end, 70], "36c"],
    ]);
  expect(await changes(bar(400), bar(470), { explain: true })).toEqual([
    { kind: "changed", box_px: [400, 50, 470, 70] },
  ]);
});

test("a new fill does not hide a new label on it", async () => {
  const button = (fill, seed) =>
    page(400, [[[300, 100, 500, 160], fill]], words(seed, 330, 124, 60));
  const found = await changesBetween(button("fff3cd", 1), button("cfe2ff", 2), { tolerance: 6 });
  expect(found.changes.map(({ box }) => box[1])).toEqual([
    100,
    expect.toSatisfy((top) => top >= 124),
  ]);
});

test("any two pictures give boxes inside them, and a picture has no change from itself", async () => {
  const property = fc.asyncProperty(speckled, speckled, async (a, b) => {
    for (const { box, boxBefore } of (await changesBetween(a, b, { tolerance: 6 })).changes) {
      expect([contains(wholeBox(b), box), contains(wholeBox(a), boxBefore)]).toEqual([true, true]);
    }
    expect(await changesBetween(a, a, { tolerance: 6 })).toMatchObject({
      identical: true,
      changes: [],
    });
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
