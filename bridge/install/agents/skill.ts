import { mkdir, readFile, rm, rmdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { launcherPath, packageRoot } from "../app.ts";
import { ignoreMissing } from "../../store/collection.ts";
import type { PlannedChange } from "./outcome.ts";
import { serverName, type Server } from "./server.ts";

/** Tells our copy from a skill of the same name that the user wrote. */
const mark = "`ds-vision setup` wrote this file, and rewrites it each time.";

const skillIn = (folder: string) => join(folder, serverName, "SKILL.md");

/** Errors name `ds-vision` commands, and after `npx` there is none on PATH. */
function footer({ command, args: [launcher], env }: Server): string {
  const quote = JSON.stringify;
  return `
## On this machine

Where \`ds-vision\` is not on PATH, run \`${quote(command)} ${quote(launcher)}\` in its place. Either way, set \`DS_VISION_DATA_DIR\` to \`${quote(env.DS_VISION_DATA_DIR)}\`.

${mark}
`;
}

export async function planSkill(folder: string, server: Server): Promise<PlannedChange> {
  const path = skillIn(folder);
  const text = (await readFile(skillIn(join(packageRoot, "skill")), "utf8")) + footer(server);
  const before = await readFile(path, "utf8").catch(ignoreMissing);
  if (before === text) return { change: "current", path };
  if (before && !before.includes(mark)) {
    const problem = "This skill is not ours. To have ours, delete it and run the set-up again.";
    return { change: "keep", path, problem };
  }
  const apply = async () => {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text);
  };
  return { change: before ? "update" : "add", path, apply };
}

export async function planSkillRemoval(
  folder: string,
  dataDir: string,
): Promise<PlannedChange | undefined> {
  const path = skillIn(folder);
  const text = await readFile(path, "utf8").catch(ignoreMissing);
  if (!text?.includes(mark) || !text.includes(JSON.stringify(launcherPath(dataDir))))
    return undefined;
  const apply = async () => {
    await rm(path);
    // The folder stays if the user keeps anything else in it.
    await rmdir(dirname(path)).catch(() => undefined);
  };
  return { change: "remove", path, apply };
}
