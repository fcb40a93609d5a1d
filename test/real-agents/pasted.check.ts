import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { exampleImage } from "../e2e/rig.ts";
import { useRig } from "../e2e/use-rig.ts";
import { hasProgram } from "../screen.ts";
import { openTerminal } from "./terminal.ts";
import {
  askAbout,
  colorOf,
  isInstalled,
  plainPicture,
  secretClaim,
  together,
  userOf,
} from "./user.ts";

const rig = useRig();

const terminals = {
  "claude-code": {
    command: ["claude", "--allowedTools", "mcp__ds-vision__ds_vision"],
    ready: /shift\+tab|for shortcuts/,
    label: (number) => `[Image #${number}]`,
  },
  opencode: {
    command: ["opencode", "--model", "scripted/model"],
    ready: /Ask anything/,
    label: () => "[Image 1]",
  },
};

async function setUp(name, script) {
  const user = await userOf(name, rig, script);
  if (name === "claude-code") {
    const firstRun = {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: ["dummy"] },
      projects: { [user.home]: { hasTrustDialogAccepted: true } },
    };
    const own = JSON.parse(readFileSync(user.settings, "utf8"));
    writeFileSync(user.settings, JSON.stringify({ ...own, ...firstRun }));
  }
  await user.dsVision("setup", name);
  const { command, ready } = terminals[name] ?? {};
  async function open() {
    const chat = await openTerminal(command, user, ready);
    // Claude Code takes a prompt before its servers have started.
    if (name === "claude-code") {
      await chat.send("/mcp");
      await chat.shows(/✔.*ds-vision|ds-vision.*✔/);
      await chat.press("Escape");
      await chat.shows(ready);
    }
    return chat;
  }
  return { ...user, open };
}

test.for(Object.keys(terminals))(
  "%s answers about a pasted image, and two chats in one folder each get their own",
  async (name, { skip }) => {
    skip(!isInstalled(name) || !hasProgram("tmux"));
    const gate = together();
    const user = await setUp(name, gate);
    const { label } = terminals[name];
    const [one, two] = [await user.open(), await user.open()];

    gate.isOn = true;
    await one.drop(await plainPicture("#aa1100"), label(1));
    await one.send(colorOf("pasted"));
    await two.drop(await plainPicture("#0011bb", 3000), label(1));
    await two.send(colorOf(label(1)));
    await one.shows(/Result 1:[^]*#aa1100/i);
    await two.shows(/Result 1:[^]*#0011bb/i);
    await two.shows("IMAGE_SCALED_WHEN_PASTED");

    const claim = await secretClaim(rig);
    await one.drop(exampleImage, /(?:\[Image #?\d\][^]*){2}/);
    await one.send(askAbout("pasted"));
    await one.shows("Result 2:");
    expect(user.model.seen.result).toContain(claim);
    expect(rig.site.received.uploads.at(-1)).toMatchObject({ width: 1280, height: 800 });

    await one.send(colorOf("pasted:1"));
    await one.shows(/Result 3:[^]*#aa1100/i);
  },
);

test("Claude Code: a new chat has no image, one sent during a turn is the newest, and both outlast a compaction", async ({
  skip,
}) => {
  skip(!isInstalled("claude-code") || !hasProgram("tmux"));
  let held = Promise.resolve();
  const chat = await (await setUp("claude-code", { beforeCall: () => held })).open();
  await chat.drop(await plainPicture("#aa1100"), "[Image #1]");
  await chat.send(colorOf("pasted"));
  await chat.shows(/Result 1:[^]*#aa1100/i);

  await chat.send("/clear");
  await chat.send(colorOf("pasted"));
  await chat.shows("No image has been pasted");

  const { promise, resolve } = Promise.withResolvers<void>();
  held = promise;
  await chat.drop(await plainPicture("#00cc22"), "[Image #2]");
  await chat.send(colorOf("[Image #2]"));
  await chat.drop(await plainPicture("#0011bb"), "[Image #3]");
  await chat.send(colorOf("pasted"));
  await chat.shows(/queued/i);
  resolve();
  await chat.shows(/Result 3:[^]*#0011bb/i);

  await chat.send("/compact");
  await chat.shows("Compacted");
  await chat.send(colorOf("[Image #2]"));
  await chat.shows(/Compacted[^]*~5~[^]*Result \d:[^]*#00cc22/i);
});

/** The model passes on exactly what it was shown in place of the image. */
test.for([
  ["codex", /<image name=.*?>/, (prompt) => [prompt, ["--image", "my shot.png"]]],
  ["gemini", /@my\S* shot\.png/, (prompt) => [`${prompt} @my\\ shot.png`]],
])("%s's own form of an attached image is read", async ([name, form, attach], { skip }) => {
  skip(!isInstalled(name));
  const fill = (json, sent) => json.replace("FORM", () => form.exec(sent)[0]);
  const user = await setUp(name, { fill });
  copyFileSync(await plainPicture("#aa1100"), join(user.home, "my shot.png"));
  await user.say(...attach(colorOf("FORM")));
  expect(user.model.seen.result).toMatch(/#aa1100/i);
});
