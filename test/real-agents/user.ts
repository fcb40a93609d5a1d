import { randomInt } from "node:crypto";
import { join } from "node:path";
import sharp from "sharp";
import { expect, onTestFinished } from "vitest";
import which from "which";
import { builtCli, exampleImage } from "../e2e/rig.ts";
import { write } from "../install/agents/account.ts";
import { scratchFolder } from "../scratch.ts";
import { agents, sealedEnvironment } from "./agents.ts";
import { order, startModel } from "./model.ts";
import { run } from "./run.ts";

export const isInstalled = (name) =>
  which.sync(agents("")[name].run[0], { nothrow: true }) !== null;

export const askAbout = (input) => order({ inputs: [input], objective: "Code?", session: "new" });
/** Its result names the colour, and so tells which picture was read. */
export const colorOf = (input) =>
  order({ action: "measure", operation: "palette", inputs: [input] });

export async function plainPicture(background, width = 200) {
  const path = join(scratchFolder(), "plain.png");
  await sharp({ create: { width, height: 100, channels: 3, background } }).toFile(path);
  return path;
}

/** The code is known only to the stand-in, so it can reach the model only through the tool. */
export async function secretClaim(rig) {
  const claim = `the code is ${randomInt(1e8, 1e9)}`;
  await rig.site.set({ answer: () => `visible_fact: ${claim}` });
  return claim;
}

/** Holds each of two calls back until the other chat is about to make its own. */
export function together() {
  let waiting;
  const gate = {
    isOn: false,
    async beforeCall() {
      if (!gate.isOn) return;
      if (!waiting) return new Promise<void>((resolve) => (waiting = resolve));
      gate.isOn = false;
      waiting();
    },
  };
  return gate;
}

/** A user of one host, with settings of their own. */
export async function userOf(name, rig, script = {}) {
  const model = await startModel(script);
  onTestFinished(() => void model.close());
  const agent = agents(model.url)[name];
  const home = join(scratchFolder(), "李 雷");
  const settings = write(join(home, agent.settings.path), agent.settings.text);
  const env = { ...sealedEnvironment(home), ...agent.env };
  const say = (prompt, more = [], variables = {}) =>
    run([...agents(model.url, prompt)[name].run, ...more], home, { ...env, ...variables });

  return {
    home,
    settings,
    env,
    model,
    say,
    async dsVision(...args) {
      const withFolder = { ...env, DS_VISION_DATA_DIR: rig.dataDir };
      const { steps } = JSON.parse(await run(["node", builtCli, ...args], home, withFolder));
      return steps.find((step) => step.name === name)?.change;
    },
    async expectAnswer(variables = {}) {
      const claim = await secretClaim(rig);
      await say(askAbout(exampleImage), [], variables);
      expect(model.seen).toMatchObject({ skill: true, result: expect.stringContaining(claim) });
    },
  };
}
