import fc from "fast-check";
import { expect, test } from "vitest";
import { checkTable } from "../../../bridge/evidence/checks/text-table.ts";
import { checkTranscript } from "../../../bridge/evidence/checks/text-transcript.ts";
import { checkText, findText } from "../../../bridge/evidence/checks/text.ts";
import { seeded } from "../../pages/random.ts";
import { withSlip } from "../../pages/text/trials.ts";

/** A reading of text on a grid of 10 by 20 pixels. Two spaces part lines, and ? marks a doubtful one. */
function reading(rows, { unread = [], pitch } = {}) {
  const lines = rows.flatMap((row, y) =>
    [...row.matchAll(/\S+(?: \S+)*/g)].map(({ 0: written, index }) => {
      const [text, confidence] = written.endsWith("?")
        ? [written.slice(0, -1), 0.6]
        : [written, 0.98];
      const glyphs = text.split("").map((character, at) => ({
        character,
        confidence,
        left: 10 * (index + at),
        right: 10 * (index + at + 1),
      }));
      return {
        text,
        confidence,
        glyphs,
        pitch,
        box: [10 * index, 20 * y, 10 * (index + text.length), 20 * y + 14],
      };
    }),
  );
  return { lines, unread };
}

const receipt = [
  "Error 402: the card was",
  "declined.",
  "Payment was not received",
  "Balance: -250.00",
  "Order 48213",
  "Total    $1,042.50",
  "付款未完成，请重试",
];

test.each([
  ["Error 402: the card was declined.", "supported"],
  ["402", "supported"],
  ["Total $1,042.50", "supported"],
  ["付款未完成, 请重试", "supported"],
  ["Error 403", "contradicted"],
  ["$1,024.50", "contradicted"],
  ["Payment was received", "contradicted"],
  ["Balance: 250.00", "contradicted"],
  ["4821", "contradicted"],
  ["付款完成", "contradicted"],
  ["042.50", "inconclusive"],
  ["error 402", "inconclusive"],
  ["Error 4O2", "inconclusive"],
  ["Payment was not rec", "inconclusive"],
  ["Something else", "inconclusive"],
  ["", "inconclusive"],
])("%j is %s", (text, status) => {
  expect(checkText(text, reading(receipt)).status).toBe(status);
});

test("a contradiction gives what was read, and where", () => {
  expect(checkText("Order 48231", reading(receipt))).toEqual({
    status: "contradicted",
    read: "Order 48213",
    box: [0, 80, 110, 94],
  });
});

test("failing to read is no contradiction", () => {
  expect(checkText("Order 48214", reading(["Order 48213?"])).status).toBe("inconclusive");
  const unread = [[0, 20, 110, 34]];
  expect(checkText("Order 48214", reading(["Order 48213"], { unread })).status).toBe(
    "inconclusive",
  );
});

test("a count, or a value between the marks of an axis, is not contradicted", () => {
  const chart = reading(["12", "$30,000", "$20,000"]);
  for (const number of ["13", "$25,000"])
    expect(checkText(number, chart, { quoted: false }).status).toBe("inconclusive");
});

test("a text is found where it stands alone first, and supports only a box that is on it", () => {
  const page = reading(["Please save often", "", "", "Cancel      Save"]);
  expect(findText("save", page)).toEqual([
    [120, 60, 160, 74],
    [70, 0, 110, 14],
  ]);
  expect(checkText("Save", page, { within: [0, 55, 65, 80] }).status).toBe("inconclusive");
  expect(checkText("Save", page, { within: [115, 55, 165, 80] }).status).toBe("supported");
});

const code = ["def total(rows):", "    count = 120", "    return count", "print(total)"];
const editor = reading(code, { pitch: 10 });

test("a transcript is borne out only line for line", () => {
  expect(checkTranscript(code, editor)).toMatchObject({ borneOut: true, missing: [] });
  for (const spoilt of [
    code.with(2, "return count"),
    code.map((line) => line.replace("    ", "  ")),
    [code[0], `${code[1]} return count`, code[3]],
    [...code, code[3]],
    [],
  ]) {
    expect(checkTranscript(spoilt, editor).borneOut).toBe(false);
  }
  expect(checkTranscript(code, { ...editor, unread: [[0, 80, 90, 94]] }).borneOut).toBe(false);
});

test("a transcript's missing, swapped and reworded lines are named", () => {
  const statuses = (lines) =>
    checkTranscript(lines, editor)
      .lines.map(({ status }) => status[0])
      .join("");
  expect(checkTranscript(code.slice(0, 2), editor).missing.map(({ text }) => text)).toEqual([
    "return count",
    "print(total)",
  ]);
  expect(statuses([code[0], code[2], code[1], code[3]])).toBe("sccs");
  expect(statuses(code.with(2, "    raise error"))).toBe("sscs");
});

const sheet = reading([
  "Name     Owed     Paid",
  "Alice    120      75",
  "Bob      340",
  "Carol    15       60",
]);
const rows = [
  ["Name", "Owed", "Paid"],
  ["Alice", "120", "75"],
  ["Bob", "340", ""],
  ["Carol", "15", "60"],
];

test("a table is borne out only whole", () => {
  expect(checkTable(rows, sheet).borneOut).toBe(true);
  expect(
    checkTable(
      rows.map((row) => row.slice(0, 2)),
      sheet,
    ).borneOut,
  ).toBe(false);
  const short = checkTable(rows.slice(0, 3), sheet);
  expect([short.borneOut, ...short.missing.map(({ text }) => text)]).toEqual([
    false,
    "Carol",
    "15",
    "60",
  ]);
});

test.each([
  [1, ["Alice", "126", "75"], "120"],
  [2, ["Bob", "", "340"], "340"],
  [3, ["Carol", "60", "15"], "15"],
  [3, ["Carol", "16", "60"], "15"],
])("row %i as %j is contradicted in its cell", (at, row, read) => {
  const { borneOut, cells } = checkTable(rows.with(at, row), sheet);
  expect([borneOut, cells[at][1]]).toMatchObject([false, { status: "contradicted", read }]);
});

test("no slip in a number is supported or borne out, and no true line is contradicted", () => {
  const number = fc.integer({ min: 100, max: 9_999_999 }).map((value) => (value / 100).toFixed(2));
  fc.assert(
    fc.property(
      fc.uniqueArray(number, { minLength: 1, maxLength: 6 }),
      fc.nat(),
      (numbers, seed) => {
        const lines = numbers.map((value) => `Paid ${value} today`);
        const slip = withSlip(lines[0], seeded(seed));
        fc.pre(!lines.includes(slip));
        expect(checkText(slip, reading(lines)).status).not.toBe("supported");
        expect(checkTranscript(lines.with(0, slip), reading(lines)).borneOut).toBe(false);
        expect(checkTranscript(lines, reading(lines)).borneOut).toBe(true);
      },
    ),
    { seed: 15 },
  );
});

test.each([
  ["SEND TO: Loading Bay 7", "SEND To: Loading Bay", "inconclusive"],
  ["SEND TO: Loading Bay 7", "SEND To: Loading Bay 4", "contradicted"],
  [
    "会议改到周五 14:45，请大家提前准备材料",
    "会议改到周五 4:45,，请大家提前准备材料",
    "inconclusive",
  ],
  [
    "会议改到周五 14:45，请大家提前准备材料",
    "会议改到周五 16:45，请大家提前准备材料",
    "contradicted",
  ],
])("two harmless slips are harmless together: %j read as %j is %s", (text, read, status) => {
  expect(checkText(text, reading([read])).status).toBe(status);
});
