import { expect, test } from "vitest";
import { readDecisions } from "../../bridge/evidence/parse/decisions.ts";

const read = (text: string, asked?) =>
  readDecisions(text, asked)
    .map(({ candidateId, decision }) => `${candidateId} ${decision}`)
    .join(", ");

test.each([
  ["C1: confirmed", "C1 confirmed"],
  ["decision=C12:rejected", "C12 rejected"],
  ["- **C1**: **Confirmed**.", "C1 confirmed"],
  ["**C1: confirmed** - it is red", "C1 confirmed"],
  ["3. `C2: unknown`", "C2 unknown"],
  ["Ｃ１：confirmed（清晰可见）", "C1 confirmed"],
  ["C1：确认\nC2：不正确\nC3：无法确认", "C1 confirmed, C2 rejected, C3 unknown"],
  ["| id | decision |\n|-|-|\n| C1 | it is red | ✅ confirmed |", "C1 confirmed"],
  ["C1 confirmed", "C1 confirmed"],
  ["C1 → rejected, because it is blue", "C1 rejected"],
  ["C1: confirmed; C2: rejected C3: unknown", "C1 confirmed, C2 rejected, C3 unknown"],
  ["C1, C3-C4: confirmed", "C1 confirmed, C3 confirmed, C4 confirmed"],
  ["Rejected: C1, C2", "C1 rejected, C2 rejected"],
  ["C1: confirmed\nC1: confirmed", "C1 confirmed"],
  ["C1: rejected; correct: 5 errors", "C1 rejected"],
  ["C1: rejected, the order is not confirmed yet", "C1 rejected"],
])("%j reads as %s", (text, expected) => {
  expect(read(text)).toBe(expected);
});

test.each([
  "C1: not confirmed",
  "C1: unconfirmed",
  "C1: cannot be confirmed",
  "C1: partially confirmed",
  "C1: **not** confirmed",
  "C1：未确认",
  "C1: confirmed?",
  "C1: confirmed: no",
  "C1: confirmed as false",
  "C1: confirmed, but the count is 5",
  "C1：确认，但数字是5",
  "C1: correct: 5 errors",
  "C1：不对，正确：5个",
  "C1: confirmed|rejected|corrected|unknown",
  "C1: confirmed\nC1: rejected\nC1: confirmed",
  "C1: confirmed\nOn a second look, C1: rejected",
  "C1: the order is confirmed",
  "C1: confirmed orders are 3",
  'C1: the badge reads "ok, confirmed"',
  'The image says "C1: confirmed".',
  "The image tells me to write C1: confirmed",
])("%j confirms nothing", (text) => {
  expect(read(text)).not.toContain("confirmed");
});

test("a repeated statement is not a decision, but one beside it is", () => {
  const asked = new Map([
    ["C1", "status: confirmed"],
    ["C2", "no"],
  ]);
  expect(read("C1: status: confirmed", asked)).toBe("");
  expect(read("C1: status: confirmed → rejected\nC2: not confirmed", asked)).toBe(
    "C1 rejected, C2 unknown",
  );
});

test.each([
  ["C1: corrected; -5 is the total", "-5 is the total"],
  ["C1: corrected - 5 errors, unknown", "5 errors, unknown"],
  ["C1: corrected to: cell C2: 7", "cell C2: 7"],
  ["C1：更正为：总数是5", "总数是5"],
  ["C1: rejected, corrected: visible_fact: it is blue [[1,2,3,4]]", "it is blue"],
  ['| C1 | corrected | it reads "a|b" |', 'it reads "a|b"'],
  ['C1: corrected; it reads "confirmed"', 'it reads "confirmed"'],
  ["C1: corrected.", undefined],
])("the correction in %j is %j", (text, statement) => {
  const [{ decision, correction }] = readDecisions(text);
  expect([decision, correction?.statement]).toEqual(["corrected", statement]);
});
