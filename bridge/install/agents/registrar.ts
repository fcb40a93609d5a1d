import { findCommand, runCommand } from "./command.ts";
import type { PlannedChange } from "./outcome.ts";
import type { Server } from "./server.ts";
import { planEntry, planRemoval, type Format } from "./settings-file.ts";

export interface Site {
  file: string;
  /** The agent's command, by name. */
  program?: string;
}

/** Adds our entry to one agent's settings, and takes it out. */
export interface Registrar {
  add(site: Site, server: Server): Promise<PlannedChange>;
  remove(site: Site, dataDir: string): Promise<PlannedChange | undefined>;
}

interface Commands {
  add?: (server: Server) => string[];
  remove?: string[];
}

/**
 * The file is always read first, so that no command meets one that does not parse. An entry that
 * exists is edited in place, because the agents' commands drop whatever the user has added to it.
 */
export function registrar(format: Format, commands: Commands = {}): Registrar {
  return {
    async add(site, server) {
      const edit = () => planEntry(site.file, format, server);
      const plan = await edit();
      return plan.change === "add" ? byCommand(plan, site, commands.add?.(server), edit) : plan;
    },
    async remove(site, dataDir) {
      const edit = () => planRemoval(site.file, format, dataDir);
      const plan = await edit();
      return plan && byCommand(plan, site, commands.remove, edit);
    },
  };
}

/** Has the agent's own command make the change, where there is one. */
function byCommand(
  plan: PlannedChange,
  { program }: Site,
  args: string[] | undefined,
  planEdit: () => Promise<PlannedChange | undefined>,
): PlannedChange {
  const command = findCommand(program);
  if (!command || !args) return plan;
  const apply = async () => {
    await runCommand(command, args);
    // Flags differ between versions of an agent, so the file is checked and set right.
    await (await planEdit())?.apply?.();
  };
  return { ...plan, apply };
}
