import { expect, test } from "vitest";
import { useRig } from "./use-rig.ts";

const rig = useRig();
const sent = () => rig.site.received.completions;
const follow = (session_id, client = rig) =>
  client.call({ action: "followup", session_id, question: "And the footer?" });
const recordOf = (session_id) =>
  rig.call({ action: "sessions", operation: "describe", session_id });

async function begin() {
  await rig.site.set({ answer: ({ index }) => `answer: reply ${index}` });
  const { session_id } = await rig.ask();
  return { session_id, chatId: sent().at(-1).chatId };
}

test("a follow-up goes to its own chat, after others, with no upload", async () => {
  const { session_id, chatId } = await begin();
  await begin();
  expect(await follow(session_id)).toMatchObject({ answer: "reply 2", session_id, sends: 1 });
  expect(await follow(session_id)).toMatchObject({ answer: "reply 3" });
  expect(sent().slice(2)).toMatchObject([
    { chatId, images: [] },
    { chatId, images: [] },
  ]);
  expect((await recordOf(session_id)).session).toMatchObject({
    conversation_url: `https://chat.deepseek.com/a/chat/s/${chatId}`,
    followups: 2,
  });
});

test.each([
  ["edited", (id) => rig.site.chats.edit(id, { prompt: "Something else", answer: "Other." })],
  ["answered anew", (id) => rig.site.chats.edit(id, { answer: "Other." })],
  ["continued by hand", (id) => rig.site.chats.continue(id, "Thanks", "You are welcome.")],
  ["deleted", (id) => rig.site.chats.delete(id)],
])("a chat that was %s is a mismatch, and nothing is sent or changed", async (_, change) => {
  const { session_id, chatId } = await begin();
  const before = await recordOf(session_id);
  change(chatId);
  expect((await follow(session_id)).error.code).toBe("SESSION_MISMATCH");
  expect(sent()).toHaveLength(1);
  expect(await recordOf(session_id)).toEqual(before);
});

test("two processes that follow up one chat at once are both answered", async () => {
  const { session_id } = await begin();
  const other = await rig.newClient();
  const results = await Promise.all([follow(session_id), follow(session_id, other)]);
  expect(new Set(results.map(({ answer }) => answer))).toEqual(new Set(["reply 1", "reply 2"]));
  expect((await follow(session_id)).answer).toBe("reply 3");
});

test.each(["REPLACE", "MERGE"])(
  "follow-ups that were cut off, refused and cancelled do not end their chat, with %s",
  async (history) => {
    const { session_id, chatId } = await begin();
    const scripts = [
      { incomplete: "halfway" },
      { retract: "after-finish" },
      { hold: new Promise(() => {}) },
    ];
    await rig.site.set({
      history,
      answer: ({ index }) => ({ text: `answer: reply ${index}`, ...scripts[index - 1] }),
    });
    expect((await follow(session_id)).error.code).toBe("ANSWER_INCOMPLETE");
    expect((await follow(session_id)).error.code).toBe("ANSWER_REFUSED");
    const { job_id } = await rig.call({
      action: "followup",
      session_id,
      question: "So?",
      wait_s: 0,
    });
    await expect.poll(() => sent().length, { timeout: 20_000 }).toBe(4);
    await rig.call({ action: "result", operation: "cancel", job_id });
    expect(await follow(session_id)).toMatchObject({ answer: "reply 4", sends: 1 });
    expect(sent().at(-1)).toMatchObject({ chatId, parentId: 8 });
  },
);

test("a turn of the user's after an unfinished one of ours is still a mismatch", async () => {
  const { session_id, chatId } = await begin();
  await rig.site.set({ answer: () => ({ text: "cut off here", incomplete: "halfway" }) });
  await follow(session_id);
  rig.site.chats.continue(chatId, "Thanks", "You are welcome.");
  expect((await follow(session_id)).error.code).toBe("SESSION_MISMATCH");
});
