import { describe, expect, test } from "vitest";
import { contradicts, sameClaim } from "../../bridge/evidence/vote/agreement.ts";
import { readAnswer } from "../../bridge/evidence/parse/answer.ts";
import { alike, compatible, different, opposed } from "./pairs.ts";
import { confirmAll, facts, vote } from "./vote.ts";

const claim = (statement: string) => readAnswer(facts(statement)).claims[0];

describe("another wording is confirmed with two sends", () => {
  test.each(alike)("%s ~ %s", (a, b) => {
    expect(vote(facts(a), facts(b))).toMatchObject({ sends: 2, outcome: "agreed" });
    expect(sameClaim(claim(b), claim(a))).toBe(true);
    expect(contradicts(claim(a), claim(b))).toBe(false);
  });
});

describe("a contradiction is not confirmed, even by a third round that confirms both sides", () => {
  test.each(opposed)("%s ~ %s", (a, b) => {
    expect(vote(facts(a), facts(b), confirmAll)).toMatchObject({ sends: 3, confirmed: [] });
    expect(contradicts(claim(b), claim(a))).toBe(true);
  });
});

describe("extra coverage on both sides can be confirmed", () => {
  test.each(compatible)("%s ~ %s", (a, b) => {
    const result = vote(facts(a), facts(b), confirmAll);
    expect(result).toMatchObject({ sends: 3, outcome: "merged" });
    expect(result.confirmed).toHaveLength(2);
  });
});

describe("statements that differ do not confirm each other", () => {
  test.each(different)("%s ~ %s", (a, b) => {
    expect(vote(facts(a), facts(b))).toMatchObject({ sends: 3, confirmed: [] });
  });
});
