import { hash } from "node:crypto";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  realpathSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { summarizeRun } from "../../../bridge/actions/memory/entries.ts";
import { search } from "../../../bridge/actions/memory/search.ts";
import { profileFolder } from "../../../bridge/socket/profile.ts";
import { erase } from "../../../bridge/store/erase.ts";
import { erasures } from "../../../bridge/store/erasures.ts";
import { runs } from "../../../bridge/store/runs.ts";
import { flagPage, pdf } from "../../image/io/documents.ts";
import { draw } from "../../rounds/pictures.ts";
import { scriptedEngine } from "../../scripted-engine.ts";

/** An engine with three pictures, whose model gives the answer that `ask` was told. */
async function remembering() {
  let next;
  const engine = scriptedEngine(() => next);
  for (const background of ["red", "green", "blue"]) {
    await draw(engine.cwd, `${background}.png`, 64, 48, [4, 4, 60, 44, background]);
  }
  return {
    ...engine,
    ask: (request, ...lines) => {
      next = lines.join("\n");
      return engine.call({ objective: "What does it say?", ...request });
    },
    memory: (operation, inputs, options) =>
      engine.call({ action: "memory", operation, inputs, options, detail: "full" }),
  };
}

const reads = (text) => `visible_fact: the heading reads "${text}"`;

test("get gives each answer with its question, status and date, by content and not by name", async () => {
  const { ask, memory, cwd } = await remembering();
  const voted = await ask({ inputs: "red.png" }, reads("Error 503"));
  const question = { session_id: voted.session_id, question: "Is there a footer?" };
  await ask({ action: "followup", ...question }, "visible_fact: the footer is grey");
  await ask({ action: "ground", inputs: "red.png", objective: "the logo" }, "\\boxed{not found}");
  await ask({ inputs: "green.png" }, reads("Welcome"));
  copyFileSync(join(cwd, "red.png"), join(cwd, "copy.png"));

  const { records } = await memory("get", ["copy.png"]);
  expect(records).toMatchObject([
    { kind: "ground", question: "the logo", answer: "not found" },
    { kind: "followup", question: "Is there a footer?", claims: [{ status: "needs_arbitration" }] },
    {
      id: voted.run_id,
      question: "What does it say?",
      date: expect.stringMatching(/^\d{4}-.*Z$/),
      claims: [{ statement: 'the heading reads "Error 503"', status: "confirmed" }],
    },
  ]);
  expect((await memory("get", [records[0].images[0].sha256])).records).toEqual(records);
});

test("a claim about one image of a comparison is not recalled for the other", async () => {
  const { ask, memory } = await remembering();
  const lines = [`${reads("Old")} media_id=media_001`, `${reads("New")} media_id=media_002`];
  await ask({ action: "compare", inputs: ["red.png", "green.png"] }, ...lines);
  const [{ claims }] = (await memory("get", ["green.png"])).records;
  expect(claims).toMatchObject([{ statement: 'the heading reads "New"' }]);
});

test("a note outlives the records, is marked as the caller's, and never reaches the model", async () => {
  const { ask, memory, asked, dataDir } = await remembering();
  await memory("put", ["red.png"], { note: "Taken on staging" });
  await ask({ inputs: "red.png" }, reads("Error 503"));
  await ask({ inputs: "red.png", objective: "And the rest?" }, reads("Error 503"));
  expect(asked.map(({ prompt }) => prompt).join()).not.toMatch(/staging|Error 503/);

  for (const name of readdirSync(dataDir, { recursive: true }))
    utimesSync(join(dataDir, name), 0, 0);
  expect((await memory("get", ["red.png"])).records).toMatchObject([
    { kind: "note", note: "Taken on staging", status: "caller_note" },
  ]);
});

test("search ranks English and Chinese, and shows the claims that matched", async () => {
  const { ask, memory } = await remembering();
  await ask({ inputs: "red.png" }, reads("Payment errors"), "visible_fact: the logo is round");
  await ask({ inputs: "green.png" }, reads("Payment received"));
  await ask({ inputs: "blue.png" }, "visible_fact: 标题写着“订单支付失败请重试HTTP502”");
  await memory("put", ["green.png"], { note: "支付成功的页面" });
  const found = async (query, inputs = []) =>
    (await memory("search", inputs, { query })).records.map(({ images }) => images[0].name);

  expect(await found("PAYMENT error")).toEqual(["red.png", "green.png"]);
  expect(await found("payment", ["green.png"])).toEqual(["green.png"]);
  expect(await found("支付失败")).toEqual(["blue.png", "green.png"]);
  expect(await found("败")).toEqual(["blue.png"]);
  expect(await found("ｈｔｔｐ５０２")).toEqual(["blue.png"]);
  expect(await found("giraffe ???")).toEqual([]);
  const [{ claims }] = (await memory("search", [], { query: "logo" })).records;
  expect(claims).toMatchObject([{ statement: "the logo is round", status: "confirmed" }]);
});

test("search follows the records that another process adds and removes", async () => {
  const [here, there] = [await remembering(), await remembering()];
  await here.ask({ inputs: "red.png" }, reads("Welcome"));
  const { run_id } = await there.ask({ inputs: "green.png" }, reads("Farewell"));
  const total = async () => (await here.memory("search", [], { query: "farewell" })).total;
  const record = join("runs", `${run_id}.json`);

  expect(await total()).toBe(0);
  copyFileSync(join(there.dataDir, record), join(here.dataDir, record));
  expect(await total()).toBe(1);
  rmSync(join(here.dataDir, record));
  expect(await total()).toBe(0);
});

test("any text that has a letter is found by itself", () => {
  const texts = fc.string({ unit: "grapheme", maxLength: 30 }).map((text) => `${text} a`);
  let count = 0;
  const findsItself = (note) => {
    const entry = { id: `note_${count++}`, note, images: [], claims: [] };
    expect(search(note, [entry])).toEqual([entry]);
  };
  fc.assert(fc.property(texts, findsItself), { seed: 7 });
});

test("diff sorts what is known into different, one-sided and the same", async () => {
  const { ask, memory } = await remembering();
  const shared = "visible_fact: the logo is round";
  await ask({ inputs: "red.png" }, reads("Error 503"), shared, "unknown: the small print");
  await ask(
    { inputs: "green.png", rounds: 1 },
    reads("Error 502"),
    shared,
    "visible_fact: a map fills the sidebar",
  );
  expect(await memory("diff", ["red.png", "green.png"])).toMatchObject({
    different: [
      {
        first: { statement: 'the heading reads "Error 503"', status: "confirmed" },
        second: { statement: 'the heading reads "Error 502"', status: "needs_arbitration" },
      },
    ],
    only_first: [],
    only_second: [{ statement: "a map fills the sidebar" }],
    same: [{ first: { statement: "the logo is round", date: expect.any(String) } }],
  });
});

test("forget leaves no word of an image in the data folder, and other images alone", async () => {
  const { ask, memory, dataDir } = await remembering();
  const once = { inputs: "red.png", rounds: 1 };
  const first = await ask(once, reads("hush"), "A long hush. ".repeat(900));
  expect(await ask(once)).toMatchObject({
    cached: true,
    next_cursor: expect.any(String),
  });
  await ask({ action: "followup", session_id: first.session_id }, reads("hush"));
  const grounding = { action: "ground", inputs: "red.png", objective: "the sign" };
  await ask(grounding, "image_candidate: hush [[100,100,900,900]]");
  expect((await ask({ ...grounding, session: "new" }, "hush")).error.code).toBe(
    "ANSWER_INCOMPLETE",
  );
  await ask({ action: "compare", inputs: ["red.png", "blue.png"] }, reads("hush"));
  await memory("put", ["red.png"], { note: "hush" });
  const { sha256 } = (await memory("get", ["red.png"])).images[0];
  writeFileSync(
    join(dataDir, "runs", "run_00000000000000cc.json"),
    `{"sha256":"${sha256}","text":"hush`,
  );
  await ask({ inputs: "green.png" }, reads("Welcome"));
  expect((await memory("search", [], { query: "hush" })).total).toBe(5);

  expect((await memory("forget", ["red.png"])).removed).toMatchObject({ runs: 5, notes: 1 });
  const files = readdirSync(dataDir, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const stored = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8"));
  expect(stored.filter((text) => text.includes("hush") || text.includes(sha256))).toEqual([]);
  expect((await memory("search", [], { query: "hush" })).total).toBe(0);
  expect(await ask(once, reads("Anew"))).toMatchObject({
    sends: 1,
  });
  expect(await ask({ inputs: "green.png" })).toMatchObject({ cached: true });
});

const pathsIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== "expired-at")
    .map(({ parentPath, name }) => join(parentPath, name));

test("forget follows an image to its crops, theirs, and what was said of them", async () => {
  const { ask, memory, call, cwd, dataDir } = await remembering();
  const crop = async (input, region, out) => {
    const request = { action: "measure", operation: "crop", inputs: [input] };
    return (await call({ ...request, options: { region, out } })).path;
  };
  const other = await crop("green.png", "0,0,.5,.5");
  const before = pathsIn(dataDir);
  await ask({ inputs: await crop(await crop("red.png", "0,0,.5,.5"), "0,0,.5,.5") }, reads("hush"));
  const named = await crop("red.png", "0,0,.2,.2", "mine.png");
  writeFileSync(`${named}.draft-0123abcd`, "half a picture");

  const { removed, left } = await memory("forget", ["red.png"]);
  expect(removed).toMatchObject({ pictures: 2, runs: 1 });
  expect(left).toMatchObject([{ path: realpathSync(named) }]);
  expect(readdirSync(cwd).filter((name) => name.startsWith("mine"))).toEqual(["mine.png"]);
  const added = pathsIn(dataDir).filter((path) => !before.includes(path));
  expect(added).toEqual([expect.stringContaining("output_")]);
  expect(existsSync(other)).toBe(true);
});

test("forget deletes what a killed write left, whether or not it got as far as the image", async () => {
  const { ask, memory, dataDir } = await remembering();
  const { run_id } = await ask({ inputs: "red.png", rounds: 1 }, reads("hush"));
  const record = readFileSync(join(dataDir, "runs", `${run_id}.json`));
  const drafts = { "aa.json.3816402": record, "bb.json.draft-0123abcd": record.subarray(0, 300) };
  for (const [ending, bytes] of Object.entries(drafts)) {
    const path = join(dataDir, "runs", `run_00000000000000${ending}`);
    writeFileSync(path, bytes);
    utimesSync(path, 0, Date.now() / 1000 - 60);
  }
  await memory("forget", ["red.png"]);
  expect(pathsIn(dataDir)).toEqual([]);
});

test.each(["run_id", "session_id"])(
  "forget by %s takes one question, with its follow-ups",
  async (field) => {
    const { ask, memory, dataDir } = await remembering();
    await ask({ inputs: "red.png", objective: "And the rest?" }, reads("Welcome"));
    const before = pathsIn(dataDir);
    const first = await ask({ inputs: "red.png", rounds: 2 }, reads("hush"));
    await ask({ action: "followup", session_id: first.session_id }, reads("hush"));
    const { id } = await memory("put", ["red.png"], { note: "hush" });
    await memory("forget", [first[field], id]);
    expect(pathsIn(dataDir)).toEqual(before);
  },
);

test("a question that failed is found by its words, images and time", async () => {
  const { ask, memory, dataDir } = await remembering();
  await ask({ inputs: "red.png", objective: "the sign" }, reads("Welcome"));
  const [before, [{ sha256 }]] = [pathsIn(dataDir), (await memory("get", ["red.png"])).images];
  const since = Date.now();
  const { error } = await ask(
    { action: "ground", inputs: "red.png", objective: "the sign" },
    "hush",
  );
  expect(error.code).toBe("ANSWER_INCOMPLETE");
  await erase(dataDir, { asked: { images: [sha256], objective: "the sign", since } });
  expect(pathsIn(dataDir)).toEqual(before);
});

test("forget leaves word for the popup without naming the image, and says so", async () => {
  const { memory, dataDir } = await remembering();
  mkdirSync(profileFolder(dataDir), { recursive: true });
  const { images, left } = await memory("forget", ["red.png"]);
  expect(left).toMatchObject([{ path: profileFolder(dataDir) }]);
  expect(await erasures.list(dataDir)).toMatchObject([
    { digests: [hash("sha256", images[0].sha256)] },
  ]);
});

test("forget refuses a query, which it would not keep to", async () => {
  const { memory } = await remembering();
  await memory("put", ["red.png"], { note: "keep" });
  expect((await memory("forget", ["red.png"], { query: "other" })).error.code).toBe(
    "INVALID_REQUEST",
  );
  expect((await memory("get", ["red.png"])).total).toBe(1);
});

test("a PDF stands for all its pages, and a page's hash for that page alone", async () => {
  const { ask, memory, cwd } = await remembering();
  writeFileSync(join(cwd, "a.pdf"), pdf([flagPage, flagPage]));
  await ask({ inputs: "a.pdf", rounds: 1 }, `${reads("Total")} media_id=media_002`);
  const [{ images, claims }] = (await memory("get", ["a.pdf"])).records;
  expect(claims).toHaveLength(1);
  expect((await memory("get", [images[0].sha256])).records[0].claims).toEqual([]);
  expect((await memory("forget", ["a.pdf"])).removed).toMatchObject({ runs: 1, sessions: 1 });
});

test("a run is recalled alike from its summary and from the rest of its record", async () => {
  const { ask, memory, dataDir } = await remembering();
  const { run_id } = await ask({ inputs: "red.png" }, reads("支付,\\n"));
  const run = await runs.get(dataDir, run_id);
  await runs.put(dataDir, "run_00000000000000aa", run, await summarizeRun(run, dataDir));
  await runs.put(dataDir, run_id, run);
  expect(runs.summaryOf(dataDir, "run_00000000000000aa")).toMatchObject({ id: run_id });
  expect(await runs.get(dataDir, "run_00000000000000aa")).toEqual(run);
  const [first, second] = (await memory("get", ["red.png"])).records;
  expect(first).toEqual({ ...second, id: first.id });
});

test("a record that is not understood is named", async () => {
  const { ask, memory, dataDir } = await remembering();
  const { run_id } = await ask({ inputs: "red.png" }, reads("Welcome"));
  const record = readFileSync(join(dataDir, "runs", `${run_id}.json`), "utf8");
  const others = {
    aa: record.replaceAll('"statement"', '"saying"'),
    bb: record.replace('"schema_version":1', '"schema_version":99'),
    cc: record.slice(0, 99),
  };
  for (const [ending, text] of Object.entries(others)) {
    writeFileSync(join(dataDir, "runs", `run_00000000000000${ending}.json`), text);
  }
  expect(await memory("get", ["red.png"])).toMatchObject({
    total: 1,
    warnings: [{ code: "RECORDS_NOT_READ", message: expect.stringMatching(/0aa.*0bb.*0cc/) }],
  });
});

test("forget keeps a note on another image that speaks of this one", async () => {
  const { memory } = await remembering();
  const [{ sha256 }] = (await memory("get", ["red.png"])).images;
  await memory("put", ["green.png"], { note: `Replaces ${sha256}` });
  await memory("forget", [sha256]);
  expect((await memory("get", ["green.png"])).total).toBe(1);
});

test.each([
  ["forget", [], "inputs"],
  ["diff", ["red.png"], "inputs"],
  ["put", ["red.png"], "options.note"],
  ["search", [], "options.query"],
])("%s with %j names the missing field", async (operation, inputs, field) => {
  const { error } = await (await remembering()).memory(operation, inputs);
  expect(error).toMatchObject({ code: "INVALID_REQUEST", message: expect.stringContaining(field) });
});
