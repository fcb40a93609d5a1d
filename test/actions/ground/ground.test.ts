import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { VisionError } from "../../../shared/errors.ts";
import { scriptedEngine } from "../../scripted-engine.ts";
import { codes, rounds } from "../../rounds/model.ts";
import { button, draw, findRed, page, written } from "../../rounds/pictures.ts";

const dot = [610, 402, 626, 418];
const found = (label, box) => `answer: found\nimage_candidate: ${label} ${written(box)}`;

async function ground(model, request = {}) {
  const engine = scriptedEngine(model);
  const inputs = await page(engine.cwd, "page.png", [...dot, "#f00"]);
  const ask = () => engine.call({ action: "ground", inputs, objective: "the button", ...request });
  return { ...engine, ask, result: await ask() };
}

test("a large target takes one send and is fitted to its edges", async () => {
  const { result, ask } = await ground(() => found("Save", [208, 114, 371, 166]));
  expect(result).toMatchObject({
    found: true,
    targets: [{ label: "Save", box_px: button, pixel_check: { verdict: "supported" } }],
    sends: 1,
    session_id: expect.stringMatching(/^session_/),
  });
  expect((await ask()).cached).toBe(true);
});

const missed = found("dot", [634, 420, 650, 436]);
const small = { objective: "the red dot" };

test("a small target that the first look missed is found on an enlarged crop", async () => {
  const model = async ({ images }, index) =>
    index === 0 ? missed : `answer: found\nimage_candidate: dot ${await findRed(images[0].bytes)}`;
  const { result } = await ground(model, small);
  expect(result).toMatchObject({
    found: true,
    answer_status: "needs_arbitration",
    targets: [{ box_px: dot, second_look: "found" }],
    warnings: [],
    sends: 2,
  });
});

test("a small target that the second look denies is not reported as found", async () => {
  const { result, ask } = await ground(
    (_, index) => (index % 2 ? "answer: not found" : found("dot", dot)),
    small,
  );
  expect(result).toMatchObject({ found: false, answer_status: "unresolved" });
  expect(result.targets).toMatchObject([{ second_look: "not_found", status: "unresolved" }]);
  expect((await ask()).sends).toBe(2);
});

test("a second box that lands on nothing does not replace a good first one", async () => {
  const model = rounds(found("dot", dot), "answer: found\nimage_candidate: dot [[20,20,120,120]]");
  const { result } = await ground(model, small);
  expect(result).toMatchObject({
    found: true,
    targets: [{ box_px: dot, second_look: "inconclusive" }],
  });
});

test("two rounds confirm each of two matches", async () => {
  const engine = scriptedEngine(
    () => `${found("Save", button)}\nimage_candidate: Send ${written(other)}`,
  );
  const other = [500, 120, 660, 170];
  const inputs = await page(engine.cwd, "two.png", [...other, "#1565d8"]);
  const result = await engine.call({ action: "ground", inputs, objective: "a button", rounds: 2 });
  expect(result.targets).toMatchObject([
    { label: "Save", box_px: button, status: "confirmed" },
    { label: "Send", box_px: other, status: "confirmed" },
  ]);
});

test("the first look survives a second that fails", async () => {
  const { result } = await ground(
    rounds(found("dot", dot), new VisionError("SITE_BUSY", "Busy.")),
    small,
  );
  expect(result).toMatchObject({ found: true, targets: [{ box_px: dot }] });
  expect(codes(result)).toEqual(["SITE_BUSY"]);
});

test.each([
  "answer: not found",
  "```\nanswer：未找到\n```",
  "Not found. The page has no such button.",
  `answer: not found\nimage_candidate: a similar one ${written(button)}`,
])("%j is a clear not-found", async (text) => {
  const { result } = await ground(() => text);
  expect(result).toMatchObject({ found: false, targets: [], answer_status: "needs_arbitration" });
});

test.each([
  "It is near the top left.",
  "answer: found",
  "answer: found\nimage_candidate: Save [[1200,300,1500,380]]",
  "None of the controls is hidden, and the button is at the top.",
])("%j is unreadable, and not a not-found", async (text) => {
  const { result } = await ground(() => text);
  expect(result.error).toMatchObject({ code: "ANSWER_INCOMPLETE", rounds: [{ final_text: text }] });
});

test("a tagged box in prose is read", async () => {
  const text = `It is <|ref|>Save<|/ref|><|box|>${written(button)}<|/box|>.`;
  expect((await ground(() => text)).result.targets).toMatchObject([{ box_px: button }]);
});

test("a box on an empty place is not reported as found", async () => {
  const { result } = await ground(() => found("Save", [40, 400, 200, 450]));
  expect(result).toMatchObject({ found: false, answer_status: "unresolved" });
  expect(codes(result)).toEqual(["TARGET_IN_DOUBT", "PIXELS_CONTRADICT"]);
});

test("two rounds vote on the place, whatever each calls the target", async () => {
  const model = rounds(found("Save", button), found("the primary button", [202, 121, 361, 171]));
  const { result } = await ground(model, { rounds: 2, options: { annotate: true } });
  expect(result).toMatchObject({
    answer_status: "confirmed",
    sends: 2,
    targets: [{ box_px: button }],
  });
  expect(existsSync(result.annotations[0].path)).toBe(true);
});

test("two rounds confirm an absence, and one that disputes it leaves it in doubt", async () => {
  const absent = await ground(() => "answer: not found", { rounds: 2 });
  expect(absent.result).toMatchObject({ found: false, answer_status: "confirmed", sends: 2 });
  const disputed = await ground(rounds("answer: not found", found("Save", button)), { rounds: 2 });
  expect(disputed.result.answer_status).toBe("unresolved");
});

test.each([
  "answer: not found (only Cancel is shown)\nimage_candidate: Cancel",
  "answer: There is no Delete button\nimage_candidate: Cancel",
  "答案：图中没有删除按钮\nimage_candidate: 取消",
  "answer: No\nimage_candidate: the No button",
  "I could not find it anywhere in the dialog",
])("a box beside %j is offered, but not found", async (text) => {
  for (const count of [1, 2]) {
    const { result } = await ground(rounds(`${text} ${written(button)}`), { rounds: count });
    expect(result).toMatchObject({ found: false, answer_status: "unresolved", targets: [{}] });
    expect(codes(result)).toContain("TARGET_IN_DOUBT");
  }
});

test("nothing is found on a blank image, and the model is not asked", async () => {
  const engine = scriptedEngine(() => found("Save", button));
  const inputs = await draw(engine.cwd, "blank.png", 400, 300);
  const result = await engine.call({ action: "ground", inputs, objective: "the button" });
  expect(result).toMatchObject({ found: false, answer_status: "confirmed", sends: 0 });
});

/** A model that boxes the red of each picture that it gets. */
const boxesAllRed = async ({ prompt, images }) => {
  const ids = [...new Set(prompt.match(/media_001(?:_t\d+)?/g))];
  const boxes = await Promise.all(images.map(({ bytes }) => findRed(bytes)));
  const lines = boxes.map(
    (box, at) => box && `image_candidate: media_id=${String(ids[at])}; red ${box}`,
  );
  return ["answer: found", ...lines.filter(Boolean)].join("\n");
};

test.each([
  ["a panel across seams", 900, 9000, [100, 1500, 800, 6400]],
  ["a button on a very long page", 400, 32_000, [100, 20_030, 300, 20_050]],
])("%s is one target, whose coordinate holds its box", async (_, width, height, box) => {
  const engine = scriptedEngine(boxesAllRed);
  const inputs = await draw(engine.cwd, "long.png", width, height, [...box, "#f00"]);
  const { targets } = await engine.call({ action: "ground", inputs, objective: "the red part" });
  expect(targets).toMatchObject([{ box_px: box }]);
  const [, top, , bottom] = targets[0].coordinate.map((unit) => (unit * height) / 999);
  expect([top <= box[1], bottom >= box[3]]).toEqual([true, true]);
});
