import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test } from "vitest";
import { exampleImage } from "./rig.ts";
import { useRig } from "./use-rig.ts";
import { closeOtherTabs, openOwnTab, userIn } from "./user.ts";

const rig = useRig();
afterEach(() => closeOtherTabs(rig));

const soon = (read) => expect.poll(read, { timeout: 30_000, interval: 25 });
const sent = () => rig.site.received.completions;
const usual = { deepThink: false, search: true };

function usersPicture() {
  // The very name that a job's first image once had.
  const path = join(rig.cwd, "picture-1.png");
  copyFileSync(exampleImage, path);
  return path;
}

/** Starts a job whose first upload never ends, and returns once that is under way. */
async function askUpToUpload() {
  const first = rig.site.received.uploads.length;
  await rig.site.set({ upload: (index) => (index === first ? "stuck" : "ok") });
  const job = rig.ask();
  await soon(() => rig.site.received.uploads.length).toBe(first + 1);
  return { job };
}

/** Starts a job, and returns in the middle of its answer. `finish` gives its result. */
async function askUpToAnswer() {
  let release;
  const [hold, first] = [new Promise((resolve) => (release = resolve)), sent().length];
  await rig.site.set({
    answer: ({ index }) => (index === first ? { text: "ours", hold } : "theirs"),
  });
  const job = rig.ask();
  await soon(() => sent().length).toBe(first + 1);
  return { finish: () => (release(), job) };
}

/** A chat of the user's, in the sidebar of the only tab. */
async function usersChat() {
  await rig.site.set({ answer: () => "A private answer" });
  await rig.site.act({ type: "type", text: "A private question" });
  await rig.site.act({ type: "send" });
  await soon(() => sent()[0]?.endedAt).toBeDefined();
  await rig.site.act({ type: "newChat" });
  await rig.site.act({ type: "reload" });
  return sent()[0].chatId;
}

test.each([
  ["with the mouse", "my caption"],
  ["by script", ""],
])("a chat that is opened %s in mid-upload keeps its picture and %j", async (how, caption) => {
  const chatId = await usersChat();
  const { job } = await askUpToUpload();
  const user = await userIn(rig);
  if (how === "by script") {
    await rig.site.act({ type: "open", chatId }, 0);
    await rig.site.act({ type: "attach", name: "picture-1.png" }, 0);
  } else {
    await user.openChat(chatId);
    await user.attach(usersPicture());
    if (caption) await user.type(caption);
  }
  expect(await job).toMatchObject({ status: "completed", sends: 1 });
  expect(sent().slice(1)).toMatchObject([
    { parentId: null, images: [{ name: expect.not.stringMatching(/^picture-1.png$/) }] },
  ]);
  expect(await user.state()).toMatchObject({
    url: expect.stringContaining(chatId),
    draft: caption,
    chipNames: ["picture-1.png"],
    toggles: usual,
  });
});

test("text typed in mid-upload stays the user's own, and Enter sends it with no image of ours", async () => {
  const { job } = await askUpToUpload();
  const user = await userIn(rig);
  await user.type("my words");
  expect((await job).status).toBe("completed");
  expect((await rig.ask()).status).toBe("completed");
  expect(sent().filter(({ prompt }) => prompt.includes("my words"))).toEqual([]);
  expect(await user.state()).toMatchObject({ draft: "my words", chips: 0 });
  await soon(async () => (await user.state()).saved.drafts.start).toBe("my words");
  await user.pressEnter();
  await soon(() => sent()[2]).toMatchObject({ prompt: "my words", images: [], thinking: false });
});

test("a draft in a second tab outlives a job, and does not come back once it is sent", async () => {
  const user = await openOwnTab(rig);
  const saved = async () => (await user.state()).saved.drafts.start;
  await user.type("for later");
  await rig.ask();
  await soon(saved).toBe("for later");

  const { finish } = await askUpToAnswer();
  await user.pressEnter();
  await soon(() => sent().at(-1).prompt).toBe("for later");
  await finish();
  await rig.ask();
  await rig.ask();
  expect(await saved()).toBe("");
});

test("a tab opened in mid-job has the user's draft and toggles, and neither tab hides the job", async () => {
  await rig.site.set({ draft: "kept" });
  await rig.ask();
  await closeOtherTabs(rig);
  const { job } = await askUpToUpload();
  const [worker, user] = [await userIn(rig), await openOwnTab(rig)];
  await soon(() => user.state()).toMatchObject({ draft: "kept", toggles: usual });
  expect(await worker.sign()).toMatch(/using this tab.*would be refused/);
  expect(await user.sign()).toMatch(/in another tab.*would be refused/);

  await user.click("search");
  await worker.close();
  expect((await job).status).toBe("completed");
  await soon(async () => (await user.state()).saved).toMatchObject({
    drafts: { start: "kept" },
    toggles: { deepThink: false, search: false },
  });
  await soon(user.sign).toBe("");
});

test("the toggles are back before the answer is, and one that the user then changes stays", async () => {
  const { finish } = await askUpToAnswer();
  const user = await userIn(rig);
  await soon(() => user.state()).toMatchObject({ toggles: usual });
  await user.click("deepThink");
  await finish();
  await rig.ask();
  await soon(async () => (await user.state()).saved.toggles).toEqual({ ...usual, deepThink: true });
});

test("a chat that the user has continued by hand is left to them", async () => {
  await rig.ask();
  const user = await userIn(rig);
  await user.type("Thanks");
  await user.pressEnter();
  await soon(() => sent()[1]?.endedAt).toBeDefined();
  expect((await rig.ask()).status).toBe("completed");
  expect(await user.state()).toMatchObject({
    url: expect.stringContaining(sent()[0].chatId),
    rows: 4,
  });
});

test.each([
  ["xhr", { final_text: "ours" }],
  ["unreadable", { error: { code: "RESPONSE_FINAL_TEXT_TIMEOUT" } }],
])("a chat that is opened in mid-answer is not read, over %s", async (transport, result) => {
  await rig.site.set({ transport });
  const chatId = await usersChat();
  const { finish } = await askUpToAnswer();
  const user = await userIn(rig);
  await user.openChat(chatId);
  expect(await finish()).toMatchObject(result);
  await rig.ask();
  expect((await user.state()).url).toContain(chatId);
});
