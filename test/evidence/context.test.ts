import { expect, test } from "vitest";
import { readAnswer } from "../../bridge/evidence/parse/answer.ts";
import { confirmAll, facts, vote } from "./vote.ts";

const under = (first, second, [a, b]) => `${first}\n- ${facts(a)}\n\n${second}\n- ${facts(b)}`;
const table = (columns) =>
  `| Item | ${columns} | state |\n|-|-|-|-|\n| Sum | 10 | 20 | visible_fact |`;

test.each([
  [
    "two images",
    `**Image 1 (media_001)**\n${facts("the banner is red")}`,
    `**Image 2 (media_002)**\n${facts("the banner is red")}`,
  ],
  [
    "two things called it",
    under("Cancel:", "Save:", ["it is enabled", "it is blue"]),
    under("Cancel:", "Save:", ["it is blue", "it is enabled"]),
  ],
  [
    "two sections",
    under("## Before", "## After", ["the link is red", "the link is blue"]),
    under("## Before", "## After", ["the link is blue", "the link is red"]),
  ],
  ["two columns", table("Before | After"), table("After | Before")],
])("the same lines under the headings of %s do not confirm each other", (_, a, b) => {
  expect(vote(a, b)).toMatchObject({ sends: 3, confirmed: [] });
});

test("headings that only one round uses change nothing", () => {
  const lines = ['the title is "Orders"', "the footer is grey"];
  const other = under("Findings:", "More:", lines.toReversed());
  expect(vote(under("## Text", "## Colours", lines), other).sends).toBe(2);
});

test("numbers in double brackets are a place only where they can be one", () => {
  const [value, place] = readAnswer(
    facts("the matrix is [[1,2],[3,4]]", "the position of the icon is [[10,20]]"),
  ).claims;
  expect(value).toMatchObject({ statement: "the matrix is [[1,2],[3,4]]", points: [] });
  expect(place.points).toEqual([[10, 20]]);
});

test.each([
  'the code reads "402" (uncertain)',
  "the code is uncertain",
  'it reads "4[uncertain]2"',
])("what is marked uncertain is never confirmed: %s", (statement) =>
  expect(vote(facts(statement), facts(statement), confirmAll).confirmed).toEqual([]),
);

test.each([
  ["confirmed (I count 4)", []],
  ["confirmed. I count 4 items.", []],
  ["confirmed; 3 items, in 2 rows", ["there are 3 items"]],
])("a third round that says %j confirms %j", (reply, confirmed) => {
  const judge = (line) => (line.includes("3 items") ? reply : "rejected");
  const result = vote(facts("there are 3 items"), facts("there are 5 items"), judge);
  expect(result.confirmed).toEqual(confirmed);
});
