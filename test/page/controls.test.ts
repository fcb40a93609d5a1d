import { join } from "node:path";
import { build } from "vite";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchChromium } from "../chromium.ts";
import { hasReference, readReference } from "../reference.ts";

describe.skipIf(!hasReference)("the table of controls, on captured markup", () => {
  let browser, page, script;
  beforeAll(async () => {
    const lib = { entry: join(import.meta.dirname, "probe.ts"), formats: ["iife"], name: "unused" };
    const [{ output }] = await build({
      configFile: false,
      logLevel: "silent",
      build: { write: false, lib },
    });
    script = `globalThis.browser = globalThis.chrome = { runtime: { id: "test" } };${output[0].code}`;
    browser = await launchChromium();
    page = await browser.newPage();
  });
  afterAll(() => browser.close());

  /** Evaluates in a capture, or in one of its samples; `change` first rewrites the markup. */
  async function on(capture, expression, change = (html) => html) {
    const [file, sample] = capture.split("#");
    await page.setContent(change(readReference(`deepseek/dom/${file}.html`)));
    if (sample)
      await page.evaluate(
        `document.body.replaceChildren(document.querySelector("[data-sample=${sample}]"))`,
      );
    await page.evaluate(script);
    return page.evaluate(`with (probe) (${expression})`);
  }

  const pages = [
    "2026-11-chat-pane.zh",
    "2026-04-home-mode-radios.zh",
    "2026-05-chat-code-table-katex.en",
  ];
  const identify = `({
    composer: find("composer").name,
    send: find("send").querySelector("path").getAttribute("d").slice(0, 7),
    toggles: [find("deep_think").nextElementSibling === find("search")],
    newChat: find("new_chat").querySelector("path").getAttribute("d").slice(0, 2),
    vision: find("vision") ?? null,
    sendState: sendState(),
    gate: findGate() ?? null,
  })`;
  const damages = {
    "as captured": (html) => html,
    "with every hashed class changed": (html) =>
      html.replace(/(?<=[" ])(_[\da-f]{7}|[a-f][\da-f]{7})(?=[" ])/g, "x"),
    "with every ds class changed": (html) => html.replaceAll("ds-", "xx-"),
    "in an unknown language": (html) =>
      html.replace(/DeepThink|Search|深度思考|智能搜索|开启新对话/g, "Zzz"),
  };

  test.each(pages.flatMap((name) => Object.keys(damages).map((damage) => [name, damage])))(
    "each control is found in %s, %s",
    async (name, damage) => {
      expect(await on(name, identify, damages[damage])).toEqual({
        composer: "search",
        send: "M8.3125",
        toggles: [true],
        newChat: name.includes("home") ? "M8" : "M9",
        vision: null,
        sendState: "disabled",
        gate: null,
      });
    },
  );

  test.each([
    ["2026-10-send-button-states#idle-empty", "sendState()", "disabled"],
    ["2026-10-send-button-states#idle-ready", "sendState()", "ready"],
    ["2026-10-send-button-states#pending", "sendState()", "busy"],
    ["2026-10-send-button-states#generating", "sendState()", "busy"],
    [
      "2026-09-controls.en#sign-in",
      "[findGate().code, sendState()]",
      ["LOGIN_OR_COMPOSER_NOT_VERIFIED", "missing"],
    ],
    ["2026-09-controls.en#deepthink-on", 'isOn("deep_think")', true],
    ["2026-11-chat-pane.zh", '[isOn("deep_think"), find("upload").type]', [false, "file"]],
    [
      "2026-04-home-mode-radios.zh",
      '[isOn("deep_think"), isOn("search"), find("upload").type]',
      [true, true, "file"],
    ],
    ["2026-09-controls.en#new-chat", 'find("new_chat").tabIndex', 0],
    ["2026-09-controls.en#new-chat-collapsed", 'find("new_chat").role', "button"],
    ["2026-09-controls.en#continue", "document.querySelectorAll(parts.continueButton).length", 1],
    ["2026-09-controls.en#document-card", "document.querySelectorAll(parts.removeChip).length", 1],
    [
      "2026-10-second-hand-fragments#muted",
      "[findGate().code, findGate().details.retry_at.slice(0, 7)]",
      ["ACCOUNT_MUTED", "2026-10"],
    ],
    [
      "2026-10-second-hand-fragments#image-chip-ready",
      "[...parts.chips, parts.failedChip].map((s) => document.querySelectorAll(s).length)",
      [1, 1, 0],
    ],
    [
      "2026-10-second-hand-fragments#send-failed",
      "rows()[0].querySelectorAll([parts.rowHint, parts.rowRetry]).length",
      2,
    ],
    [
      "2026-11-chat-pane.zh",
      "rows().map((row) => [answerOf(row) !== '', !!row.querySelector(parts.actionBar), !!row.querySelector(parts.continueButton)])",
      [
        [false, false, false],
        [true, true, false],
      ],
    ],
    ["2026-11-assistant-messages.zh#thinking-in-progress", "answerOf(document.body)", ""],
  ])("in %s, %s", async (capture, expression, value) => {
    expect(await on(capture, expression)).toEqual(value);
  });

  test("an answer keeps its code, table and maths, and loses banners, citations and thinking", async () => {
    const short = await on(
      "2026-11-assistant-messages.zh#finished-thinking-collapsed",
      "answerOf(document.body)",
    );
    expect(short).toMatch(/^\w+ \w+\n\n```python\n\w+\n {4}\w+\n\n\w+\n```$/);
    const long = await on("2026-05-chat-code-table-katex.en", "answerOf(rows().at(-1))");
    expect(long).toMatch(/```elixir\n.+\n```[^]+\| --- \|[^]+\$e\^.+\$$/);
    expect(long).not.toMatch(/Copy|Download|Thought for/);
  });
});
