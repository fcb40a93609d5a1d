import { findCommand, runCommand } from "./host-command.ts";
import type { Plan } from "./outcome.ts";
import type { Server } from "./server.ts";
import { planEntry, planRemoval, type Format } from "./settings-file.ts";

export interface Site {
  file: string;
  /** The host's command, by name. */
  program?: string;
}

/** Adds our entry to one host's settings, and takes it out. */
export interface Registrar {
  add(site: Site, server: Server): Promise<Plan>;
  remove(site: Site, dataDir: string): Promise<Plan | undefined>;
}

interface Commands {
  add?: (server: Server) => string[];
  remove?: string[];
}

/**
 * The file is always read first, so that no command meets one that does not parse. An entry that
 * exists is edited in place, because the hosts' commands drop whatever the user has added to it.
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

/** Has the host's own command make the change, where there is one. */
function byCommand(
  plan: Plan,
  { program }: Site,
  args: string[] | undefined,
  planEdit: () => Promise<Plan | undefined>,
): Plan {
  const command = findCommand(program);
  if (!command || !args) return plan;
  const apply = async () => {
    await runCommand(command, args);
    // Flags differ between versions of a host, so the file is checked and set right.
    await (await planEdit())?.apply?.();
  };
  return { ...plan, apply };
}
