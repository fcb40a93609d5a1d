import { readdir } from "node:fs/promises";
import { basename } from "node:path";
import { VisionError } from "../../shared/errors.ts";
import { isProfileOpen } from "../socket/profile.ts";
import { unregisterHost } from "./browser/native-host.ts";
import { ignoreMissing } from "../store/files.ts";
import { knownAgents } from "./agents/known.ts";
import { conclude, takeStep, type Outcome, type PlannedChange } from "./agents/outcome.ts";
import { findOwn, installation, removeIfEmpty, userData } from "./own-files.ts";
import { planSkillRemoval } from "./agents/skill.ts";

export async function uninstall(
  dataDir: string,
  { purge, dryRun }: { purge?: boolean; dryRun?: boolean },
): Promise<Outcome> {
  const isOpen = await isProfileOpen(dataDir);
  if (purge && isOpen) {
    throw new VisionError("SETUP_FAILED", "The DS-VISION window is open, so nothing was removed.", {
      manual_action: "Close that window (on macOS, quit its browser with ⌘Q), and run this again.",
    });
  }

  const agents = Object.entries(knownAgents());
  const entries = agents.map(([name, { registrar, ...site }]) =>
    takeStep(name, () => registrar.remove(site, dataDir), dryRun),
  );
  const steps = (await Promise.all(entries)).flat();
  for (const folder of new Set(agents.flatMap(([, { skills }]) => skills ?? []))) {
    steps.push(...(await takeStep("skill", () => planSkillRemoval(folder, dataDir), dryRun)));
  }
  // An entry that is left still needs the program, and so may the user, to run this again.
  const hasFailed = () => steps.some(({ change }) => change === "failed");
  if (hasFailed()) return conclude(steps, dryRun, "");

  if (!dryRun) await unregisterHost(dataDir);
  const own = await findOwn(dataDir, { ...installation, ...(purge && userData) });
  for (const { path, remove } of own) {
    const plan: PlannedChange = { change: "remove", path, apply: remove };
    steps.push(...(await takeStep(basename(path), async () => plan, dryRun)));
    // What comes later may be the proof that this entry is ours.
    if (hasFailed()) break;
  }
  if (!dryRun) await removeIfEmpty(dataDir);

  const left = (await readdir(dataDir).catch(ignoreMissing)) ?? [];
  const kept = purge
    ? `Left in ${dataDir}, as not known to be ours: ${left.slice(0, 10).join(", ")}${left.length > 10 ? ", …" : "."}`
    : `The sign-in, settings and records stay in ${dataDir}; --purge deletes them.`;
  const next = [
    steps.length === 0 ? "Nothing was installed." : "Restart your agent.",
    ...(isOpen ? ["Close the DS-VISION window."] : []),
    ...(left.length > 0 ? [kept] : []),
  ];
  return conclude(steps, dryRun, next.join(" "));
}
