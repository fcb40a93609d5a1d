import { writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { flagPage, pdf } from "../../image/io/documents.ts";
import { detailedEngine } from "../../rounds/model.ts";
import { page } from "../../rounds/pictures.ts";

const fenced = (text, fence = "```", language = "") => `${fence}${language}\n${text}\n${fence}`;
const claim = "visible_fact: the file is Markdown";
const readme = `# Install\n\n${fenced("npm ci\n\nanswer: 42", "```", "sh")}\n\nThen:\n\n${fenced("npm test", "```", "sh")}`;

test.each([
  ["in the reply's own fence", fenced(`answer:\n${readme}\n${claim}`)],
  ["in a longer fence", fenced(`answer:\n${readme}\n${claim}`, "````")],
  ["in a fence of its own", `answer:\n${fenced(readme, "````", "md")}\n${claim}`],
  ["three deep", fenced(`answer:\n${fenced(readme, "````", "md")}\n${claim}`, "`````")],
])("an answer with fences, %s, arrives whole", async (_, reply) => {
  const { call, cwd } = detailedEngine(() => reply);
  const result = await call({ inputs: await page(cwd), objective: "Give me its source." });
  expect(result.answer).toBe(readme);
  expect(result.consensus.claims).toMatchObject([{ statement: "the file is Markdown" }]);
});

test("options.pages sends just those pages of a PDF, and none that it lacks", async () => {
  const { call, cwd, asked } = detailedEngine(() => "answer: flags");
  const corners = ["1 0 0", "0 1 0", "0 0 1"].map((rgb) => `${flagPage} ${rgb} rg 0 32 16 16 re f`);
  writeFileSync(join(cwd, "flags.pdf"), pdf(corners));
  const ask = (pages) =>
    call({ inputs: "flags.pdf", objective: "What is it?", rounds: 1, options: { pages } });

  expect((await ask("2-3")).evidence_packet.media).toHaveLength(2);
  const cornerOf = async ({ bytes }) => [...(await sharp(bytes).raw().toBuffer()).subarray(0, 3)];
  expect(await Promise.all(asked[0].images.map(cornerOf))).toEqual([
    [0, 255, 0],
    [0, 0, 255],
  ]);
  expect((await ask(1)).cached).toBeFalsy();
  expect(await Promise.all(asked[1].images.map(cornerOf))).toEqual([[255, 0, 0]]);

  expect((await ask(4)).error.message).toMatch(/3 pages/);
  expect(asked).toHaveLength(2);
});

test.each([
  ["A sign-up form with a name field, a mail field and a button to send the form", false],
  [
    "A sign-up form with a name field, a phone field, a long legal notice and a button to send it",
    true,
  ],
  ["A sign-up form with a name field, a mail field and a red button to send it", true],
])("the second summary %j is listed: %s", async (second, isListed) => {
  const first =
    "A sign-up form with a name field, a mail field, a long legal notice and a button to send it";
  const { call, cwd } = detailedEngine((_, at) => `summary: ${[first, second][at]}\n${claim}`);
  const result = await call({ inputs: await page(cwd), objective: "Describe it." });
  expect(result.final_text.includes("- answer:")).toBe(isListed);
  expect(result.rounds[1].final_text).toContain(second);
});
