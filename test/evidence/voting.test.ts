import { describe, expect, test } from "vitest";
import { readAnswer } from "../../bridge/evidence/parse/answer.ts";
import { tally } from "../../bridge/evidence/vote/voting.ts";
import { hasReference, readReference } from "../reference.ts";
import { confirmAll, facts, vote } from "./vote.ts";

const round = (roundId: string, text: string) => ({ roundId, ...readAnswer(text) });
const statuses = ({ claims }) =>
  Object.fromEntries(claims.map(({ claim, status }) => [claim.statement, status]));
const favouring = (text: string) => (line: string) =>
  line.includes(text) ? "confirmed" : "rejected";
const red = facts("the bar is red");

test.skipIf(!hasReference)("every reference case holds, in both orders", () => {
  for (const one of JSON.parse(readReference("contract/votes.json")).cases) {
    const holds = (line, texts) => texts.some((text) => line.includes(text));
    const judge = (line) =>
      holds(line, one.third.reject)
        ? "rejected"
        : holds(line, one.third.confirm)
          ? "confirmed"
          : "unknown";
    for (const { sends, confirmed } of [vote(one.a, one.b, judge), vote(one.b, one.a, judge)]) {
      expect(sends, one.name).toBe(one.sends);
      for (const text of one.confirmed) expect(confirmed.join("\n"), one.name).toContain(text);
      for (const text of one.not_confirmed)
        expect(confirmed.join("\n"), one.name).not.toContain(text);
    }
  }
});

describe("claims", () => {
  test("that both rounds make are not sent to the third", () => {
    const result = vote(facts("the bar is red", "a bell is shown"), red, confirmAll);
    expect(result.candidates.map(({ claim }) => claim.statement)).toEqual(["a bell is shown"]);
    expect(result).toMatchObject({
      outcome: "merged",
      claims: [
        { status: "confirmed", supportCount: 2, sourceRoundIds: ["A", "B"], decisions: [] },
        {
          status: "confirmed",
          sourceRoundIds: ["A", "C"],
          decisions: [{ candidateId: "C1", roundId: "C" }],
        },
      ],
    });
  });

  test("in conflict are arbitrated, and the text says what stands", () => {
    const result = vote(
      `answer: red\n${red}`,
      `answer: blue\n${facts("the bar is blue")}`,
      favouring("red"),
    );
    expect(result.outcome).toBe("arbitrated");
    expect(result.finalText).toBe(
      "Answer (confirmed): red\nConfirmed:\n- the bar is red\nRejected:\n- the bar is blue",
    );
  });

  test("said twice by one round have one vote", () => {
    const result = vote(facts("the bar is red", "The bar is red."), facts("a bell is shown"));
    expect(result.claims.map(({ supportCount }) => supportCount)).toEqual([1, 1]);
    expect(result.outcome).toBe("no-consensus");
  });

  test("are all decided, however many are open", () => {
    const rows = Array.from({ length: 120 }, (_, row) => `row ${row} reads "r${row}"`);
    expect(vote(facts(...rows), red, confirmAll).confirmed).toHaveLength(121);
  });

  test("that are unknown go to the third round and are never confirmed", () => {
    const result = vote("unknown: the price", "unknown: the price", confirmAll);
    expect(result).toMatchObject({ sends: 3, claims: [{ status: "unresolved" }] });
    expect(vote(red, "unknown: the bar is red").confirmed).toEqual([]);
  });

  test("are only an estimate if one round says so", () => {
    for (const result of [
      vote(red, "image_candidate: the bar is red"),
      vote("image_candidate: the bar is red", red),
    ]) {
      expect(result).toMatchObject({
        sends: 2,
        claims: [{ status: "confirmed", claim: { state: "image_candidate" } }],
      });
    }
    expect(vote(red, "runtime_measurement_required: the bar is red").confirmed).toEqual([]);
  });

  test("that the pixels contradict are unresolved", () => {
    const text = facts("the bar is red", "a bell is shown");
    const contradicted = ({ statement }) => statement.includes("red");
    const result = tally({
      rounds: [round("A", text), round("B", text)],
      contradicted,
      language: "en",
    });
    expect(statuses(result)).toEqual({
      "the bar is red": "unresolved",
      "a bell is shown": "confirmed",
    });
  });

  test("all carry a next check, but for a confirmed visible fact", () => {
    const both = `${red}\nimage_candidate: bell [[1,1,50,50]]\nruntime_measurement_required: it scrolls; next_check: scroll it`;
    const { claims } = vote(`${both}\nunknown: the price\n${facts("a fox is shown")}`, both);
    expect(claims.map(({ nextCheck }) => nextCheck)).toEqual([
      undefined,
      expect.stringContaining("snap"),
      "scroll it",
      expect.stringContaining("screenshot"),
      expect.stringContaining("Crop"),
    ]);
  });
});

describe("what both rounds list", () => {
  test.each([
    ["the basket holds 2 items", "the basket holds 9 items"],
    ["the bar is red", "the bar is blue"],
    ["the logo is centred", "the logo is not centred"],
    ['the title is "Inbox"', 'the title is "Outbox"'],
    ["the total is $5", "the total is $6"],
    ['"Save" is left of "Undo"', '"Undo" is left of "Save"'],
    ["the bar is red [[1,1,90,90]]", "the bar is blue [[1,1,90,90]]"],
    ["the logo is centred => pass", "the logo is centred => fail"],
    ["总价是5元", "总价是6元"],
    ["提交按钮已启用", "提交按钮已禁用"],
  ])("is not confirmed if it is %j and %j", (...pair) => {
    expect(vote(facts(...pair), facts(...pair))).toMatchObject({ sends: 2, confirmed: [] });
  });

  test.each([
    ['"Delete" button [[800,100,900,140]]', '"Delete" button [[800,200,900,240]]'],
    ["dot [[100,100]]", "dot [[108,100]]"],
    ["the bar is red [[1,1,90,90]]", "the bar is blue [[200,1,290,90]]"],
    ['the row reads "Ann"', 'the row reads "Bob"'],
    ['row 1 reads "Item 1"', 'row 2 reads "Item 2"'],
    ['the dialog reads "Failed"', 'the dialog reads "Try again"'],
    ['the terminal shows "a"', 'the terminal shows "b"'],
    ['the text "Home" is shown', 'the text "Help" is shown'],
    ["a button is red", "a button is blue"],
    ["a red car is shown", "a blue car is shown"],
    ["3 rows are red", "2 rows are green"],
    ["the card is 100px wide", "the card is 40px tall"],
    ["the font is Arial", "the font is 14px"],
    ["2023 revenue is 5", "2024 revenue is 5"],
    ['"A" points to "B"', '"B" points to "A"'],
    ['"A" points to "B"', '"A" points to "C"'],
    ['the menu has "Copy"', 'the menu has "Paste"'],
    ["the logo is at the top", "the logo is in the header"],
    ["the logo is centred => fail", "the logo is not centred"],
    ["some rows are selected", "not all rows are selected"],
    ["有红色按钮", "有蓝色按钮"],
    ["第1行是“甲”", "第2行是“乙”"],
    ["对话框显示“失败”", "对话框显示“重试”"],
    ["左侧是“保存”按钮", "右侧是“取消”按钮"],
  ])("stays confirmed if it is %j and %j", (...pair) => {
    const result = vote(facts(...pair), facts(...pair.toReversed()));
    expect([result.sends, result.confirmed.length]).toEqual([2, 2]);
  });
});

test("a second Delete button that one round missed can be confirmed", () => {
  const [first, second] = ["Delete [[800,100,900,140]]", "Delete [[800,200,900,240]]"];
  expect(vote(facts(first, second), facts(first), confirmAll).confirmed).toHaveLength(2);
});

describe("a correction", () => {
  test("is a new, unconfirmed claim about the same image", () => {
    const result = vote(
      facts("media_id=media_002; 3 bells are shown"),
      "",
      () => "corrected; 4 bells are shown",
    );
    expect(result.claims).toMatchObject([
      { status: "rejected" },
      {
        status: "needs_arbitration",
        sourceRoundIds: ["C"],
        claim: { statement: "4 bells are shown", mediaId: "media_002" },
      },
    ]);
  });

  test("undoes a confirmation that it contradicts, and is no vote for one that it repeats", () => {
    const [a, b] = [facts("3 bells are shown"), facts("5 bells are shown")];
    const judge = (other, correction) => (line) =>
      line.includes("3") ? `corrected; ${correction}` : other;
    expect(vote(a, b, judge("confirmed", "4 bells are shown")).confirmed).toEqual([]);
    expect(statuses(vote(a, b, judge("unknown", "five bells are shown")))).toEqual({
      "3 bells are shown": "rejected",
      "5 bells are shown": "unresolved",
    });
  });
});

describe("headlines", () => {
  const headed = (a, b, judge?) => vote(`answer: ${a}\n${red}`, `answer: ${b}\n${red}`, judge);

  test.each([
    ["Three.", "3"],
    ["PASS", "passed"],
    ["Yes", "yes."],
    ["是", "是的"],
    ["at [[100,100,200,200]]", "at [[101,99,203,200]]"],
  ])("%j and %j agree", (a, b) => {
    expect(headed(a, b)).toMatchObject({ sends: 2, outcome: "agreed", answerStatus: "confirmed" });
  });

  test.each([
    ["pass", "fail"],
    ["通过", "不通过"],
    ["pass", "does not pass"],
    ["pass", "2 pass, 1 fail"],
    ["yes", "no"],
    ["有", "没有"],
    ["3", "3 or 4"],
    ["3", "-3"],
    ["aB3x", "Ab3X"],
    ["cat", "dog"],
    ["red", "red and blue"],
    ["a cat sits on the old sofa", "a dog sits on the old sofa"],
    ["一只猫坐在沙发上", "一只狗坐在沙发上"],
    ["[[10,10,50,50]]", "[[500,10,550,50]]"],
  ])("%j and %j stay unresolved, even if the third round confirms both", (a, b) => {
    const result = headed(a, b, confirmAll);
    expect(result).toMatchObject({ sends: 3, outcome: "arbitrated", answerStatus: "unresolved" });
    expect(result.answer.split(" | ").toSorted()).toEqual([a, b].toSorted());
  });

  test.each([
    ["3", "3 errors"],
    ["no", "No, there is no error"],
    ["a login page with a form", "a dark login page with a short form"],
  ])("%j and %j are one answer once the third round confirms both", (a, b) => {
    expect(headed(a, b, confirmAll)).toMatchObject({
      sends: 3,
      answer: b,
      answerStatus: "confirmed",
    });
  });

  test("cost no third send when neither round gives one", () => {
    expect(vote(red, red)).toMatchObject({ sends: 2, outcome: "agreed" });
  });

  test("that say unknown are not confirmed", () => {
    expect(headed("unknown", "Unknown.", confirmAll).answerStatus).toBe("unresolved");
  });
});

describe("when a round is missing", () => {
  test("one round alone confirms nothing", () => {
    const result = tally({ rounds: [round("A", `answer: 红色\n${red}`)], language: "zh" });
    expect(result).toMatchObject({
      outcome: "single",
      answer: "红色",
      answerStatus: "needs_arbitration",
    });
    expect(result.claims).toMatchObject([{ status: "needs_arbitration", supportCount: 1 }]);
    expect(result.finalText).toContain("未经核查");
  });

  test("without the third, what was agreed stands and the rest is unchecked", () => {
    const rounds = [
      round("A", `answer: pass\n${red}\n${facts("a bell is shown")}`),
      round("B", `answer: fail\n${red}`),
    ];
    const result = tally({ rounds, language: "en" });
    expect(statuses(result)).toEqual({
      "the bar is red": "confirmed",
      "a bell is shown": "needs_arbitration",
    });
    expect(result).toMatchObject({
      outcome: "merged",
      answer: "pass | fail",
      answerStatus: "unresolved",
    });
  });

  test("two answers in prose are no consensus", () => {
    expect(vote("It is red.", "It is red.")).toMatchObject({
      sends: 2,
      outcome: "no-consensus",
      missingClaimRounds: ["A", "B"],
    });
  });
});
