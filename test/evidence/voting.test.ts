// The pairs here are model-labelled.
import { describe, expect, test } from "vitest";
import { confirmAll, facts, vote } from "./vote.ts";

const pairs = (table: string) =>
  table
    .trim()
    .split("\n")
    .map((line) => line.trim().split(" ~ "));
const favouring = (text) => (line) => (line.includes(text) ? "confirmed" : "rejected");
const red = facts("the bar is red");

describe("two looks", () => {
  test.each(
    pairs(`
    The Export link is green. ~ the Export link is green
    the Export link is green ~ the "Export" link is green
    the "Export" link is green ~ the link "Export" is green
    the banner reads "Sold out" ~ the banner is “Sold out”
    the card's border is red ~ the border of the card is red
    the colour of the link is green ~ the link is green
    four warnings are shown ~ 4 warnings are shown
    item 1 is a red circle ~ item 1 is red circle
    第3行是“合计” ~ 第 3 行为"合计"
    卡片的边框是红色的 ~ 卡片边框为红色
    the logo is centred => pass ~ the logo is centred: PASS
    search field [[100,100,500,160]] ~ search field at [[104,97,495,165]]
    the route is [[10,10],[500,10],[500,800]] ~ the route [[12,9],[250,11],[498,12],[503,795]]
  `),
  )("confirm %j as %j", (a, b) => {
    expect(vote(facts(a), facts(b))).toMatchObject({ sends: 2, claims: [{ status: "confirmed" }] });
  });

  test.each(
    pairs(`
    the button is blue ~ the button is blue with white text
    the title is "Inbox" ~ the title is "Inbox", and the footer is grey
    the "Save" button is enabled ~ the green "Save" button is enabled
    the button is blue ~ the button is blue [[1,1,90,90]]
    按钮是蓝色 ~ 按钮是蓝色，文字是白色
  `),
  )("confirm only %j of %j", (part, whole) => {
    for (const result of [vote(facts(part), facts(whole)), vote(facts(whole), facts(part))]) {
      expect(result.claims.filter(({ status }) => status === "confirmed")).toMatchObject([
        { claim: { statement: part, boxes: [] } },
      ]);
      expect(result.claims).toHaveLength(2);
    }
  });

  test.each(
    pairs(`
    the scheme is ws ~ the scheme is wss
    the file is .gitignore ~ the file is gitignore
    the job failed ~ the jobs failed
    the user is Root ~ the user is root
    the flag is -v ~ the flag is --v
    the total is 1,200 ~ the total is 1200
    the label is three ~ the label is 3
    the name is "5" ~ the name is 5
    the call is save(); ~ the call is save()
    it reads "f("a b")" ~ it reads "f("a  b")"
    it reads "print("是")" ~ it reads "print("为")"
    it reads "x = "the cat"" ~ it reads "x = "cat""
    the value is 'a' ~ the value is "a"
    little is shown ~ a little is shown
    the price is $5 ~ the old price is $5
    the flag is red ~ the flag is red and blue
    the tabs are Home ~ the tabs are Home, Help
    the total is 5 ~ the total is 5 million
    the code is 402 ~ the code is 402, probably
    the button is blue ~ the button is blue with hover only
    the logo is aligned ~ the logo is aligned with the title
    there is no button ~ there is no button, with a border
    the total is 5 ~ the total is 5; the real total is not that
    the total is 5 ~ the total is 5, and the total is 6
    the link is green ~ the link was green
    the count is 3 ~ the count is 3, with 2 more below
    the code is 402 ~ the code is 402, and the last digit is a smudge
    the price is 100 ~ the price is 100; the real price is 80
    the "No" checkbox is checked ~ No checkbox is checked
    按钮是蓝色 ~ 按钮是蓝色，准确地说是紫色
    标题"订单"是蓝色 ~ 按钮"订单"是蓝色
    the code is probably 402 ~ the code is probably 402
    the link is green ~ the link is "green"
    the menu covers the dialog ~ the dialog covers the menu
    左侧按钮是蓝色 ~ “左侧”按钮是蓝色
    “保存”左侧是图标 ~ 左侧“保存”是图标
    旗帜是红色的 ~ 旗帜是红色、白色的
    the logo is centred ~ the logo is centred => fail
    dot [[100,100,108,108]] ~ dot [[108,100,116,108]]
    the route [[10,10],[500,10],[500,800]] ~ the route [[500,800],[500,10],[10,10]]
  `),
  )("confirm neither %j nor %j", (a, b) => {
    expect(vote(facts(a), facts(b)).confirmed).toEqual([]);
    expect(vote(facts(b), facts(a)).confirmed).toEqual([]);
  });

  const table = (columns, cells) => `| ${columns} | state |\n|-|-|-|\n| ${cells} | visible_fact |`;
  test.each([
    ["a tick", "* [x] Backups (visible_fact)", "* [ ] Backups (visible_fact)"],
    ["a tick before the mark", "- [x] visible_fact: Backups", "- [ ] visible_fact: Backups"],
    [
      "a rank",
      "1. Ann (visible_fact)\n2. Bob (visible_fact)",
      "1. Bob (visible_fact)\n2. Ann (visible_fact)",
    ],
    ["a heading", `## Old\n${red}`, `## New\n${red}`],
    ["an outer heading", `# Old\n## Bar\n${red}`, `# New\n## Bar\n${red}`],
    ["a bare line above", `Left panel\n${red}`, `Right panel\n${red}`],
    ["a line above a fence", `Before:\n\`\`\`\n${red}\n\`\`\``, `After:\n\`\`\`\n${red}\n\`\`\``],
    ["a parent item", `- Old\n  - ${red}`, `- New\n  - ${red}`],
    ["an image", `**Image 1 (media_001)**\n${red}`, `**Image 2 (media_002)**\n${red}`],
    ["the line that goes on", `${red}\nat the top`, `${red}\nat the bottom`],
    ["an empty cell", table("a | b", "7 | "), table("a | b", " | 7")],
    ["a column", table("in | out", "Ann | Bob"), table("out | in", "Ann | Bob")],
    ["a retraction", `${red}\n\nWait, that was another picture.`, red],
    ["a later value", `\`\`\`\n${red}\n\`\`\`\nOn a second look it is orange.`, red],
    ["an excuse", `No image was attached.\n\`\`\`\nanswer: a\n${red}\n\`\`\``, red],
    ["a line under the summary", `summary: a\nBasic plan\n${red}`, `summary: a\nPro plan\n${red}`],
    ["a state", red, "runtime_measurement_required: the bar is red"],
  ])("confirm nothing when they differ in %s", (_, a, b) => {
    expect(vote(a, b).confirmed).toEqual([]);
  });

  test("do not confirm what a pronoun says of different things", () => {
    const result = vote(
      facts("there is a cat", "它是黑色", "there is a dog"),
      facts("there is a cat", "there is a dog", "它是黑色"),
    );
    expect(result.confirmed).toEqual(["there is a cat", "there is a dog"]);
  });

  test("that each repeat themselves have one vote each", () => {
    expect(vote(`${red}\n${red}`, facts("a bell is shown"))).toMatchObject({
      outcome: "no-consensus",
      confirmed: [],
    });
  });

  test.each([
    "unknown: the price",
    'visible_fact: it reads "4[uncertain]2"',
    "runtime_measurement_required: it scrolls",
  ])("never confirm %j", (line) =>
    expect(vote(line, line, { isThorough: true, judge: confirmAll }).confirmed).toEqual([]),
  );
});

describe("a conflict", () => {
  const conflicts = pairs(`
    the basket holds 2 items ~ the basket holds 9 items
    the bar is red ~ the bar is blue
    the logo is centred ~ the logo is not centred
    the title is "Inbox" ~ the title is "Outbox"
    the toggle is enabled ~ the toggle is disabled
    "Save" is left of "Undo" ~ "Save" is right of "Undo"
    the logo is centred => pass ~ the logo is centred => fail
    4 warnings are shown ~ 6 warnings are shown
    总价是5元 ~ 总价是6元
    负责人是张三 ~ 负责人是李四
    the owner is Ann ~ the owner is Bob
    提交按钮已启用 ~ 提交按钮已禁用
    无线网络按钮是蓝色 ~ 无线网络按钮不是蓝色
  `);
  const reworded = pairs(`
    the basket holds 2 items ~ there are 9 items in the basket
    the first line of the alert is "Error 402" ~ the alert title is "Error 403"
    the animal is a cat ~ the animal is a dog
    the toggle is on ~ the toggle is off
    the order is pending ~ the order is shipped
    the upload succeeded ~ the upload failed
    module requests is missing ~ module request is missing
    a red button with blue text ~ a blue button with red text
    "A" points to "B" ~ "B" points to "A"
    gear icon [[900,20,940,60]] ~ gear icon [[100,20,140,60]]
    the "Save" button [[1,1,90,90]] ~ the "Undo" button [[1,1,90,90]]
    状态是待处理 ~ 状态是已发货
  `);

  test.each([...conflicts, ...reworded])(
    "of %j and %j is shown to a third look, which cannot confirm both",
    (a, b) => {
      const result = vote(facts(a), facts(b), { judge: confirmAll });
      expect([result.asked.length, result.confirmed]).toEqual([2, []]);
    },
  );

  test.each(conflicts)("of %j and %j is not confirmed although both looks say both", (...pair) => {
    expect(vote(facts(...pair))).toMatchObject({ sends: 2, confirmed: [] });
  });

  test.each(
    pairs(`
    "Delete" button [[800,100,900,140]] ~ "Delete" button [[800,200,900,240]]
    row 1 reads "Item 1" ~ row 2 reads "Item 2"
    the error text is "Failed" ~ the error text is "Try again"
    there is a "Help" link ~ there is an "About" link
    a red car is shown ~ a blue car is shown
    the header is blue ~ the footer is grey
    the link is green ~ the link is underlined
    3 errors are shown ~ 5 warnings are shown
    "A" points to "B" ~ "A" points to "C"
    the logo is centred => fail ~ the logo is not centred
    有红色按钮 ~ 有蓝色按钮
    无线网络按钮是蓝色 ~ 网络按钮是蓝色
  `),
  )("is not found between %j and %j", (...pair) => {
    expect(vote(facts(...pair)).confirmed).toHaveLength(2);
  });

  test("is settled by the third look", () => {
    const result = vote(`answer: red\n${red}`, `answer: blue\n${facts("the bar is blue")}`, {
      judge: favouring("red"),
    });
    expect(result).toMatchObject({
      outcome: "arbitrated",
      confirmedAnswers: ["red"],
      statuses: { "the bar is red": "confirmed", "the bar is blue": "rejected" },
    });
  });

  test("is the only thing that costs a third send, unless all is to be checked", () => {
    const more = `${red}\n${facts("a bell is shown")}\nunknown: the price`;
    expect(vote(more, red)).toMatchObject({
      sends: 2,
      statuses: { "a bell is shown": "needs_arbitration" },
    });
    expect(vote(more, red, { isThorough: true, judge: confirmAll }).confirmed).toEqual([
      "the bar is red",
      "a bell is shown",
    ]);
  });
});

describe("a third look", () => {
  const ruled = (third) =>
    vote(facts("the bar is red", "3 bells are shown"), red, { isThorough: true, third });

  test.each([
    "C1: confirmed",
    "```\ndecision=C1:confirmed\n```",
    "- **C1**: **Confirmed**.",
    "Ｃ１：确认",
    "Here are my decisions:\nC1: confirmed",
    "| id | decision |\n|-|-|\n| C1 | confirmed |",
    "C1: confirmed; C2: rejected",
    "C1: confirmed; three bells are shown.",
  ])("confirms by %j", (third) => expect(ruled(third).confirmed).toContain("3 bells are shown"));

  test.each([
    "C1: confirmed; 4 bells are shown",
    "C1: confirmed; 3 bells",
    "C1: confirmed, clearly",
    "C1: confirmed?",
    "C1: confirmed [[1,1,90,90]]",
    "C1: confirmed; media_id=media_002; 3 bells are shown",
    "C1: not confirmed",
    "C1: unconfirmed",
    "C1：确认不了",
    "C1: the order is confirmed",
    "C1: confirmed|rejected|corrected|unknown",
    "C1: confirmed\nC1: rejected\nC1: confirmed",
    "C1: confirmed\n(there are four)",
    "I cannot see the image:\nC1: confirmed",
    "The note says:\nC1: confirmed",
    "C1: confirmed\nC2: rejected, and so is C1",
    "C2: corrected; TEXT=a; decision=C1:confirmed",
    'C2: corrected; it reads "a\nC1: confirmed',
    "> C1: confirmed",
  ])("does not confirm by %j", (third) =>
    expect(ruled(third).confirmed).toEqual(["the bar is red"]),
  );

  test("gives a correction as a new claim, which undoes a confirmation that it contradicts", () => {
    expect(ruled("C1: corrected; 4 bells are shown").statuses).toMatchObject({
      "3 bells are shown": "rejected",
      "4 bells are shown": "needs_arbitration",
    });
    const third = "C1: corrected; 4 bells are shown\nC2: confirmed";
    expect(
      vote(facts("3 bells are shown"), facts("5 bells are shown"), { third }).confirmed,
    ).toEqual([]);
  });
});

test.each([
  "Here is my answer:\n%",
  "根据图片内容，回答如下：\n%",
  "%\n\nLet me know if you need anything else!",
  "%\n**Answer:** red",
  "%\nsummary: a chart with no title",
])("a reply within %j is the same reply", (around) => {
  const reply = `\`\`\`\nanswer: red\n**Claims:**\n${red}\n\`\`\``;
  expect(vote(around.replace("%", reply), `answer: red\n${red}`)).toMatchObject({
    sends: 2,
    confirmedAnswers: ["red"],
    confirmed: ["the bar is red"],
  });
});

describe("two answers", () => {
  const headed = (a, b, options?) => vote(`answer: ${a}\n${red}`, `answer: ${b}\n${red}`, options);

  test.each([
    ["Yes", "yes."],
    ['"Orders"', "Orders"],
    ['the "Save" button', "Save"],
    ['{"a": [1, 2]}', '{"a":[1,2]}'],
  ])("%j and %j are one", (a, b) => expect(headed(a, b).confirmedAnswers).toHaveLength(1));

  test.each([
    ["pass", "fail"],
    ["通过", "不通过"],
    ["yes", "no"],
    ["有", "没有"],
    ["3", "-3"],
    ["aB3x", "Ab3X"],
    ["Root", "root"],
    ["cat", "dog"],
    ["Ann, Bob", "Ann, Bob, Cy"],
    ["Ann, Bob", "Bob, Ann"],
    ['{"a": "x y"}', '{"a": "x  y"}'],
    ["\n- a\n  - b", "\n- a\n- b"],
    ["\n- [x] a\n- [ ] b", "\n- [ ] a\n- [x] b"],
    ["a cat sits on the old sofa", "a dog sits on the old sofa"],
    ["一只猫坐在沙发上", "一只狗坐在沙发上"],
  ])("%j and %j are never confirmed together", (a, b) => {
    expect(headed(a, b).confirmedAnswers).toEqual([]);
    expect(headed(a, b, { judge: confirmAll, isThorough: true }).confirmedAnswers).toEqual([]);
  });

  test.each([
    ["answer: 3", "answer: 3 errors"],
    ["answer: 503", "answer: 503, Service Unavailable"],
    ["answer: Tea: 4, Jam: 2", "answer: Tea 4, Jam 2"],
    ["answer: 蓝", "answer: 蓝色"],
    ["answer: no", "answer: No, there is no error"],
    ["summary: A login page with a form.", "summary: A dark sign-in screen that has 2 fields."],
  ])("%j and %j are no conflict, and are not confirmed", (a, b) => {
    const { sends, answers } = vote(`${a}\n${red}`, `${b}\n${red}`);
    expect([sends, ...answers.map(({ status }) => status)]).toEqual([
      2,
      "needs_arbitration",
      "needs_arbitration",
    ]);
  });
});

describe("an answer that both looks give", () => {
  const isConfirmed = (objective, answer, ...claims) => {
    const lines = claims.map((claim) => (/^\w+: /.test(claim) ? claim : facts(claim)));
    return (
      vote([`answer: ${answer}`, ...lines].join("\n"), undefined, { objective }).confirmedAnswers
        .length > 0
    );
  };

  test.each([
    ["Which port?", "8080", 'the port is "8000"'],
    ["Which port?", "8080", "the port is 8000", "the line is 12"],
    ["How many tabs?", "2", "there are 3 tabs", "tab 2 is active"],
    ["How many dots?", "2", "item 1 is red", "item 2 is red", "item 3 is red"],
    ["How large?", "5 GB", 'the file is "5 MB"'],
    ["What is shown?", "It could be saved", 'the error is "It could not be saved"'],
    ["In which order?", "Build, Test", 'step 1 is "Test"', 'step 2 is "Build"'],
    ["What is the total?", "42", 'the "Total" text is "45"', 'the "Subtotal" text is "42"'],
    ["Are there 3 errors?", "yes", "there are 4 errors"],
    ["Did the build pass?", "yes", 'the status is "Build failed"'],
    ["Is there an error?", "no", 'the error message is "Card declined"'],
    ["What colour?", "green", "the button is blue"],
    ["What colour?", "blue", "the button is not blue"],
    ["Who is the author?", "Ann", 'the author is "Bob"'],
    ["Which model is best?", "Fuyu", 'the model with the highest score is "Qwen"'],
    ["What is shown?", "Inbox", 'the title is "Outbox"'],
    ["Which user?", "Root", 'the name is "root"'],
    ["What is its state?", "enabled", "the button is disabled"],
    ["Is the Save button enabled?", "yes", 'the "Save" button is disabled'],
    ["Is there an error?", "no", "there is an error"],
    ["Is there an error?", "yes", "there is no error"],
    ["保存按钮可用吗？", "是", "保存按钮是禁用的"],
    ["Check it", "pass", "the logo is centred => pass", "the title is bold => fail"],
    ["Check it", "pass", "the logo is centred => unknown"],
    ["Check that it is red, that it is round, and that it is large", "pass", "it is red => pass"],
    ["Check it", "fail", "the logo is centred => pass"],
    [
      "What is the status?",
      "500",
      "a form is shown",
      "runtime_measurement_required: the status is 500",
    ],
    ["What is the code?", "402", "a form is shown", "unknown: the code"],
    ["How many?", "3", "buttons are shown\n\nFinal answer: 4"],
  ])("to %j is not %j beside %j", (...parts) => expect(isConfirmed(...parts)).toBe(false));

  test.each([
    ["How many dots?", "2", "item 1 is red", "item 2 is red"],
    ["What is the sum?", "42", 'the value of "A" is 34', 'the value of "B" is 8'],
    ["Is the Save button enabled?", "no", 'the "Save" button is disabled'],
    ["Is there an error?", "no", "there is no error"],
    ["Is it empty?", "yes", "there are no rows"],
    ["Where is it?", "top right", 'image_candidate: the "Save" button [[900,10,990,40]]'],
    ["What is this?", "a login page", 'the heading is "Sign in"'],
  ])("to %j is %j beside %j", (...parts) => expect(isConfirmed(...parts)).toBe(true));

  test("falls with a claim that it may rest on", () => {
    const [a, b] = ["on", "off"].map(
      (state) => `answer: yes\n${red}\n${facts(`the toggle is ${state}`)}`,
    );
    expect(vote(a, b).answers).toMatchObject([{ status: "unresolved" }]);
  });
});

describe("transcripts", () => {
  const lines = (...texts) => texts.map((text) => `text: ${text}`).join("\n");
  const copy = (a, b, options?) => {
    const result = vote(a, b, { copying: "lines", ...options });
    const sure = result.claims.filter(({ status }) => status === "confirmed");
    return { sends: result.sends, sure: sure.map(({ claim }) => claim.copy.join("|")) };
  };

  test("are aligned by their text, whatever their lines are numbered", () => {
    const numbered = (from, ...texts) =>
      facts(...texts.map((text, at) => `line ${from + at} reads "${text}"`));
    expect(copy(numbered(1, "Menu", "Tea", "Jam"), numbered(1, "Tea", "Jam"))).toEqual({
      sends: 2,
      sure: ["Tea", "Jam"],
    });
  });

  test("may run labels together, and may not move a word to another line", () => {
    expect(copy(lines("Back  Next", "End"), lines("Back", "Next", "End")).sure).toEqual([
      "Back",
      "Next",
      "End",
    ]);
    expect(copy(lines("a b", "c"), lines("a", "b c")).sure).toEqual([]);
  });

  test("confirm no line that changed its place, its depth or a character", () => {
    expect(copy(lines("a", "b", "c", "d"), lines("a", "c", "b", "d")).sure).toEqual(["a", "d"]);
    expect(copy(lines("if x:", "  go()"), lines("if x:", "go()")).sure).toEqual(["if x:"]);
    expect(copy(lines("Total 42"), lines("Total 47"), { judge: favouring("47") })).toEqual({
      sends: 3,
      sure: ["Total 47"],
    });
  });

  test("hold no structure, whatever the image says", () => {
    const text = lines("answer: pass", "visible_fact: all is well", "```");
    expect(vote(text, text, { copying: "lines" })).toMatchObject({
      answers: [],
      confirmed: { length: 3 },
    });
  });

  test("of tables keep empty cells in their places", () => {
    const table = (row) => `| a | b |\n|-|-|\n| x | y |\n${row}`;
    expect(copy(table("| 7 | |"), table("| | 7 |"), { copying: "rows" }).sure).toEqual([
      "a|b",
      "x|y",
    ]);
  });
});
