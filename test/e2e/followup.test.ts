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
