import { existsSync } from "node:fs";
import { VisionError } from "../../shared/errors.ts";
import { installApp } from "../install/app.ts";
import { findCommand } from "./host-command.ts";
import { hostNames, type HostName } from "./host-names.ts";
import { knownHosts, type Host } from "./hosts.ts";
import { conclude, takeStep, type Outcome } from "./outcome.ts";
import { describeServer, type Server } from "./server.ts";
import { planSkill } from "./skill.ts";

const next =
  "Restart your agent. If the DS-VISION window is not open, run `ds-vision browser --detach` and sign in to DeepSeek there.";

export async function setUp(
  dataDir: string,
  { host, dryRun }: { host?: HostName; dryRun?: boolean },
): Promise<Outcome & { server: Server }> {
  const hosts = knownHosts();
  const server = describeServer(dataDir, process.env, process.execPath);
  // Even with no host, so that the server that the error describes can be added by hand.
  if (!dryRun) await installApp(dataDir);

  const names = host ? [host] : hostNames.filter((name) => isInstalled(hosts[name]));
  if (names.length === 0) {
    throw new VisionError("SETUP_FAILED", "No MCP host was found.", {
      manual_action: `Name one (${hostNames.join(", ")}), or add this server to your agent by hand.`,
      server,
    });
  }

  const entries = await Promise.all(
    names.map(async (name) => {
      const { registrar, skills, ...site } = hosts[name];
      const steps = await takeStep(name, () => registrar.add(site, server), dryRun);
      return { steps, skills: steps[0]?.change === "failed" ? undefined : skills };
    }),
  );
  const steps = entries.flatMap((entry) => entry.steps);
  for (const folder of new Set(entries.flatMap(({ skills }) => skills ?? []))) {
    steps.push(...(await takeStep("skill", () => planSkill(folder, server), dryRun)));
  }
  return { ...conclude(steps, dryRun, next), server };
}

function isInstalled({ program, folder }: Host): boolean {
  return findCommand(program) !== undefined || (folder !== undefined && existsSync(folder));
}
