import { hash } from "node:crypto";
import { mkdir, readFile, rm, rmdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { ignoreMissing } from "../../store/files.ts";
import { launcherPath, packageRoot } from "../app.ts";
import type { PlannedChange } from "./outcome.ts";
import { serverName, type Server } from "./server.ts";

const skillIn = (folder: string) => join(folder, serverName, "SKILL.md");
const digest = (text: string) => hash("sha256", text.replaceAll("\r\n", "\n")).slice(0, 16);

/** The last line tells our copy from one that the user has written or edited. */
const sealed = (text: string) =>
  `${text}\n<!-- \`ds-vision setup\` updates this file unless it has been edited. ${digest(text)} -->\n`;

/** Version 4.0.0 wrote one known text, and this footer in place of a seal. */
const firstRelease = {
  digest: "fbfde283dd6494be",
  footer:
    /\n## On this machine\n\nWhere `ds-vision` is not on PATH, run `.*` in its place\. Either way, set `DS_VISION_DATA_DIR` to `.*`\.\n\n`ds-vision setup` wrote this file, and rewrites it each time\.\n$/,
};

function isUntouched(text: string): boolean {
  if (text === sealed(text.replace(/\n<!--.*-->\n$/, ""))) return true;
  const body = text.replace(firstRelease.footer, "");
  return body !== text && digest(body) === firstRelease.digest;
}

/** Errors name `ds-vision` commands, and after `npx` there is none on PATH. */
function footer({ command, args: [launcher], env }: Server): string {
  const quote = JSON.stringify;
  const asNode = process.versions.electron ? ", with `ELECTRON_RUN_AS_NODE=1`" : "";
  return `
## On this machine

Where \`ds-vision\` is not on PATH, run \`${quote(command)} ${quote(launcher)}\` in its place${asNode}. Either way, set \`DS_VISION_DATA_DIR\` to \`${quote(env.DS_VISION_DATA_DIR)}\`.
`;
}

export async function planSkill(folder: string, server: Server): Promise<PlannedChange> {
  const path = skillIn(folder);
  const text = sealed(
    (await readFile(skillIn(join(packageRoot, "skill")), "utf8")) + footer(server),
  );
  const before = await readFile(path, "utf8").catch(ignoreMissing);
  if (before === text) return { change: "current", path };
  if (before && !isUntouched(before)) {
    const problem = "You wrote or edited this skill. To have ours, delete it and run this again.";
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
  if (!text?.includes(JSON.stringify(launcherPath(dataDir)))) return undefined;
  if (!isUntouched(text)) return { change: "keep", path, problem: "You have edited this skill." };
  const apply = async () => {
    await rm(path);
    // The folder stays if the user keeps anything else in it.
    await rmdir(dirname(path)).catch(() => undefined);
  };
  return { change: "remove", path, apply };
}
