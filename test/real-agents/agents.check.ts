import { lstatSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { useRig } from "../e2e/use-rig.ts";
import { agents } from "./agents.ts";
import { root, run } from "./run.ts";
import { isInstalled, userOf } from "./user.ts";

const rig = useRig();

test.runIf(isInstalled("dsh"))(
  "dsh gets the answer through the plugin, and with setup too",
  async () => {
    const user = await userOf("dsh", rig);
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
    const user = await userOf(name, rig);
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
