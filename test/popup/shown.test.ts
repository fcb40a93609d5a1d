import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scenarioNames } from "../../shared/evidence.ts";
import { showResult } from "../../bridge/native-host/shown.ts";
import { scenario, shown } from "../../shared/popup.ts";

const claim = { statement: "a", status: "confirmed", evidence_state: "visible_fact" };
const result = ({ text = "yes", claims = [], warnings = [], ...more }) => ({
  answer: text,
  answer_status: "confirmed",
  final_text: text,
  rounds: [{ final_text: text }],
  consensus: { claims },
  evidence_packet: { media: [] },
  warnings,
  session_id: "session_1",
  run_id: "run_1",
  sends: 2,
  ...more,
});

test("a transcript is split by image, and its marks of doubt leave the text", () => {
  const transcript = "⟦media_001⟧\nTotal ⟦or: Tota1 ⟧ ⟦or: Totl⟧\n  4.00\n⟦media_002⟧\nPaid ⟦?⟧";
  const line = (text, is_doubtful) => ({ text, is_doubtful });
  expect(showResult(result({ transcript })).transcripts).toEqual([
    { media_id: "media_001", lines: [line("Total", true), line("  4.00", false)] },
    { media_id: "media_002", lines: [line("Paid", true)] },
  ]);
});

test("a box or a point is shown alike whether a claim has none, one or several", () => {
  const [box, point] = [
    [1, 2, 3, 4],
    [5, 6],
  ];
  const claims = [
    claim,
    { ...claim, box_px: box, point_px: point },
    { ...claim, box_px: [box, box, box, box], point_px: [point, point] },
  ];
  expect(showResult(result({ claims }))).toMatchObject({
    trimmed: false,
    claims: [
      { boxes: [], points: [] },
      { boxes: [box], points: [point] },
      { boxes: [box, box, box, box], points: [point, point] },
    ],
  });
});

test("any result fits one native message, and says so if it was cut", () => {
  const character = fc.constantFrom("a", "图", "\u0001", "😀");
  const sizes = fc.tuple(character, fc.nat(400_000), fc.nat(1500), fc.nat(600));
  const property = fc.property(sizes, ([one, length, count, each]) => {
    const [text, statement] = [one.repeat(length), one.repeat(each)];
    const claims = Array(count).fill({ ...claim, statement });
    const warnings = Array(count).fill({ code: "X", message: statement });
    const rows = Array(count).fill([statement]);
    const more = { answer_readings: [text], transcript: rows.join("\n"), rows };
    const value = shown.parse(showResult(result({ text, claims, warnings, ...more })));
    expect(Buffer.byteLength(JSON.stringify(value))).toBeLessThan(1_000_000);
    const isWhole =
      value.answer === text && value.claims.length + value.warnings.length === 2 * count;
    expect(value.trimmed).toBe(!isWhole);
  });
  fc.assert(property, {
    seed: 1,
    numRuns: 8,
    examples: [[["\u0001", 400_000, 1500, 600]], [["a", 9, 9, 9]]],
  });
});

test("the popup offers every scenario of the engine", () => {
  expect(new Set(scenario.options)).toEqual(new Set(scenarioNames));
});

test("Chinese has every text that English has, with the same blanks to fill", () => {
  const blanks = (language) => {
    const file = new URL(
      `../../extension/public/_locales/${language}/messages.json`,
      import.meta.url,
    );
    return Object.entries(JSON.parse(readFileSync(file, "utf8"))).map(([key, { message }]) => [
      key,
      message.match(/\$\d/g)?.toSorted(),
    ]);
  };
  expect(blanks("zh_CN")).toEqual(blanks("en"));
});
