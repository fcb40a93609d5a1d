import { randomInt } from "node:crypto";
import { lstatSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import which from "which";
import { builtCli, exampleImage } from "../e2e/rig.ts";
import { useRig } from "../e2e/use-rig.ts";
import { scratchFolder } from "../scratch.ts";
import { write } from "../install/agents/account.ts";
import { agents, sealedEnvironment } from "./agents.ts";
import { startModel } from "./model.ts";
import { root, run } from "./run.ts";

const rig = useRig();
const isInstalled = (name) => which.sync(agents("")[name].run[0], { nothrow: true }) !== null;

/** A user of one host, with settings of their own. */
async function userOf(name) {
  const model = await startModel({ inputs: [exampleImage], objective: "Code?", session: "new" });
  onTestFinished(() => void model.close());
  const agent = agents(model.url)[name];
  const home = join(scratchFolder(), "李 雷");
  const settings = write(join(home, agent.settings.path), agent.settings.text);
  const env = { ...sealedEnvironment(home), ...agent.env };

  return {
    home,
    settings,
    env,
    async dsVision(...args) {
      const withFolder = { ...env, DS_VISION_DATA_DIR: rig.dataDir };
      const { steps } = JSON.parse(await run(["node", builtCli, ...args], home, withFolder));
      return steps.find((step) => step.name === name)?.change;
    },
    /** The code is known only to the stand-in, so it can reach the model only through the tool. */
    async expectAnswer(variables = {}) {
      const claim = `the code is ${randomInt(1e8, 1e9)}`;
      await rig.site.set({ answer: () => `visible_fact: ${claim}` });
      await run(agent.run, home, { ...env, ...variables });
      expect(model.seen).toEqual({ skill: true, result: expect.stringContaining(claim) });
    },
  };
}

test.runIf(isInstalled("dsh"))(
  "dsh gets the answer through the plugin, and with setup too",
  async () => {
    const user = await userOf("dsh");
    const plugin = ["dsh", "plugin", "--profile", "headless"];
    await run([...plugin, "add", root], user.home, user.env);
    expect(await run([...plugin, "exec", "ds-vision", "--help"], user.home, user.env)).toContain(
      "browser",
    );
    await user.expectAnswer({ DS_VISION_DATA_DIR: rig.dataDir });
    await user.dsVision("setup", "dsh");
    await user.expectAnswer();
  },
);

test.for(Object.keys(agents("")))(
  "%s is set up, gets the answer, and is let go",
  async (name, { skip }) => {
    skip(!isInstalled(name));
    const user = await userOf(name);
    expect(await user.dsVision("setup", name)).toBe("add");
    expect(await user.dsVision("setup", name)).toBe("current");
    await user.expectAnswer();
    expect(await user.dsVision("uninstall")).toBe("remove");
    expect(await user.dsVision("uninstall")).toBeUndefined();
    expect(readFileSync(user.settings, "utf8")).toContain("mine");
    expect(readFileSync(user.settings, "utf8")).not.toContain(user.env.MY_KEY);

    renameSync(user.settings, join(user.home, "dotfile"));
    symlinkSync(join(user.home, "dotfile"), user.settings);
    expect([await user.dsVision("setup", name), await user.dsVision("uninstall")]).toEqual([
      "add",
      "remove",
    ]);
    expect(lstatSync(user.settings).isSymbolicLink()).toBe(true);
  },
);
