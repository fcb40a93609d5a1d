import { execFile } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { sessions } from "../../../bridge/store/sessions.ts";
import { VisionError } from "../../../shared/errors.ts";
import { configured, serve } from "../../routes/configured.ts";
import { completion } from "../../routes/loopback.ts";
import { detailedEngine } from "../../rounds/model.ts";
import { button, page, written } from "../../rounds/pictures.ts";

const first = "answer: a shop\nvisible_fact: the page has a button";
const later = `answer: blue\nvisible_fact: the button is blue ${written(button)}`;

/** Analyzes a page in one round. `inputs` may turn its path into another form. */
async function begin(engine, inputs = (path) => path) {
  const path = await page(engine.cwd);
  const analysis = await engine.call({ inputs: inputs(path), objective: "What is it?", rounds: 1 });
  const { session_id } = analysis;
  return {
    ...engine,
    path,
    analysis,
    session_id,
    follow: (more) =>
      engine.call({ action: "followup", session_id, question: "Which colour?", ...more }),
    record: () => sessions.get(engine.dataDir, session_id),
  };
}

const inBrowser = (model = () => later) =>
  begin(detailedEngine((question, index) => (index === 0 ? first : model(question, index))));

describe("in the browser", () => {
  test("the stored chat is continued with no upload, and its origin stays", async () => {
    const { follow, asked, record, analysis, session_id } = await inBrowser();
    const before = await record();
    const result = await follow({ prior_claims: [{ statement: "it is green" }, "it is round"] });
    expect(result).toMatchObject({
      action: "followup",
      task_id: analysis.task_id,
      session_id,
      final_text: later,
      answer: "blue",
      answer_status: "needs_arbitration",
      claims: [{ box_px: button, pixel_check: { verdict: "supported" } }],
      evidence_packet: { media: analysis.evidence_packet.media },
      sends: 1,
    });
    expect(asked[1]).toMatchObject({ images: [], conversation: before.conversation });
    expect(asked[1].prompt).toMatch(/it is green[^]*it is round/);
    expect(await record()).toMatchObject({
      origin: before.origin,
      conversation: { chat: { last_answer: later } },
      followups: 1,
    });
  });

  test("session and objective stand for session_id and question", async () => {
    const { call, session_id } = await inBrowser();
    const result = await call({ action: "followup", session: session_id, objective: "Colour?" });
    expect(result.answer).toBe("blue");
  });

  test("boxes are not checked against a file that has since changed", async () => {
    const { follow, cwd } = await inBrowser();
    await page(cwd, "page.png", [0, 0, 800, 600, "#000"]);
    const [claim] = (await follow()).claims;
    expect(claim.box_px).toEqual(button);
    expect(claim.pixel_check).toMatchObject({ verdict: "inconclusive" });
  });

  test.each(["SESSION_MISMATCH", "SESSION_CONTEXT_NOT_VERIFIED"])(
    "%s leaves the record as it was",
    async (code) => {
      const { follow, record } = await inBrowser(() => {
        throw new VisionError(code, "The chat differs.");
      });
      const before = await record();
      expect((await follow()).error.code).toBe(code);
      expect(await record()).toEqual(before);
    },
  );

  test("a follow-up that left without an answer makes the session recoverable", async () => {
    const { follow, record } = await inBrowser((_, index) => {
      if (index === 1) throw new VisionError("RESPONSE_FINAL_TEXT_TIMEOUT", "No answer.");
      return later;
    });
    await follow();
    expect((await record()).state).toBe("recoverable");
    await follow();
    expect((await record()).state).toBe("active");
  });

  test("follow-ups at once go one by one, each from the answer before it", async () => {
    const { follow, asked, record } = await inBrowser((_, index) => `answer: ${index}`);
    await Promise.all([follow(), follow(), follow()]);
    const known = asked.slice(1).map(({ conversation }) => conversation.chat.last_answer);
    expect(known).toEqual([first, "answer: 1", "answer: 2"]);
    expect((await record()).followups).toBe(3);
  });

  test("a session that is closed or purged meanwhile stays so", async () => {
    for (const [request, state] of [
      [(session_id) => ({ operation: "close", session_id }), "closed"],
      [() => ({ operation: "purge" }), undefined],
    ]) {
      const chat = await inBrowser(async () => {
        await chat.call({ action: "sessions", ...request(chat.session_id) });
        return later;
      });
      expect((await chat.follow()).answer).toBe("blue");
      expect((await chat.record())?.state).toBe(state);
      expect((await chat.follow()).error.code).toBe("FOLLOWUP_SESSION_NOT_AVAILABLE");
    }
  });
});

describe("on an API route", () => {
  async function onApi(inputs?) {
    const server = await serve(() => completion(server.requests.length === 1 ? first : later));
    const chat = await begin(configured({ routes: { understand: [server.entry] } }), inputs);
    const imageOf = (index) =>
      JSON.stringify(server.requests[index].json).match(/data:image[^"]+/g);
    return { ...chat, requests: server.requests, imageOf };
  }

  test("the very same image goes again with the earlier turns", async () => {
    const { follow, requests, imageOf } = await onApi();
    expect((await follow()).answer).toBe("blue");
    await follow();
    expect(imageOf(0)).toHaveLength(1);
    expect(imageOf(2)).toEqual(imageOf(0));
    expect(requests[2].json.messages.filter(({ role }) => role === "assistant")).toHaveLength(2);
  });

  test("follow-ups from three processes at once are all recorded, each with its number", async () => {
    // None is answered until all have read the session, so each begins from the same record.
    let answerAll;
    const allAsked = new Promise((resolve) => (answerAll = resolve));
    const server = await serve(async () => {
      if (server.requests.length === 1) return completion(first);
      if (server.requests.length === 4) answerAll();
      await allAsked;
      return completion(later);
    });
    const { dataDir, session_id, record } = await begin(
      configured({ routes: { understand: [server.entry] } }),
    );
    const script = join(import.meta.dirname, "follower.ts");
    const questions = ["Which colour?", "Which shape?", "Which size?"];
    const outputs = await Promise.all(
      questions.map((question) =>
        promisify(execFile)(process.execPath, [
          "--import",
          "tsx",
          script,
          dataDir,
          session_id,
          question,
        ]),
      ),
    );
    expect(outputs.map(({ stdout }) => stdout.trim()).sort()).toEqual([
      "followup_1",
      "followup_2",
      "followup_3",
    ]);
    const { followups, conversation } = await record();
    expect(followups).toBe(3);
    expect(conversation.turns).toHaveLength(4);
    for (const question of questions)
      expect(JSON.stringify(conversation.turns)).toContain(question);
  }, 60_000);

  test.each([
    ["changed", ({ cwd }) => page(cwd, "page.png", [0, 0, 9, 9, "#000"])],
    ["deleted", ({ path }) => rmSync(path)],
  ])("an image that was %s is a mismatch, and nothing is sent", async (_, spoil) => {
    const chat = await onApi();
    await spoil(chat);
    expect((await chat.follow()).error.code).toBe("SESSION_MISMATCH");
    expect(chat.requests).toHaveLength(1);
  });

  const inline = (path) => `data:image/png;base64,${readFileSync(path, "base64")}`;

  test("an inline image is kept as a file, and in no record", async () => {
    const { follow, imageOf, dataDir, path } = await onApi(inline);
    await follow();
    expect(imageOf(1)).toEqual(imageOf(0));
    const records = readdirSync(dataDir, { recursive: true }).filter((name) =>
      name.endsWith(".json"),
    );
    const stored = records.map((name) => readFileSync(join(dataDir, name), "utf8")).join();
    expect(stored).not.toContain(readFileSync(path, "base64").slice(0, 40));
  });

  test("an inline image is not kept for the browser, which needs none again", async () => {
    const { dataDir } = await begin(
      detailedEngine(() => first),
      inline,
    );
    expect(readdirSync(dataDir)).not.toContain("files");
  });
});
