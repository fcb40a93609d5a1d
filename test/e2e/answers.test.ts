import { randomBytes } from "node:crypto";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { exampleImage } from "./rig.ts";
import { useRig } from "./use-rig.ts";

const rig = useRig();
const text = '  第一行 😀 "a\\b" <b>x</b>\n\n```\n  indented\t\n```\n';
const codesOf = (result) => result.evidence_packet.warnings.map(({ code }) => code);

test.each([
  ["today's page", {}],
  ["the Chinese page, re-encoding uploads", { language: "zh", webp: true, latencyMs: 40 }],
  ["a language with no known labels", { language: "fr" }],
  ["the three-mode page", { generation: "G3", language: "zh" }],
  ["the page with the older buttons", { generation: "G2", language: "fr" }],
  ["a page that renders no rows", { rows: "none" }],
  ["a page that streams over fetch", { transport: "fetch" }],
])("the answer is exact to the character on %s", async (_, scenario) => {
  const script = {
    text,
    thinking: "SECRET THOUGHT",
    cutBytes: 7,
    tip: "a tip",
    unknown: true,
    updateFile: true,
  };
  await rig.site.set({ ...scenario, answer: () => script });
  for (const send of [0, 1]) {
    const result = await rig.ask({ detail: "full" });
    expect(result).toMatchObject({ status: "completed", final_text: text, sends: 1 });
    expect(JSON.stringify(result)).not.toContain("SECRET");
    expect(codesOf(result)).not.toContain("ANSWER_READ_FROM_DOM");
    expect(rig.site.received.completions[send]).toMatchObject({
      thinking: true,
      search: false,
      parentId: null,
      modelType: scenario.generation ? "vision" : "default",
      images: [{ width: 320, height: 200 }],
    });
  }
  expect(rig.site.received.completions).toHaveLength(2);
  expect(rig.site.openTabs()).toBe(1);
});

test("the listener is in place before the page's first script", async () => {
  expect((await rig.site.inspect()).hookedFirst).toBe(true);
});

test.each([
  ["only in the snapshot", { snapshotOnly: true }],
  ["after a dropped stream is resumed", { drop: "resume", resumeAfterMs: 50 }],
  ["as a whole message when the resume comes late", { drop: "code-22", resumeAfterMs: 50 }],
  ["after heartbeats alone have outlasted the idle limit", { gapMs: 3500 }],
])("an answer that comes %s is whole", async (_, script) => {
  rig.configure({ timeouts: { idle_s: 2.5 } });
  await rig.site.set({ answer: () => ({ text, ...script }) });
  expect(await rig.ask()).toMatchObject({ final_text: text, sends: 1 });
});

test.each([
  { transport: "unreadable" },
  { transport: "unseen", generation: "G2", thinkingCollapsed: true },
])("the answer comes from the DOM, with a warning, on %j", async (scenario) => {
  const markdown =
    "Two things:\n\n- one\n- two\n\n```text\na\\b\n  c\n```\n\n| k | v |\n| --- | --- |\n| a | 1 |";
  await rig.site.set({
    ...scenario,
    answer: () => ({ text: markdown, thinking: "SECRET", ms: 300 }),
  });
  const result = await rig.ask({ detail: "full" });
  expect(result.final_text).toBe(markdown);
  expect(codesOf(result)).toContain("ANSWER_READ_FROM_DOM");
});

test("a 20 MiB data URL reaches the site", async () => {
  const raw = { width: 2640, height: 2640, channels: 3 };
  const png = await sharp(randomBytes(2640 * 2640 * 3), { raw })
    .png({ compressionLevel: 0 })
    .toBuffer();
  expect(png.length / 2 ** 20).toBeCloseTo(20, 0);
  const result = await rig.ask({ inputs: `data:image/png;base64,${png.toString("base64")}` });
  expect(result.status).toBe("completed");
  expect(rig.site.received.completions[0].images[0].width).toBeGreaterThan(1000);
});

test("several images arrive in order, whatever their size", async () => {
  const widths = [900, 300, 700, 200, 500];
  const inputs = widths.map((width) => join(rig.cwd, `${width}.png`));
  for (const [index, width] of widths.entries()) {
    const noise = randomBytes(width * 600 * 3);
    await sharp(noise, { raw: { width, height: 600, channels: 3 } }).toFile(inputs[index]);
  }
  await rig.site.set({ upload: (index) => (index === 1 ? "audit-pending" : "ok"), uploadMs: 100 });
  expect((await rig.ask({ inputs })).status).toBe("completed");
  expect(rig.site.received.completions[0].images.map(({ width }) => width)).toEqual(widths);
});

test("the user's toggles are put back", async () => {
  await rig.ask();
  await expect
    .poll(async () => (await rig.site.inspect()).toggles)
    .toEqual({ deepThink: false, search: true });
});

test("a draft that the site keeps is neither sent nor lost", async () => {
  await rig.site.set({ draft: "my unsent words" });
  const { status } = await rig.ask();
  expect(status).toBe("completed");
  expect(rig.site.received.completions[0].prompt).not.toContain("unsent");
  for (const tab of [0, -1])
    await expect.poll(async () => (await rig.site.inspect(tab)).draft).toBe("my unsent words");
});

test("a tab that the user has started to use is left to them", async () => {
  await rig.ask();
  await rig.site.act({ type: "type", text: "half a thought" });
  const before = await rig.site.act({ type: "attach", name: "mine.png" });
  const tabs = rig.site.openTabs();
  expect((await rig.ask()).status).toBe("completed");
  expect(await rig.site.inspect(tabs - 1)).toMatchObject({
    url: before.url,
    draft: "half a thought",
    chips: 1,
    hidden: false,
  });
  expect(rig.site.received.completions[1].images).toHaveLength(1);
});

test("the command line answers, and fails with a code and a next step", async () => {
  await rig.site.set({ answer: () => "answer: 402" });
  const asked = await rig.cli(exampleImage, "Which error code?", "--votes", "1");
  expect(asked).toMatchObject({ code: 0, json: { answer: "402" } });
  expect(rig.site.received.completions[0].prompt).toContain("Which error code?");
  const failed = await rig.cli("nothing.png", "What?");
  expect(failed).toMatchObject({ code: 1, json: { error: { code: "INPUT_NOT_FOUND" } } });
});

test("flags beside a JSON request are part of it", async () => {
  const request = JSON.stringify(rig.question({ rounds: undefined }));
  expect((await rig.cli("analyze", request, "--votes", "1")).json.sends).toBe(1);
  const mask = { operation: "mask", inputs: rig.question().inputs, options: { hex: "123456" } };
  expect((await rig.cli("measure", JSON.stringify(mask), "--tol", "255")).json.count).toBe(
    320 * 200,
  );
});
