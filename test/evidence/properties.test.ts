import fc from "fast-check";
import { expect, test } from "vitest";
import { readAnswer } from "../../bridge/evidence/parse/answer.ts";
import { readDecisions } from "../../bridge/evidence/parse/decisions.ts";
import { primitivesOf } from "../../bridge/evidence/parse/primitives.ts";
import { alike, compatible, different, opposed } from "./pairs.ts";
import { confirmAll, facts, vote } from "./vote.ts";

const runs = { seed: 7, numRuns: 400 };
const oneOf = <T>(...values: T[]) => fc.constantFrom(...values);
const twoOf = <T>(values: fc.Arbitrary<T>) =>
  fc.uniqueArray(values, { minLength: 2, maxLength: 2 });

/** Neither filling of a sentence is confirmed, not even by a third round that confirms anything. */
function neverConfirms(sentences: string[], fillings: fc.Arbitrary<string[]>) {
  fc.assert(
    fc.property(oneOf(...sentences), fillings, (sentence, pair) => {
      const [a, b] = pair.map((filling) => facts(sentence.replace("%", () => filling)));
      expect(vote(a, b, confirmAll)).toMatchObject({ sends: 3, confirmed: [] });
    }),
    runs,
  );
}

test("changing a number is never confirmed", () => {
  const number = fc
    .tuple(
      oneOf("", "", "-"),
      fc.oneof(fc.nat(12), fc.nat(99_999)),
      oneOf("", "", ".5", ".50", "%"),
    )
    .map((parts) => parts.join(""));
  neverConfirms(
    [
      "% errors are shown",
      "the total is %",
      "% is the total",
      "the list has % rows",
      "the card is %px wide",
      "有%个错误",
      "总数为%",
      "表格共有 % 行",
    ],
    twoOf(number),
  );
});

test("changing a quoted character is never confirmed", () => {
  const character = oneOf(...Array.from("aAbO01lI .,-_!的是为，Ａé*|:"));
  const edits = fc
    .tuple(
      fc.array(character, { maxLength: 8 }),
      twoOf(fc.oneof(character, fc.constant(""))),
      fc.array(character, { maxLength: 8 }),
    )
    .map(([before, middles, after]) =>
      middles.map((middle) => [...before, middle, ...after].join("")),
    );
  neverConfirms(
    [
      'the title reads "%"',
      "the code is `%`",
      '"%" is shown',
      'the "%" button is blue',
      "标题是“%”",
      "「%」按钮已禁用",
    ],
    edits,
  );
});

test("changing a negation is never confirmed", () => {
  const english = [
    "centred",
    "red",
    "visible",
    "left of the title",
    "in the card",
    "cut off",
    '"Go"',
    "8px wide",
  ];
  neverConfirms(
    english.map((rest) => `the logo % ${rest}`),
    fc.tuple(fc.constant("is"), oneOf("is not", "isn't", "is never")),
  );
  const chinese = ["居中", "可见", "在卡片中", "在标题左侧", "是红色", "显示", "可点击"];
  neverConfirms(
    chinese.map((rest) => `图标%${rest}`),
    fc.tuple(fc.constant(""), oneOf("不", "并不", "未")),
  );
});

test("changing a place is never confirmed", () => {
  neverConfirms(
    ["the logo is % the title"],
    twoOf(oneOf("left of", "right of", "above", "below", "inside", "behind")),
  );
  neverConfirms(
    ["the logo is at the %"],
    twoOf(oneOf("top left", "top right", "bottom left", "bottom right", "centre")),
  );
  neverConfirms(["图标在标题%"], twoOf(oneOf("左侧", "右侧", "上方", "下方", "里面")));
  const moved = fc
    .tuple(fc.nat(300), fc.nat(300), fc.integer({ min: 8, max: 300 }), fc.nat(90), fc.boolean())
    .map(([x, y, size, further, sideways]) =>
      [0, Math.ceil(size / 2) + further].map((by) => {
        const [left, top] = sideways ? [x + by, y] : [x, y + by];
        return JSON.stringify([[left, top, left + size, top + size]]);
      }),
    );
  neverConfirms(["gear icon %", "% 设置图标"], moved);
});

test("the outcome does not depend on which round is A", () => {
  const pair = oneOf(...alike, ...opposed, ...compatible, ...different);
  const state = oneOf("visible_fact", "visible_fact", "image_candidate", "unknown");
  const headline = oneOf("", "answer: pass", "answer: Pass.", "answer: fail");
  const answers = fc
    .tuple(fc.array(fc.tuple(pair, state, state, fc.nat(3)), { maxLength: 8 }), headline, headline)
    .map(([rows, ...headlines]) =>
      headlines.map((first, side) => {
        const said = rows.filter((row) => row[3] !== side);
        return [
          first,
          ...said.map(([statements, ...states]) => `${states[side]}: ${statements[side]}`),
        ].join("\n");
      }),
    );
  const judge = (line: string) =>
    ["confirmed", "confirmed", "rejected", "unknown", "corrected; it is 5"][line.length % 5];
  fc.assert(
    fc.property(answers, ([a, b]) => {
      const [forward, backward] = [vote(a, b, judge), vote(b, a, judge)].map(
        ({ claims, ...rest }) => ({
          ...rest,
          missingClaimRounds: rest.missingClaimRounds.length,
          claims: claims.map(({ sourceRoundIds: _, ...claim }) => claim),
        }),
      );
      expect(backward).toEqual(forward);
    }),
    runs,
  );
});

const scraps =
  String.raw`visible_fact: unknown (image_candidate) answer: \boxed{ } C1: confirmed corrected
  " “ ” ' ${"` ```"} ** | --- [[1,2]] [[1,2,30,40]] [[ ]] <|box|> <|/box|> media_id=m1; next_check: => pass
  the a is has no not of in left and red button 3 - . , : ( ) 的 是 有 没有 在 左侧 上 三 个 图中 constructor`.split(
    /\s+/,
  );
const noise = fc
  .array(
    fc.oneof(
      { weight: 9, arbitrary: oneOf(...scraps, " ", " ", " ", "\n", "\nvisible_fact: ") },
      fc.string({ unit: "binary", maxLength: 2 }),
    ),
    { maxLength: 30, size: "max" },
  )
  .chain((pieces) => oneOf(pieces.join(""), `visible_fact: ${pieces.join(" ")}`));

test("any two texts can be read and voted on, and a text agrees with itself", () => {
  fc.assert(
    fc.property(noise, noise, (a, b) => {
      readDecisions(a);
      primitivesOf(a);
      const { claims } = vote(a, b, () => b);
      expect(
        claims.filter(({ status, supportCount }) => status === "confirmed" && supportCount < 2),
      ).toEqual([]);
      const open = vote(a, a).candidates.filter(({ claim }) => claim.state !== "unknown");
      expect(open).toEqual([]);
    }),
    { ...runs, numRuns: 1500 },
  );
});

test("a long run of any one scrap is read without stalling", () => {
  // Were any pattern quadratic, this would run for minutes.
  for (const scrap of [...scraps, " ", "1,", "[1,", "a-", "\n"]) {
    const run = scrap.repeat(20_000 / scrap.length);
    const text = `visible_fact: x ${run} y\n${run}\nC1: ${run}`;
    expect(readAnswer(text).claims.length).toBeGreaterThan(0);
    vote(text, facts("x"), () => run);
  }
});
