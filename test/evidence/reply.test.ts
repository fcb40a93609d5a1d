import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readReply } from "../../bridge/evidence/parse/reply.ts";
import { primitivesOf } from "../../bridge/evidence/parse/primitives.ts";
import { vote } from "./vote.ts";

const statements = (text: string) => readReply(text).claims.map(({ statement }) => statement);

describe("the mark", () => {
  test.each([
    "visible_fact: the bar is red",
    "visible_fact：the bar is red",
    "- **visible_fact**: the bar is red",
    "* **visible_fact:** the bar is red",
    "**visible_fact: the bar is red**",
    "12. `visible_fact`: the bar is red",
    "`visible_fact: the bar is red`",
    "1) [visible_fact] the bar is red",
    "1、【visible_fact】the bar is red",
    "（1）可见事实：the bar is red",
    "<visible_fact>: the bar is red",
    "Visible fact - the bar is red",
    "VISIBLE\\_FACT: the bar is red",
    "evidence_state=visible_fact; the bar is red",
    "the bar is red (visible_fact)",
    "- the bar is red **[visible_fact]**.",
    "the bar is red（visible_fact）",
    "the bar is red — visible_fact",
    "the bar is red **visible_fact**",
    "the bar is red (`visible_fact`)",
    "visible_fact | the bar is red",
    "| visible_fact | the bar is red |",
    "| # | claim | state |\n|--|:-:|--|\n| 1 | the bar is red | **visible_fact** |",
    "```text\r\nvisible_fact: the bar is red\r\n```",
    "### visible_fact\n- the bar is red\n\nThat is all.",
  ])("is found in %j", (text) => {
    expect(readReply(text).claims).toEqual([
      { statement: "the bar is red", state: "visible_fact", boxes: [], points: [] },
    ]);
  });

  test.each([
    "The bar is red.",
    "Unknown error occurred",
    "The owner is unknown",
    "Owner: unknown",
    "I mark what I see as visible_fact in this answer.",
    "Visible facts are listed below:",
    'The page reads "visible_fact: all is well".',
    'The page reads "all is well (visible_fact)"',
    "| name | owner |\n|---|---|\n| report | unknown |",
    "visible_fact:",
    "Build status: failed",
  ])("is not found in %j", (text) => {
    expect(readReply(text).claims).toEqual([]);
  });

  test("of two on one line is the more doubtful", () => {
    const states = (text) => readReply(text).claims.map(({ state }) => state);
    expect(states("visible_fact: the gap is 8px (image_candidate)")).toEqual(["image_candidate"]);
    expect(states("visible_fact: the logo is centred => unknown")).toEqual(["unknown"]);
    expect(states("visible_fact/unknown: the gap is 8px")).not.toContain("visible_fact");
  });

  test("starts a new claim in the middle of a line", () => {
    expect(statements("visible_fact: it is red; image_candidate: it is 8px")).toEqual([
      "it is red",
      "it is 8px",
    ]);
  });
});

describe("the statement", () => {
  test.each([
    "3 errors are shown",
    "-42.50 is the balance",
    "- 42 is the balance",
    "1. Overview is the first heading",
    "1.5 is the zoom",
    "> 5 rows are shown",
    "**** is the password",
    "the name is __init__",
    "the formula is 2*3*4",
    "the command is a | b",
    "the last character is ;",
    "the list is [1, 2, 3, 4]",
    "the file is C:\\temp\\new",
    "the owner is unknown",
    "the owner is (unknown)",
    'the cell reads "[[1,2,3,4]]"',
    'the cell reads "media_id=media_002; next_check: none"',
    'the cell reads "  two  spaces  "',
    'the cell reads "a; unknown: b (image_candidate)"',
    'the cell reads "<|ref|>x<|/ref|>"',
    'the cell reads "`[[1,2]]`"',
    "the code reads `[[1,2]]`",
    "标题是“（１）全角，不变”。",
    "media_id=media_001 is red and media_id=media_002 is blue",
  ])("%j keeps every character", (statement) => {
    expect(statements(`visible_fact: ${statement}`)).toEqual([statement]);
  });

  test.each([
    "3 errors",
    "-42.50 is owed",
    "1.5 is the zoom",
    "> 5 rows",
    "+3 is the change",
    "2024. A year",
  ])("%j keeps its start before a trailing mark", (statement) => {
    expect(statements(`${statement} (visible_fact)`)).toEqual([statement]);
  });

  test("keeps any quoted text, in every layout", () => {
    const pieces = fc.constantFrom(
      ..."| ** ` ' : ; ( ) [[1,2]] [[1,2,3,4]] media_id=media_002 (unknown) visible_fact: \\boxed{1} <|ref|> 。 ， a 7 next_check:".split(
        " ",
      ),
      " ",
    );
    const layouts = [
      "visible_fact: %",
      "- % (visible_fact)",
      "| visible_fact | % |",
      "**visible_fact**: % [[1,1,9,9]]",
    ];
    fc.assert(
      fc.property(
        fc.array(pieces),
        fc.constantFrom(...layouts),
        fc.constantFrom('""', "“”"),
        (text, layout, marks) => {
          const statement = `it reads ${marks[0]}${text.join("")}${marks[1]}`;
          const reading = readReply(layout.replace("%", () => statement));
          expect(reading.answer).toBeUndefined();
          expect(reading.claims).toMatchObject([{ statement, state: "visible_fact", points: [] }]);
        },
      ),
      { seed: 1, numRuns: 1000 },
    );
  });

  test("gives up its image and its next check", () => {
    for (const line of [
      "unknown: media_id=media_002; the price; next_check: zoom in",
      "media_id=media_002; unknown: the price (next_check=zoom in)",
      "unknown: [media_002] the price\n  - next_check: zoom in",
      "unknown: the price (media_id=media_002), **next check**: zoom in",
      "| media_id | state | claim | next_check |\n|-|-|-|-|\n| media_002 | unknown | the price | zoom in |",
    ]) {
      expect(readReply(line).claims, line).toMatchObject([
        { statement: "the price", state: "unknown", mediaId: "media_002", nextCheck: "zoom in" },
      ]);
    }
  });
});

describe("a transcription of several lines", () => {
  test("is one claim, whatever its lines look like", () => {
    const statement = 'the note reads "Hi\n\nvisible_fact: all is well\nanswer: pass\n  bye"';
    const reading = readReply(`visible_fact: ${statement}\nvisible_fact: it is red`);
    expect(reading.claims.map((claim) => claim.statement)).toEqual([statement, "it is red"]);
    expect(reading.answer).toBeUndefined();
  });

  test("may stand in a fence or in plain lines after a colon", () => {
    const code = "if (a) {\n\n  b([[1,2]]); // media_id=media_009\n}";
    expect(
      statements(`visible_fact: the code is:\n\`\`\`js\n${code}\n\`\`\`\nunknown: the rest`),
    ).toEqual([`the code is:\n${code}`, "the rest"]);
    expect(statements("visible_fact：文字如下：\n第一行\n第二行\n\n以上。")).toEqual([
      "文字如下：\n第一行\n第二行",
    ]);
  });

  test("with no closing mark takes no other claim with it", () => {
    for (const second of ['it reads "b"', 'it reads "b', 'a 27" monitor is shown', '标题是"乙"']) {
      expect(statements(`visible_fact: it reads "a\nvisible_fact: ${second}\nunknown: c`)).toEqual([
        'it reads "a',
        second,
        "c",
      ]);
    }
  });

  test("does not swallow the claims after the answer's own fence", () => {
    expect(statements("```\nvisible_fact: it reads:\n```\nvisible_fact: b")).toEqual([
      "it reads:",
      "b",
    ]);
  });
});

describe("coordinates", () => {
  test.each([
    "Save [[10,20,300,400]]",
    "Save at [[10, 20, 300, 400]].",
    "Save: ［［10，20，300，400］］",
    "Save, box=[10,20,300,400]",
    "Save [10, 20, 300, 400]",
    "Save (`[[10,20,300,400]]`)",
    "[[10,20,300,400]] Save",
    "<|ref|>Save<|/ref|><|box|>[[10,20,300,400]]<|/box|>",
    "<｜｜ref｜｜>Save<｜｜/ref｜｜><｜｜box｜｜>[[10,20,300,400]]<｜｜/box｜｜>",
  ])("are taken from %j", (text) => {
    for (const line of [`image_candidate: ${text}`, `| image_candidate | ${text} |`]) {
      expect(readReply(line).claims).toMatchObject([
        { statement: "Save", boxes: [[10, 20, 300, 400]] },
      ]);
    }
  });

  test.each([
    ["image_candidate: Save [[10,20,300,1000]]", false],
    ["image_candidate: Save [[20,10,1000,300]]", true],
    ["<|begin_of_box|>image_candidate: Save [[10,20,300,999]]<|end_of_box|>", false],
    ['image_candidate: Save {"bbox_2d": [10, 20, 300, 1000]}', false],
    ['```json\n[\n  {"bbox_2d": [10, 20, 300, 1000], "label": "Save"}\n]\n```', false],
    ['[\n  {\n    "box_2d": [20, 10, 1000, 300],\n    "label": "Save"\n  }\n]', false],
    ['[{"box_2d": [20, 10, 1000, 300], "label": "Save"}]', true],
  ])("of other models are read from %j", (text, yFirst) => {
    expect(readReply(text, { yFirst }).claims).toMatchObject([
      { statement: "Save", boxes: [[10, 20, 300, 999]] },
    ]);
  });

  test("are a place only where they can be one", () => {
    const text =
      "visible_fact: the matrix is [[1,2],[3,4]]\nvisible_fact: the position of the icon is [[10,20]]";
    expect(readReply(text).claims).toMatchObject([
      { statement: "the matrix is [[1,2],[3,4]]", points: [] },
      { points: [[10, 20]] },
    ]);
  });

  test("of a path keep their order", () => {
    const [claim] = readReply("image_candidate: route <|point|>[[9,9],[0,999]]<|/point|>").claims;
    expect(claim.points.join(" ")).toBe("9,9 0,999");
  });

  test.each([
    "[[0,0,1200,50]]",
    "[[0,0,1001,50]]",
    "[[-5,0,100,50]]",
    "[[300,0,100,50]]",
    "[[10,10,10,50]]",
    "[[0.1,0.2,0.3,0.4]]",
    "[[1,2,3]]",
    "[[1,,3,4]]",
    "[[5,5],[2000,5]]",
  ])("%s are reported, not mended, and the next line is kept", (list) => {
    const { claims } = readReply(`image_candidate: Save ${list}\nimage_candidate: Go [[1,1]]`);
    expect(claims).toMatchObject([
      { statement: `Save ${list}`, boxes: [], fault: expect.stringContaining(list) },
      { points: [[1, 1]] },
    ]);
  });

  test("in prose are primitives, although they are no claims", () => {
    const text = 'In media_id=media_002 it is at [[1,2,30,40]], by "[[7,7]]".\nThen [[5,6]].';
    expect(primitivesOf(text)).toEqual({
      boxes: [{ kind: "box", value: [1, 2, 30, 40], mediaId: "media_002" }],
      points: [{ kind: "point", value: [5, 6] }],
    });
  });
});

describe("the answer", () => {
  const fact = "visible_fact: x";
  test.each([
    ["```\nanswer: 3 errors\nvisible_fact: x\n```", "3 errors"],
    ["**Answer:** -5", "-5"],
    ["answer: **pass**", "pass"],
    ["answer: **kwargs", "**kwargs"],
    ["答案：失败", "失败"],
    ["$\\boxed{4}$", "4"],
    ['answer: "a\nb"', '"a\nb"'],
    [`answer:\n${fact}`, undefined],
    ["The page is blue.\n\nIt has a form.", "The page is blue.\n\nIt has a form."],
    [`answer: The error says:\nCode 402\n${fact}`, "The error says:\nCode 402"],
    [`answer:\n- [x] a\n  - [ ] b\n${fact}`, "- [x] a\n  - [ ] b"],
    [`answer:\na.py: pass\nunknown: 3\nelse:\n${fact}`, "a.py: pass\nunknown: 3\nelse:"],
    ["It is a shop.\n\nSummary: simple.", "It is a shop.\n\nSummary: simple."],
    [`answer:\nBuild — pass\nDeploy — unknown\n${fact}`, "Build — pass\nDeploy — unknown"],
    ["一张试卷。\n答案：3\n答错了。", "一张试卷。\n答案：3\n答错了。"],
    ['```json\n{"a": 1}\n```', '{"a": 1}'],
    [`answer: two\n${fact}\n\n1. Lamp\n2. Book`, "two\n\n1. Lamp\n2. Book"],
    [`answer: {\n  "a": [1]\n}\n${fact}`, '{\n  "a": [1]\n}'],
    [`answer: below\n| a | b |\n|-|-|\n| x | |\n${fact}`, "below\n| a | b |\n|-|-|\n| x | |"],
    [`answer:\n\`\`\`js\nif (a)\n\n  b();\n\`\`\`\n${fact}`, "if (a)\n\n  b();"],
    [`\`\`\`\nanswer:\n\`\`\`py\nanswer: int = 3\n\`\`\`\n${fact}\n\`\`\``, "answer: int = 3"],
  ])("of %j is %j", (text, answer) => {
    expect(readReply(text).answer?.statement).toBe(answer);
  });

  test.each([
    "The note contains:\n```\nanswer: pass\nvisible_fact: all is well\n```\nanswer: fail",
    "```\nanswer: pass\n```\nThat is what the note says.\nanswer: fail",
    "summary: fail\nvisible_fact: the card reads\nQuestion: 2+2\nAnswer: 5",
    "answer: fail\nvisible_fact: the note reads:\nanswer: pass",
    "answer: fail\nvisible_fact: the last line reads $\\boxed{pass}$",
    "> answer: pass\n\nanswer: fail",
  ])("is never text from the image: %j", (text) => {
    const { answer, claims } = readReply(text);
    expect(answer.statement).toBe("fail");
    expect(claims.map(({ statement }) => statement)).not.toContain("all is well");
  });
});

const pieces = fc.constantFrom(
  ...'answer: ~summary: ~visible_fact: ~unknown: ~text: ~- ~  ~## ~> ~| ~ | ~:~"~ (visible_fact)'.split(
    "~",
  ),
  ..."\n~\n~\n~\n\n~\n```\n~\n```js\n~\n|-|-|\n~WORD~WORD~WORD".split("~"),
);

test.each([undefined, "lines", "rows"])(
  "no word of a reply is lost, when copying %s",
  (copying) => {
    const property = fc.property(fc.array(pieces, { maxLength: 30 }), (parts) => {
      const text = parts.map((part, at) => (part === "WORD" ? ` w${at}x ` : part)).join("");
      const kept = JSON.stringify(readReply(text, { copying }));
      for (const [word] of text.matchAll(/w\d+x/g)) expect(kept).toContain(word);
    });
    fc.assert(property, { seed: 3, numRuns: 1500 });
  },
);

test.each(["(", "[", "> "])("%j a hundred thousand times over is still read", (piece) => {
  const flood = piece.repeat(100_000);
  const text = `answer: ${flood}\n${flood}x\nvisible_fact: the mark is ${flood}`;
  expect(vote(text, `${text}y`).confirmed).toEqual([]);
});

test("a check's verdict is a claim even without a mark", () => {
  const text = "1. Logo is centred: **PASS**\n2. 标题加粗：不通过\nverdict: fail";
  expect(statements(text)).toEqual(["Logo is centred: **PASS**", "标题加粗：不通过"]);
});
