import { existsSync } from "node:fs";
import { VisionError } from "../../../shared/errors.ts";
import { installApp } from "../app.ts";
import { findCommand } from "./command.ts";
import { agentNames, type AgentName } from "./names.ts";
import { knownAgents, type Agent } from "./known.ts";
import { conclude, takeStep, type Outcome } from "./outcome.ts";
import { describeServer, type Server } from "./server.ts";
import { planSkill } from "./skill.ts";

const next =
  "Restart your agent. If the DS-VISION window is not open, run `ds-vision browser --detach` and sign in to DeepSeek there.";

export async function setUp(
  dataDir: string,
  { agent, dryRun }: { agent?: AgentName; dryRun?: boolean },
): Promise<Outcome & { server: Server }> {
  const agents = knownAgents();
  const server = describeServer(dataDir, process.env, process.execPath);
  // Even with no agent, so that the server that the error describes can be added by hand.
  if (!dryRun) await installApp(dataDir);

  const names = agent ? [agent] : agentNames.filter((name) => isInstalled(agents[name]));
  if (names.length === 0) {
    throw new VisionError("SETUP_FAILED", "No agent was found.", {
      manual_action: `Name one (${agentNames.join(", ")}), or add this server to your agent by hand.`,
      server,
    });
  }

  const entries = await Promise.all(
    names.map(async (name) => {
      const { registrar, skills, ...site } = agents[name];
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

function isInstalled({ program, folder }: Agent): boolean {
  return findCommand(program) !== undefined || (folder !== undefined && existsSync(folder));
}
