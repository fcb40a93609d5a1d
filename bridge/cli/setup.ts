import type { Command } from "commander";
import { agentNames } from "../install/agents/names.ts";
import type { Outcome } from "../install/agents/outcome.ts";
import type { RouteChoice } from "../install/route/plan.ts";
import { knownProviders } from "../install/route/providers.ts";
import { dataDirectory } from "../store/files.ts";
import { report } from "./output.ts";

const dryRunHelp = "say what would change, and change nothing";

export function addSetupCommands(program: Command, wantsJson: () => boolean | undefined): void {
  const setup = program.command("setup");
  setup
    .description("Add the MCP server and the skill to your agent.")
    .addArgument(
      setup.createArgument("[agent]", "with none, each one that is installed").choices(agentNames),
    )
    .helpCommand(false)
    .option("--dry-run", dryRunHelp)
    .action(async (agent: (typeof agentNames)[number] | undefined, flags: { dryRun?: boolean }) => {
      const { setUp } = await import("../install/agents/set-up.ts");
      show(await setUp(dataDirectory(), { ...flags, agent }), wantsJson());
    });

  setup
    .command("route")
    .description("Send questions to an API. The key is asked for, or read from standard input.")
    .argument("[provider]", `${Object.keys(knownProviders).join(", ")}, or an API's address`)
    .option("--model <name>", "a model that reads images; an address needs one")
    .option("--protocol <name>", "chat-completions (the default) or responses")
    .option("--proxy <address>", "reach it through this proxy")
    .action(async (provider: string | undefined, flags: RouteChoice) => {
      const { setUpRoute } = await import("./setup-route.ts");
      await setUpRoute(provider, { ...flags, ...setup.opts() }, wantsJson());
    });

  program
    .command("uninstall")
    .description("Undo the set-up. The sign-in, settings and records stay.")
    .option("--purge", "delete the sign-in, settings and records too")
    .option("--dry-run", dryRunHelp)
    .action(async (flags: { purge?: boolean; dryRun?: boolean }) => {
      const { uninstall } = await import("../install/uninstall.ts");
      show(await uninstall(dataDirectory(), flags), wantsJson());
    });
}

function show(outcome: Outcome, json: boolean | undefined): void {
  const { status, steps, error, next } = outcome;
  const width = Math.max(...steps.map(({ name }) => name.length));
  const lines = steps.map(({ name, change, path, problem }) => {
    const head = `${name.padEnd(width)}  ${change.padEnd(7)}  ${path ?? ""}`.trimEnd();
    return problem ? `${head}\n${problem.replace(/^/gm, "    ")}` : head;
  });
  const heading = status === "planned" ? "A dry run: nothing was changed." : "";
  const ending = error ? `${error.code}: ${error.message}\nNext: ${error.manual_action}` : next;
  if (error) process.exitCode = 1;
  report({ ...outcome }, [heading, lines.join("\n"), ending].filter(Boolean).join("\n\n"), json);
}
