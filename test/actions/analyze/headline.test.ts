import { describe, expect, test } from "vitest";
import { codes, detailedEngine, rounds, statements } from "../../rounds/model.ts";
import { button, draw, page, written } from "../../rounds/pictures.ts";

const title = 'visible_fact: the title is "Orders"';

async function ask(model, request = {}) {
  const engine = detailedEngine(model);
  await Promise.all([page(engine.cwd), draw(engine.cwd, "blank.png", 800, 600)]);
  return engine.call({ inputs: "page.png", objective: "What is shown?", ...request });
}

test("two answers that conflict are both shown while nothing settles them", async () => {
  const result = await ask(
    rounds(`answer: Failed\nCode 402\n${title}`, `answer: Failed\nCode 403\n${title}`),
  );
  expect(result).toMatchObject({
    answer: "Failed\nCode 402\n|\nFailed\nCode 403",
    answer_readings: ["Failed\nCode 402", "Failed\nCode 403"],
    answer_status: "unresolved",
    sends: 3,
  });
});

test("two summaries cost no third send, and the one that is not the answer is still told", async () => {
  const [a, b] = ["A list of recent orders with one button.", "An order overview page."];
  const result = await ask(rounds(`summary: ${a}\n${title}`, `summary: ${b}\n${title}`));
  expect(result).toMatchObject({ answer: a, answer_status: "needs_arbitration", sends: 2 });
  expect(result.final_text).toContain(b);
  expect(result.final_text).not.toContain(a);
});

test("a second wording of a claim is given by what differs in it", async () => {
  const link = (place) => `${title}\nvisible_fact: the link ${place} of the page is "Help"`;
  const result = await ask(rounds(link("in the footer"), link("at the foot")));
  expect(result.consensus.claims).toHaveLength(2);
  expect(result.final_text).toContain(
    'the link in the footer of the page is "Help" (or: …link at the foot of …)',
  );
});

test("what stands before the answer is told, and is no part of it", async () => {
  const result = await ask(rounds(`The picture is small.\nanswer: Orders\n${title}`));
  expect(result.answer).toBe("Orders");
  expect(result.final_text).toContain("The picture is small.");
});

test("a long answer arrives whole", async () => {
  const text = Array.from({ length: 200 }, (_, at) => `${at + 1}. item ${at}`).join("\n");
  expect((await ask(rounds(`answer:\n${text}\n${title}`))).answer).toBe(text);
});

describe("an answer that both rounds gave is unresolved", () => {
  test("when no claim was marked", async () => {
    expect((await ask(rounds("answer: 42"))).answer_status).toBe("unresolved");
  });

  test("when its own box is on nothing", async () => {
    const model = rounds(`answer: click the button [[700,800,800,900]]\n${title}`);
    const result = await ask(model, { evidence_mode: "boxes" });
    expect([result.answer_status, codes(result)]).toEqual(["unresolved", ["PIXELS_CONTRADICT"]]);
  });

  test.each([
    ["red", "unresolved"],
    ["rgb(220, 38, 38)", "unresolved"],
    ["blue", "confirmed"],
  ])("when it names a colour that its box lacks: %s is %s", async (color, status) => {
    const result = await ask(
      rounds(`answer: ${color}\nimage_candidate: the button ${written(button)}`),
    );
    expect(result.answer_status).toBe(status);
  });

  test("when it passes a check on a blank capture among others, though a fail stands", async () => {
    const verify = (verdict) =>
      ask(
        rounds(
          `answer: ${verdict}\nvisible_fact: media_id=media_002; a Save button is shown => ${verdict}`,
        ),
        {
          inputs: ["page.png", "blank.png"],
        },
      );
    const passed = await verify("pass");
    expect([passed.answer_status, statements(passed, "confirmed")]).toEqual(["unresolved", []]);
    expect((await verify("fail")).answer_status).toBe("confirmed");
  });
});
