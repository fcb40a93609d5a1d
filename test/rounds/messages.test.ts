import { readFileSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { planMessages } from "../../bridge/rounds/messages.ts";
import { plannedViews } from "../../bridge/image/io/views.ts";
import { VisionError } from "../../shared/errors.ts";
import { scriptedEngine } from "../scripted-engine.ts";
import { warningOf } from "./model.ts";
import { pages } from "./pictures.ts";

const objective = "How many bars are there?";
const idsIn = (prompt: string) =>
  [...new Set(prompt.match(/media_\d+/g))].sort((a, b) => a.localeCompare(b));
const count = ({ prompt, images }) =>
  `answer: ${images.length}\nvisible_fact: media_id=${idsIn(prompt).at(-1)}; the bar is black`;

test("every image is in a message, no message is over the limit, and tiles add none", () => {
  const side = fc.integer({ min: 1, max: 12_000 });
  const sizes = fc.array(fc.record({ width: side, height: side }), { minLength: 2, maxLength: 50 });
  const property = fc.property(
    sizes,
    fc.integer({ min: 2, max: 40 }),
    fc.boolean(),
    (images, limit, compare) => {
      const messages = planMessages(images, limit, { compare });
      const shared = Number(compare);
      expect(messages).toHaveLength(Math.ceil((images.length - shared) / (limit - shared)));
      expect(messages.flatMap((one) => one.images.slice(shared))).toEqual(images.slice(shared));
      for (const { images: together, framing } of messages) {
        const views = together.map(({ width, height }) =>
          plannedViews(width, height, framing.most),
        );
        expect(views.reduce((sum, one) => sum + one)).toBeLessThanOrEqual(limit);
      }
    },
  );
  fc.assert(property, { seed: 7, numRuns: 60 });
});

test("the answers of two messages stand side by side, and are no votes on each other", async () => {
  const engine = scriptedEngine(count, { images: 3 });
  const result = await engine.call({
    inputs: await pages(engine.cwd, 5),
    objective,
    detail: "full",
  });
  expect(result).toMatchObject({
    answer: "media_001 to media_003: 3\nmedia_004 to media_005: 2",
    answer_status: "confirmed",
    sends: 4,
    consensus: {
      outcome: "agreed",
      claims: [{ media_id: "media_003" }, { media_id: "media_005" }],
    },
  });
  expect(new Set(result.rounds.map((round) => round.round_id)).size).toBe(4);
  expect(warningOf(result, "SPLIT_OVER_MESSAGES")).toContain("media_003; media_004");
});

test("a split comparison has the first image in every message", async () => {
  const engine = scriptedEngine(count, { images: 3 });
  const inputs = await pages(engine.cwd, 5);
  const result = await engine.call({ action: "compare", inputs, objective, rounds: 1 });
  expect(engine.asked.map(({ prompt }) => idsIn(prompt).join(" "))).toEqual([
    "media_001 media_002 media_003",
    "media_001 media_004 media_005",
  ]);
  expect(warningOf(result, "SPLIT_OVER_MESSAGES")).toContain("media_001, media_004 to media_005");
});

test("a model that takes one image compares them side by side", async () => {
  const engine = scriptedEngine(count, { images: 1 });
  await engine.call({
    action: "compare",
    inputs: await pages(engine.cwd, 2),
    objective,
    rounds: 1,
  });
  expect(engine.asked.map(({ images }) => images.length)).toEqual([1]);
});

test("when a later message fails, the earlier stands and the unseen images are named", async () => {
  const model = (question, index) => {
    if (index < 2) return count(question);
    throw new VisionError("QUOTA_EXHAUSTED", "No quota.", { retry_at: "2030-01-01T00:00:00Z" });
  };
  const engine = scriptedEngine(model, { images: 2 });
  const result = await engine.call({ inputs: await pages(engine.cwd, 6), objective });
  expect(result).toMatchObject({
    answer: "media_001 to media_002: 2",
    answer_status: "unresolved",
  });
  expect(warningOf(result, "QUOTA_EXHAUSTED")).toMatch(/media_003 to media_006.*2030-01-01/);
  expect(engine.asked).toHaveLength(3);
});

test("a damaged last image is found before the first send", async () => {
  const engine = scriptedEngine(count, { images: 2 });
  const inputs = await pages(engine.cwd, 4);
  writeFileSync(inputs[3], readFileSync(inputs[3]).subarray(0, -100));
  expect((await engine.call({ inputs, objective })).error.code).toBe("INPUT_NOT_AN_IMAGE");
  expect(engine.asked).toEqual([]);
});
