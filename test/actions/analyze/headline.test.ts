import { describe, expect, test } from "vitest";
import { scriptedEngine } from "../../scripted-engine.ts";
import { codes, rounds, statements } from "../../rounds/model.ts";
import { draw, page } from "../../rounds/pictures.ts";

const title = 'visible_fact: the title is "Orders"';

async function ask(model, request = {}) {
  const engine = scriptedEngine(model);
  await Promise.all([
    page(engine.cwd),
    page(engine.cwd, "copy.png"),
    draw(engine.cwd, "blank.png", 800, 600),
  ]);
  return engine.call({ inputs: "page.png", objective: "What is shown?", ...request });
}

describe("two answers that differ confirm neither", () => {
  test.each([
    ["a list of values", "[120, 340, 560, 780]", "[125, 330, 570, 790]"],
    ["a matrix", "[[1,2],[3,4]]", "[[1,2],[3,9]]"],
    ["a list under the label", "\n1. Lamp\n2. Book", "\n1. Lamp\n2. Pen"],
    ["a list under a lead", "The items are:\n- Lamp", "The items are:\n- Pen"],
    ["a table", "below\n| a | b |\n|-|-|\n| x | 34 |", "below\n| a | b |\n|-|-|\n| x | 84 |"],
  ])("%s", async (_, a, b) => {
    const result = await ask(rounds(`answer: ${a}\n${title}`, `answer: ${b}\n${title}`));
    expect(result).toMatchObject({ answer_status: "unresolved", sends: 3 });
    for (const text of [a, b]) expect(result.answer).toContain(text.slice(-3));
  });
});

describe("an answer that both rounds gave is unresolved", () => {
  const check = (verdict) => `answer: pass\n${title}\nvisible_fact: the total is $4 => ${verdict}`;
  test.each([
    ["when a check fails", rounds(check("pass"), check("fail"), { confirm: ["fail"] })],
    ["when a check is unknown", rounds(check("unknown"))],
    [
      "when the claims of its number are rejected",
      rounds(
        `answer: 3\n${title}\nvisible_fact: there are 3 items`,
        `answer: 3\n${title}\nvisible_fact: 3 products are listed`,
        { reject: ["3 "] },
      ),
    ],
    ["when a claim contradicts it", rounds("answer: 3 errors\nvisible_fact: there are 2 errors")],
    ["when it is marked uncertain", rounds(`answer: 402 (uncertain)\n${title}`)],
    ["when nothing was seen", rounds("answer: I cannot see it\nunknown: no image was given")],
    ["when no claim was marked", rounds("answer: 42")],
  ])("%s", async (_, model) => {
    expect((await ask(model)).answer_status).toBe("unresolved");
  });

  test("when its own box is on nothing", async () => {
    const model = rounds(`answer: click the button [[700,800,800,900]]\n${title}`);
    const result = await ask(model, { evidence_mode: "boxes" });
    expect([result.answer_status, codes(result)]).toEqual(["unresolved", ["PIXELS_CONTRADICT"]]);
  });

  test("when it passes a check on a blank capture, though a fail stands", async () => {
    const verify = (verdict) =>
      ask(rounds(`answer: ${verdict}\n${title} => ${verdict}`), { inputs: "blank.png" });
    expect(await verify("pass")).toMatchObject({
      answer_status: "unresolved",
      counts: { confirmed: 0 },
    });
    expect((await verify("fail")).answer_status).toBe("confirmed");
  });
});

test("an answer stands although a claim that it does not rest on is rejected", async () => {
  const answer = "answer: 3\nvisible_fact: there are 3 items";
  const result = await ask(
    rounds(answer, `${answer}\nvisible_fact: 3 is red`, { reject: ["red"] }),
  );
  expect(result).toMatchObject({ answer_status: "confirmed", counts: { rejected: 1 } });
});

describe("between identical images", () => {
  const compare = (text) =>
    ask(rounds(text), { action: "compare", inputs: ["page.png", "copy.png"] });

  test.each([
    `answer: the button changed to green\n${title}`,
    'answer: the total\nvisible_fact: the total changed from "4" to "5"',
    "answer: 按钮\nvisible_fact: 按钮变成了绿色",
    "answer: the button\nvisible_fact: media_id=media_001; the button is blue\nvisible_fact: media_id=media_002; the button is green",
  ])("no difference is confirmed: %j", async (text) => {
    const result = await compare(text);
    expect(result.answer_status).toBe("unresolved");
    expect(statements(result, "confirmed").join()).not.toMatch(/changed|green|绿/);
  });

  test("sameness is", async () => {
    const result = await compare("answer: nothing changed\nvisible_fact: there is no difference");
    expect(result).toMatchObject({ answer_status: "confirmed", counts: { confirmed: 1 } });
  });
});
