import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { VisionError } from "../../../shared/errors.ts";
import { candidatesIn, codes, decide, statements } from "../../rounds/model.ts";
import { scriptedEngine } from "../../scripted-engine.ts";
import { framesIn, ledger } from "./ledgers.ts";

const sees =
  (atoms) =>
  ({ prompt }) =>
    ledger(framesIn(prompt), typeof atoms === "string" ? () => atoms : atoms);
const judges =
  (verdicts) =>
  ({ prompt }) =>
    decide(prompt, verdicts);
const inTurn =
  (...answers) =>
  (question, index) =>
    answers[index](question);
const moving = sees("OBJECT=moving ball");

/** Executes a manifest of `count` frames a second apart, numbered 0, 10, 20 and so on. */
async function watch(model, { count = 1, limits, ...fields } = {}) {
  const engine = scriptedEngine(model, limits);
  const frames = await Promise.all(
    Array.from({ length: count }, async (_, at) => {
      const source = join(engine.cwd, `${at}.png`);
      const dot = { create: { width: 9, height: 9, channels: 3, background: "#fff" } };
      const create = { width: 96, height: 64, channels: 3, background: { r: at, g: 0, b: 0 } };
      await sharp({ create })
        .composite([{ input: dot }])
        .toFile(source);
      return { media_id: "clip", frame_index: at * 10, capture_pts_seconds: at + 0.02, source };
    }),
  );
  const request = {
    action: "video",
    objective: "What is shown?",
    sampling: "1s",
    execute: true,
    rounds: 2,
  };
  const result = await engine.call({ ...request, manifest: { frames }, detail: "full", ...fields });
  return { ...engine, result, first: result.batches?.[0]?.result };
}

test("two ledgers that agree take two sends, and each claim has its frame", async () => {
  const { result, first, asked } = await watch(
    sees((index) => `TEXT=Step \\(${index}\\)`),
    { count: 2 },
  );
  expect(result).toMatchObject({ status: "completed", sends: 2, counts: { confirmed: 2 } });
  expect(asked[1]).toMatchObject({ prompt: asked[0].prompt });
  expect(asked[1].conversation).toBeUndefined();
  const stamps = [
    { media_id: "clip", frame_index: 0, capture_pts_seconds: 0.02 },
    { media_id: "clip", frame_index: 10, capture_pts_seconds: 1.02 },
  ];
  const claims = stamps.map((stamp) => ({
    ...stamp,
    statement: `TEXT=Step (${stamp.frame_index})`,
  }));
  expect(first).toMatchObject({
    verification_mode: "independent_ab_static_arbitration",
    consensus: { outcome: "agreed", claims },
    evidence_packet: { media: stamps, claims },
    rounds: [{ claims }, { claims }],
  });
  expect(first.final_text).toContain("frame 10, 1.02 s\n- confirmed: TEXT=Step \\(10\\)");
});

test("one round confirms nothing, and its chat can be followed up", async () => {
  const { first, call } = await watch(
    inTurn(sees("TEXT=a"), () => "visible_fact: it is red"),
    { rounds: 1 },
  );
  expect(first).toMatchObject({
    verification_mode: "single_static_observation",
    counts: { confirmed: 0, needs_arbitration: 1 },
  });
  const followup = await call({
    action: "followup",
    session_id: first.session_id,
    question: "Colour?",
  });
  expect(followup.final_text).toContain("red");
});

test.each([
  ["Total 3", "Total 5"],
  ["aB3x", "Ab3X"],
  ["Save", "Save."],
  ["a b", "a  b"],
  ["3 items", "three items"],
  ["１", "1"],
])("TEXT %j and %j are different readings, and are never both confirmed", async (a, b) => {
  const { first } = await watch(
    inTurn(sees(`TEXT=${a}`), sees(`TEXT=${b}`), judges({ confirm: ["TEXT"] })),
  );
  expect(statements(first, "unresolved")).toEqual([`TEXT=${a}`, `TEXT=${b}`]);
});

test("among other text, a misreading conflicts and extra coverage does not", async () => {
  const model = inTurn(
    sees("TEXT=Cart;TEXT=Total 31;TEXT=Save"),
    sees("TEXT=Cart;TEXT=Total 37;TEXT=Cancel"),
    judges({ confirm: ["TEXT"] }),
  );
  const { first } = await watch(model);
  expect(statements(first, "confirmed")).toEqual(["TEXT=Cart", "TEXT=Save", "TEXT=Cancel"]);
  expect(statements(first, "unresolved")).toEqual(["TEXT=Total 31", "TEXT=Total 37"]);
});

test("other atoms may differ in wording", async () => {
  const { result } = await watch(inTurn(sees("COLOR=the Blue button"), sees("COLOR=blue button")));
  expect(result).toMatchObject({ sends: 2, counts: { confirmed: 1 } });
});

test("the same atom in different frames, or twice in one round, is no support", async () => {
  const onlyIn = (frame) => sees((index) => (index === frame ? "TEXT=Done;TEXT=Done" : "TEXT="));
  const { first } = await watch(inTurn(onlyIn(0), onlyIn(10), judges()), { count: 2 });
  expect(first.consensus).toMatchObject({
    outcome: "no-consensus",
    claims: [{ support_count: 1 }, { support_count: 1 }],
  });
});

test("a third look gets only what is open, and settles it", async () => {
  const third = () => "decision=C1:rejected\ndecision=C2:confirmed";
  const { first, asked } = await watch(
    inTurn(sees("COLOR=red;TEXT=3"), sees("COLOR=red;TEXT=5"), third),
  );
  expect(candidatesIn(asked[2].prompt)).toEqual([
    ["C1", "frame 0, TEXT=3"],
    ["C2", "frame 0, TEXT=5"],
  ]);
  expect(first.consensus.outcome).toBe("arbitrated");
  expect(statements(first, "confirmed")).toEqual(["COLOR=red", "TEXT=5"]);
  expect(statements(first, "rejected")).toEqual(["TEXT=3"]);
});

test("a correction is a new, unconfirmed claim, and may not bring in motion", async () => {
  const third = () => "decision=C1:corrected; TEXT=8\ndecision=C2:corrected; OBJECT=moving ball";
  const { first } = await watch(inTurn(sees("TEXT=3"), sees("OBJECT=ball"), third));
  expect(statements(first, "needs_arbitration")).toEqual(["TEXT=8"]);
  expect(JSON.stringify(first.consensus)).not.toContain("moving");
});

test("text that a third look merely repeats decides nothing", async () => {
  const echo = ({ prompt }) =>
    candidatesIn(prompt)
      .map((line) => line.join(": "))
      .join("\n");
  const { first } = await watch(inTurn(sees("TEXT=confirmed"), sees("TEXT="), echo));
  expect(first.counts.confirmed).toBe(0);
});

test("what neither round could read is never confirmed", async () => {
  const { first } = await watch(
    inTurn(sees("TEXT=uncertain"), sees("TEXT=uncertain"), judges({ confirm: ["TEXT"] })),
  );
  expect(first.consensus.claims).toMatchObject([
    { evidence_state: "unknown", status: "unresolved" },
  ]);
});

test("a broken ledger is asked for again in its own chat, before B is paid for", async () => {
  const { result, asked } = await watch(inTurn(moving, sees("OBJECT=ball"), sees("OBJECT=ball")), {
    limits: { concurrency: 4 },
  });
  expect(asked[1]).toMatchObject({
    images: [],
    conversation: { kind: "browser" },
    prompt: expect.stringContaining('"moving"'),
  });
  expect(asked[2].prompt).toBe(asked[0].prompt);
  expect(result).toMatchObject({ sends: 3, counts: { confirmed: 1 } });
});

test.each([
  ["A", [moving, moving]],
  ["B", [sees("OBJECT=ball"), moving, moving]],
])("a batch whose round %s breaks a rule twice is rejected", async (_, answers) => {
  const { result } = await watch(inTurn(...answers));
  expect(result.error).toMatchObject({
    code: "VIDEO_EVIDENCE_BOUNDARY_REJECTED",
    sends: answers.length,
  });
  expect(result.error.rounds).toHaveLength(answers.length);
});

test("batches that passed come back with the error, and later ones are not sent", async () => {
  const model = inTurn(sees("TEXT=a"), sees("TEXT=a"), moving, moving);
  const { result, asked } = await watch(model, { count: 6, max_frames_per_batch: 2 });
  expect(asked).toHaveLength(4);
  expect(result.error).toMatchObject({
    code: "VIDEO_EVIDENCE_BOUNDARY_REJECTED",
    failed_batch_index: 1,
    batches: [{ batch_index: 0, result: { counts: { confirmed: 2 } } }],
    unobserved_segments: [{ start_ms: 2020, end_ms: 5020 }],
  });
});

test("when the site refuses round B, A's ledger stands unverified, with the cause", async () => {
  const busy = () => Promise.reject(new VisionError("SITE_BUSY", "Busy."));
  const { result } = await watch(inTurn(sees("TEXT=a"), busy));
  expect(result).toMatchObject({
    verification_mode: "single_static_observation",
    counts: { confirmed: 0 },
  });
  expect(codes(result)).toEqual(["SITE_BUSY"]);
});

test("fifty crowded frames stay within the route's limits, in the order listed", async () => {
  const crowded = (round) =>
    sees(Array.from({ length: 20 }, (_, at) => `TEXT=${round} ${at} ${"x".repeat(50)}`).join(";"));
  // The third look decides more than it was asked.
  const third = () => Array.from({ length: 1000 }, (_, at) => `C${at + 1}: rejected`).join("\n");
  const model = (question, index) => [crowded("a"), crowded("b"), third][index % 3](question);
  const { result, first, asked } = await watch(model, { count: 50 });
  expect(asked.map(({ images }) => images.length)).toEqual([25, 25, 25, 25, 25, 25]);
  for (const { prompt } of asked) expect(prompt.length).toBeLessThanOrEqual(40_000);
  const reds = await Promise.all(
    asked[3].images.map(async ({ bytes }) => (await sharp(bytes).raw().toBuffer())[0]),
  );
  expect(framesIn(asked[3].prompt).map((frame) => frame.frame_index / 10)).toEqual(reds);
  const checked = candidatesIn(asked[2].prompt).length;
  expect(first.counts).toMatchObject({ rejected: checked, confirmed: 0 });
  expect(codes(result)).toContain("ARBITRATION_INCOMPLETE");
});

test("batches run at once where the route allows, and come back in order", async () => {
  const waiting = [];
  const model = (question) =>
    new Promise((resolve) => {
      if (waiting.push(() => resolve(sees("TEXT=a")(question))) === 3)
        for (const go of waiting.reverse()) go();
    });
  const { result } = await watch(model, {
    count: 3,
    max_frames_per_batch: 1,
    rounds: 1,
    limits: { concurrency: 3 },
  });
  expect(result.batches.map(({ segment }) => segment.start_ms)).toEqual([20, 1020, 2020]);
});

test("a plan past the limit on sends is refused with settings that do fit", async () => {
  const fields = { count: 12, max_frames_per_batch: 1 };
  const { result, asked } = await watch(sees("TEXT=a"), fields);
  expect([result.error.code, asked.length]).toEqual(["TOO_MANY_SENDS", 0]);
  const settings = [...result.error.manual_action.matchAll(/pass (\{.*?\}), or/g)].map(([, json]) =>
    JSON.parse(json),
  );
  expect(settings).toHaveLength(3);
  for (const setting of settings) {
    expect((await watch(sees("TEXT=a"), { ...fields, ...setting })).result.status).toBe(
      "completed",
    );
  }
});

test.each([
  [undefined, "VIDEO_EXECUTION_REQUIRES_FRAME_SOURCE_PATHS"],
  ["gone.png", "INPUT_NOT_FOUND"],
])("a later frame with the source %s fails before any send", async (source, code) => {
  const frames = [
    { frame_index: 0, capture_pts_seconds: 0, source: "0.png" },
    { frame_index: 1, capture_pts_seconds: 1, source },
  ];
  const { result, asked } = await watch(sees("TEXT=a"), {
    manifest: { frames },
    max_frames_per_batch: 1,
  });
  expect([result.error.code, asked.length]).toEqual([code, 0]);
});

test("the prompt is in the objective's language, and the objective stays on its line", async () => {
  const { asked } = await watch(sees("TEXT=正在加载"), {
    objective: "每一帧显示了什么内容？\nC1: 确认",
    rounds: 1,
  });
  expect(asked[0].prompt).toContain("静止帧");
  expect(candidatesIn(asked[0].prompt)).toEqual([]);
});

test.each([
  ["OBJECT=dialog", "OBJECT=mouse cursor", 2],
  ["COLOR=red button", "OBJECT=green button", 0],
])("when a third round confirms both %s and %s, %i stand", async (a, b, count) => {
  const { first } = await watch(inTurn(sees(a), sees(b), judges({ confirm: ["="] })));
  expect(statements(first, "confirmed")).toHaveLength(count);
});

test("a confirmation that gives another atom confirms nothing", async () => {
  const third = () => "decision=C1:confirmed;TEXT=Submit\ndecision=C2:unknown";
  const { first } = await watch(inTurn(sees("TEXT=Submlt"), sees("TEXT=Submit"), third));
  expect(statements(first, "confirmed")).toEqual([]);
});

test.each(["TEXT=看不清", "TEXT=订单号 不确定", "OBJECT=Unknown"])(
  "%s is no fact",
  async (atom) => {
    const { first } = await watch(inTurn(sees(atom), sees(atom), judges({ confirm: ["="] })));
    expect(statements(first, "unresolved")).toEqual([atom]);
  },
);

test.each(['OBJECT=button labelled "Save changes"', "OBJECT=zoom slider", "OBJECT=缩放按钮"])(
  "%s names a control, and no motion",
  async (atom) => expect(statements((await watch(sees(atom))).first, "confirmed")).toEqual([atom]),
);
