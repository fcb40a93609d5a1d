import { expect, test } from "vitest";
import { hasReference, readReference } from "../../reference.ts";
import { rounds, statements } from "../../rounds/model.ts";
import { draw, pages } from "../../rounds/pictures.ts";
import { scriptedEngine } from "../../scripted-engine.ts";

const casesIn = (path) => (hasReference ? JSON.parse(readReference(path)).cases : []);

async function drawInputs(folder, names) {
  const green = [600, 100, 800, 160, "#16a34a"];
  const shapes = {
    "ui.png": [[100, 100, 300, 160, "#2563eb"], green],
    "ui2.png": [[100, 100, 300, 160, "#dc2626"], green],
    "blank.png": [],
  };
  for (const name of new Set(names)) await draw(folder, name, 1000, 1000, ...shapes[name]);
}

test.for(casesIn("samples/false-confirmations.json"))("never confirmed: $name", async (one) => {
  const { a, b = a, c = "", never_confirmed: never, except = [] } = one;
  const engine = scriptedEngine((_, index) => [a, b, c][index]);
  const request = { inputs: ["ui.png"], objective: "What is shown?", ...one.request };
  await drawInputs(engine.cwd, request.inputs);
  const result = await engine.call({ ...request, detail: "full" });
  if (never.claims) expect(except).toEqual(expect.arrayContaining(statements(result, "confirmed")));
  if (never.answer === true) expect(result.answer_status).not.toBe("confirmed");
  else if (never.answer) expect(result.answer).not.toContain(never.answer);
});

test.for(casesIn("contract/votes.json"))(
  "votes: $name",
  async ({ a, b, third, images = 1, ...expected }) => {
    for (const looks of [
      [a, b],
      [b, a],
    ]) {
      const engine = scriptedEngine(rounds(...looks, third));
      const inputs = await pages(engine.cwd, images);
      const result = await engine.call({
        inputs,
        objective: "What is shown?",
        rounds: 2,
        detail: "full",
      });
      const confirmed = statements(result, "confirmed").join("\n");
      expect(result.sends).toBe(expected.sends);
      for (const text of expected.confirmed) expect(confirmed).toContain(text);
      for (const text of expected.not_confirmed) expect(confirmed).not.toContain(text);
    }
  },
);
