import fc from "fast-check";
import { expect, test } from "vitest";
import { checkClaim } from "../../../bridge/evidence/checks/check-claim.ts";
import type { PixelBox } from "../../../bridge/image/pixels/raster.ts";
import { canvas } from "../../image/pixels/canvas.ts";

const strokes = (left: number, top: number, hex: string) =>
  Array.from({ length: 8 }, (_, n): [PixelBox, string] => [
    [left + 7 * n, top + (n % 2) * 4, left + 7 * n + 2, top + 12],
    hex,
  ]);
const page = canvas(
  1000,
  600,
  "fff",
  [[100, 100, 220, 140], "2563eb"],
  ...strokes(130, 114, "fff"),
  [[400, 100, 520, 140], "dc2626"],
  [[401, 101, 519, 139], "fff"],
  ...strokes(430, 114, "15803d"),
  ...strokes(700, 114, "111"),
  [[600, 300, 950, 550], "16a34a"],
);
const places: Record<string, PixelBox> = {
  "blue button": [110, 95, 235, 138],
  "red outline with green text": [392, 104, 510, 146],
  "black text": [695, 111, 755, 129],
  "empty place": [100, 300, 220, 340],
  "inside of a green block": [740, 400, 780, 430],
};

const cases: Record<string, Record<string, string[]>> = {
  "blue button": {
    supported: [
      'A "Save" button',
      "A blue button",
      "Blue button at the top",
      "White text on a blue button",
      "The fill is #2563eb",
      "The button below the red banner is blue",
      "蓝底白字的按钮",
      "红色横幅下方的深蓝色按钮",
      'A blue "Red alert" button',
      "The button reads 'red'",
      "The Red Hat button",
      "领取红包的按钮",
      "金字塔和财政赤字的按钮",
      "按钮上写着“红色”",
      "The link to issue #404",
      "A button for the red team",
      "The user's button is blue and it's wide",
    ],
    contradicted: [
      "A red button",
      "Red button",
      "The button is green",
      "White text on a red button",
      "红色按钮",
      "按钮是绿色的",
      "红底白字的按钮",
      "The fill is #dc2626",
      "The fill is #f00",
      'A dark-red "Blue" button',
      "The button below the title is orange",
      "A black button",
      "The color of the button is red",
      "The button in the top right is green",
      "红色的“删除”按钮",
      "页面上方的红色按钮",
      "红色按钮位于标题下方",
      "A red Submit button",
      "A red button with no icon",
      "A bright-green button",
      "The selected tab is red",
      "The error code is red",
    ],
    inconclusive: [
      "The button is not red",
      "The button isn't red",
      "按钮不是红色",
      "The button should be red",
      "The button changed from green to red",
      "The red badge is missing",
      "A button left of the red banner",
      "A white button",
      "An indigo button",
      "The option Green",
      "The button reads red",
      "Orange County button",
      "There is no button here",
      "The code sets color: red",
      "A blue or green button",
      "A button with white space around it",
      "The class is bg-red-500",
      "The value is red",
      "The options are red, green and yellow",
      "It is not red, green or pink",
    ],
  },
  "red outline with green text": {
    supported: [
      "A red button",
      "A green button",
      "A white button with a red border",
      "绿色文字的按钮",
    ],
    contradicted: ["A purple button", "A blue border"],
  },
  "black text": {
    supported: ["Black text", "Black text on a white background", "黑色文字"],
    contradicted: ["Red text"],
    inconclusive: ["White text"],
  },
  "empty place": {
    supported: ["This area is blank", "The background is white", "这里是空白区域"],
    contradicted: [
      'A "Save" button',
      "A search icon in the corner",
      "保存按钮",
      "A red area",
      "A white button",
      'The label "No results"',
      "A cat",
    ],
    inconclusive: [
      "There is no error message",
      "The logo is missing",
      "The cart is empty",
      "没有按钮",
      "The gap between the cards",
      "The path starts here",
      "The red badge was removed",
    ],
  },
  "inside of a green block": {
    supported: ["A green block"],
    contradicted: ["A red block"],
    inconclusive: ["A block", "A button"],
  },
};

const rows = Object.entries(cases).flatMap(([place, verdicts]) =>
  Object.entries(verdicts).flatMap(([verdict, statements]) =>
    statements.map((statement) => [place, statement, verdict]),
  ),
);

test.each(rows)("at the %s, «%s» is %s", (place, statement, verdict) => {
  expect(checkClaim(page, places[place], statement).verdict).toBe(verdict);
});

test("a check gives the fitted box and the thing's own colour", () => {
  expect(checkClaim(page, places["blue button"], "A red button")).toMatchObject({
    box_px: [100, 100, 220, 140],
    color: "#2563eb",
    reason: "Nothing at the box is red; it measures #2563eb.",
  });
  expect(checkClaim(page, places["black text"], "Text").color).toBe("#111111");
});

test("quoted text never changes a verdict", () => {
  const word = fc.oneof(
    fc.constantFrom("red", "not", "红色", "#f00", "missing", "blank", ","),
    fc.string(),
  );
  const property = fc.property(fc.array(word), (words) => {
    const statement = `A blue “${words.join(" ")} ” button`;
    expect(checkClaim(page, places["blue button"], statement).verdict).toBe("supported");
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a very long or unbalanced statement still gets a verdict", () => {
  for (const piece of ["red, ", "red ", "“", " '", "红", "below the "]) {
    expect(checkClaim(page, places["blue button"], piece.repeat(50_000)).box_px).toEqual([
      100, 100, 220, 140,
    ]);
  }
});

test.each([
  "The button has blue text on a white background",
  "The button has a white background",
  "按钮是白底蓝字",
])("white text on blue does not support %j", (statement) => {
  expect(checkClaim(page, places["blue button"]!, statement).verdict).toBe("inconclusive");
});

test("a failed check is not contradicted by the absence of what it looked for", () => {
  const verdictOn = (place, statement) => checkClaim(page, places[place]!, statement).verdict;
  expect(verdictOn("blue button", "the button is red => fail")).toBe("inconclusive");
  expect(verdictOn("empty place", "a Save button is shown => fail")).toBe("inconclusive");
  expect(verdictOn("blue button", "the button is red => pass")).toBe("contradicted");
});
