import { createHash } from "node:crypto";
import { describe, expect, test, vi } from "vitest";
import { runs } from "../../../bridge/store/runs.ts";
import { VisionError } from "../../../shared/errors.ts";
import { phaseText } from "../../../shared/phase.ts";
import {
  candidatesIn,
  codes,
  detailedEngine,
  rounds,
  statements,
  warningOf,
} from "../../rounds/model.ts";
import { draw, page, pages } from "../../rounds/pictures.ts";

const title = 'answer: Orders\nvisible_fact: the title is "Orders"';
const objective = "What is the title?";

async function analyze(model, request = {}, limits = {}) {
  const engine = detailedEngine(model, limits);
  await page(engine.cwd);
  const ask = (more) => engine.call({ inputs: "page.png", objective, ...request, ...more });
  return { ...engine, ask, result: await ask() };
}

describe("the result", () => {
  test("two rounds that agree take two sends of one prompt, in separate chats", async () => {
    const { result, asked } = await analyze(() => title);
    expect(result).toMatchObject({
      action: "analyze",
      status: "completed",
      answer: "Orders",
      answer_status: "confirmed",
      counts: { confirmed: 1, unresolved: 0, rejected: 0, needs_arbitration: 0 },
      verification_mode: "independent_ab_with_conditional_arbitration",
      consensus: { outcome: "agreed", total_rounds: 2 },
      sends: 2,
    });
    expect(asked[1].prompt).toBe(asked[0].prompt);
    expect(asked.map((question) => question.conversation)).toEqual([undefined, undefined]);
    expect(new Set(result.round_session_ids).size).toBe(2);
    expect(result.session_id).toBe(result.round_session_ids[0]);
  });

  test("the concise form says each fact once, in few bytes", async () => {
    const text = `${title}\nvisible_fact: the button is blue`;
    const { result } = await analyze(() => text, { detail: "concise" });
    expect(result).toEqual({
      action: "analyze",
      status: "completed",
      answer: "Orders",
      answer_status: "confirmed",
      final_text: 'Confirmed:\n- the title is "Orders"\n- the button is blue',
      warnings: [],
      session_id: expect.any(String),
      run_id: expect.any(String),
      sends: 2,
    });
  });

  test("the packet names the round, the prompt and the image, and no path", async () => {
    const { result, cwd, asked } = await analyze(() => title);
    expect(result.evidence_packet).toMatchObject({
      schema_version: 1,
      task_id: result.task_id,
      session_id: result.session_id,
      round_id: "A",
      prompt_hash: createHash("sha256").update(asked[0].prompt).digest("hex"),
      media: [
        {
          media_id: "media_001",
          name: "page.png",
          width: 800,
          height: 600,
          sha256: expect.stringMatching(/^[\da-f]{64}$/),
          frame_index: null,
          capture_pts_seconds: null,
        },
      ],
      final_text_hash: createHash("sha256").update(result.final_text).digest("hex"),
      warnings: [],
    });
    expect(asked[0].prompt).not.toContain(cwd);
  });

  test("the full form has each round's text, full claims and primitives", async () => {
    const text = "image_candidate: the button [[250,200,450,283]]";
    const { result } = await analyze(() => text, { detail: "full" });
    expect(result.rounds[1]).toMatchObject({ final_text: text, arbitration_decisions: [] });
    expect(result.consensus).toMatchObject({
      confirmed: [{ source_round_ids: ["A", "B"], arbitration_decisions: [] }],
      unresolved: [],
      missing_claim_rounds: [],
    });
    const [claim] = result.evidence_packet.claims;
    const fields = `claim_id statement evidence_state evidence_anchor confidence next_check
      coordinate_status coordinate_basis coordinate media_id frame_index capture_pts_seconds
      source_round_id`.split(/\s+/);
    expect(Object.keys(claim)).toEqual(expect.arrayContaining(fields));
    expect(claim).toMatchObject({
      coordinate: [250, 200, 450, 283],
      coordinate_status: "image_candidate",
      coordinate_basis: "image_normalized_0_999",
      next_check: expect.any(String),
    });
    expect(result.evidence_packet.visual_primitives.boxes[0]).toEqual({
      kind: "box",
      value: [250, 200, 450, 283],
      media_id: "media_001",
    });
  });

  test("one round is returned verbatim and confirms nothing", async () => {
    const { result } = await analyze(() => title, { rounds: 1 });
    expect(result).toMatchObject({
      final_text: title,
      answer_status: "needs_arbitration",
      verification_mode: "single_observation",
      consensus: { outcome: "single", claims: [{ status: "needs_arbitration" }] },
      sends: 1,
    });
  });

  test("unmarked prose from one round is still the answer", async () => {
    const prose = "The page is titled Orders, and has one blue button.";
    const { result } = await analyze(() => prose, { rounds: 1 });
    expect(result).toMatchObject({ answer: prose, answer_status: "needs_arbitration" });
  });

  test("claims without a headline are the answer", async () => {
    const { result } = await analyze(() => "visible_fact: the button is blue");
    expect(result).toMatchObject({ answer: "the button is blue", answer_status: "confirmed" });
  });

  test("with no marked claims both texts come back, with a warning, and are not cached", async () => {
    const { result, ask } = await analyze(
      (_, index) => ["It is a shop.", "It is a bank."][index % 2],
    );
    expect(result.consensus.outcome).toBe("no-consensus");
    expect(result.answer_status).toBe("unresolved");
    expect(result.final_text).toMatch(/It is a shop\.[^]*It is a bank\./);
    expect(warningOf(result, "NO_CONSENSUS")).toContain("screenshot");
    expect((await ask()).cached).toBe(false);
  });

  test("the caller's claims are carried, and are neither votes nor sent", async () => {
    const claims = ["the cart is empty", { statement: "the logo is green", claim_id: "mine" }];
    const model = rounds("visible_fact: the cart is empty", "visible_fact: the sky is clear");
    const { result, asked } = await analyze(model, { claims, detail: "full" });
    expect(statements(result, "confirmed")).toEqual([]);
    expect(result.evidence_packet.claims.slice(-2)).toMatchObject([
      { statement: "the cart is empty", source_round_id: "caller" },
      { statement: "the logo is green", source_round_id: "caller", claim_id: "mine" },
    ]);
    expect(asked.some(({ prompt }) => prompt.includes("logo"))).toBe(false);
  });

  test("the prompt follows the objective's language unless one is named", async () => {
    const { ask, asked } = await analyze(() => title, { objective: "标题是什么？", rounds: 1 });
    await ask({ language: "en" });
    const han = asked.map(({ prompt }) => prompt.match(/\p{sc=Han}/gu).length);
    expect(han[0]).toBeGreaterThan(50);
    expect(han[1]).toBe(5);
  });

  test("a blank screenshot is answered from its pixels", async () => {
    const engine = detailedEngine(() => title);
    const result = await engine.call({
      inputs: await draw(engine.cwd, "blank.png", 400, 300),
      objective,
    });
    expect(result).toMatchObject({
      answer: "The image is blank: all of it is #ffffff.",
      answer_status: "confirmed",
      sends: 0,
    });
    expect(codes(result)).toEqual(["IMAGE_BLANK"]);
  });

  test("checks of a blank screenshot fail", async () => {
    const engine = detailedEngine(() => title);
    const inputs = await draw(engine.cwd, "blank.png", 400, 300);
    const result = await engine.call({ inputs, objective, scenario: "verify" });
    expect(result).toMatchObject({
      answer: "fail",
      sends: 0,
      final_text: expect.stringContaining("blank"),
    });
  });

  test("a poor screenshot is reported before anything is sent", async () => {
    const phases = [];
    let heard;
    const engine = detailedEngine(() => ((heard ??= phases.join()), title));
    const inputs = await draw(engine.cwd, "tiny.png", 12, 12, [2, 2, 6, 6, "#000"]);
    await engine.call({ inputs, objective }, { onPhase: (one) => phases.push(phaseText(one)) });
    expect(heard).toContain("tiny.png is only");
  });

  test("a claim that is nested without end is refused", async () => {
    const claim = JSON.parse(`${'{"a":'.repeat(100_000)}1${"}".repeat(100_000)}`);
    const { result } = await analyze(() => title, { claims: [claim] });
    expect(result.error).toMatchObject({
      code: "INVALID_REQUEST",
      message: expect.stringContaining("nest"),
    });
  });
});

test("when the open claims overflow one prompt, those that fit are still checked", async () => {
  const lines = Array.from(
    { length: 200 },
    (_, at) => `visible_fact: row ${at} reads "item ${at}"`,
  );
  const model = rounds(`${title}\n${lines.join("\n")}`, title, { confirm: ["row"] });
  const { result, asked } = await analyze(model, { rounds: 2 }, { promptLength: 4000 });
  const fitted = candidatesIn(asked[2].prompt).length;
  expect(asked[2].prompt.length).toBeLessThanOrEqual(4000);
  expect(fitted).toBeGreaterThan(50);
  expect(result.counts).toMatchObject({ confirmed: fitted + 1, needs_arbitration: 200 - fitted });
  expect(codes(result)).toEqual(["ARBITRATION_INCOMPLETE"]);
});

describe("a round that fails", () => {
  const busy = () => new VisionError("SITE_BUSY", "The site is busy.");

  test("no B is asked after A fails", async () => {
    const { result, asked } = await analyze(rounds(busy()));
    expect(result.error.code).toBe("SITE_BUSY");
    expect(asked).toHaveLength(1);
  });

  test("A's answer survives B, unverified, with the cause, and is not cached", async () => {
    const { result, ask } = await analyze(rounds(title, busy()));
    expect(result).toMatchObject({ answer: "Orders", answer_status: "needs_arbitration" });
    expect(result.verification_mode).toBe("single_observation");
    expect(statements(result, "confirmed")).toEqual([]);
    expect(warningOf(result, "SITE_BUSY")).toMatch(
      /Round B.*The site is busy\..*Wait a few minutes/,
    );
    expect((await ask()).cached).toBe(false);
  });

  test("what A and B agree on survives the third round", async () => {
    const { result } = await analyze(
      rounds(title, `${title}\nvisible_fact: 3 rows are red`, busy()),
      { rounds: 2 },
    );
    expect(statements(result, "confirmed")).toEqual(['the title is "Orders"']);
    expect(statements(result, "needs_arbitration")).toEqual(["3 rows are red"]);
    expect(codes(result)).toEqual(["SITE_BUSY"]);
  });

  test("a route that takes two at once is asked A and B together, and B survives A", async () => {
    let bothAsked;
    const together = new Promise((resolve) => (bothAsked = resolve));
    const model = async (_, index) => {
      if (index === 1) bothAsked();
      await together;
      if (index === 0) throw busy();
      return title;
    };
    const { result } = await analyze(model, {}, { concurrency: 2 });
    expect(result).toMatchObject({ answer: "Orders", rounds: [{ round_id: "B" }] });
    expect(warningOf(result, "SITE_BUSY")).toContain("Round A");
  });

  test("cancelling during B stops the job, with no third send", async () => {
    const controller = new AbortController();
    const engine = detailedEngine((_, index, signal) => {
      if (index === 1) controller.abort();
      signal.throwIfAborted();
      return title;
    });
    const request = { inputs: await page(engine.cwd), objective };
    const result = await engine.call(request, { signal: controller.signal });
    expect(result.error.code).toBe("JOB_CANCELLED");
    await vi.waitFor(async () => expect(await runs.ids(engine.dataDir)).toHaveLength(1), 30_000);
    expect(engine.asked).toHaveLength(2);
  });
});

describe("refusals cost no send", () => {
  test("a prompt that is too long", async () => {
    const { result, asked } = await analyze(() => title, { objective: "Why? ".repeat(9000) });
    expect([result.error.code, asked.length]).toEqual(["PROMPT_TOO_LONG", 0]);
  });

  test("too many sends, with the settings that would fit", async () => {
    const engine = detailedEngine(() => title, { images: 1 });
    const { error } = await engine.call({ inputs: await pages(engine.cwd, 11), objective });
    expect(error).toMatchObject({ code: "TOO_MANY_SENDS" });
    expect(error.manual_action).toContain("rounds: 1");
    expect(engine.asked).toEqual([]);
  });
});

describe("the cache", () => {
  test("the same bytes, question and options cost no send", async () => {
    const { ask, asked } = await analyze(() => title);
    expect(await ask({ stage: "inspect" })).toMatchObject({
      cached: true,
      sends: 0,
      answer: "Orders",
    });
    expect(asked).toHaveLength(2);
  });

  test.each([
    { session: "new" },
    { objective: "And the heading?" },
    { rounds: 1 },
    { rounds: 2 },
    { options: { region: "0,0,0.5,0.5" } },
    { language: "zh" },
    { scenario: "ocr" },
    { stage: "overview" },
    { evidence_mode: "boxes" },
    { claims: ["it is a shop"] },
    { options: { annotate: true } },
  ])("%j is asked anew", async (change) => {
    const { ask } = await analyze(() => title);
    expect((await ask(change)).cached).toBe(false);
  });

  test("a file that was overwritten is asked about anew", async () => {
    const { ask, cwd } = await analyze(() => title);
    await page(cwd, "page.png", [0, 0, 1, 1, "#000"]);
    expect((await ask()).cached).toBe(false);
  });
});
