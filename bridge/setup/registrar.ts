import { lstatSync } from "node:fs";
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

/** Has the host's own command make the change, where there is one that can be trusted with it. */
function byCommand(
  plan: Plan,
  { file, program }: Site,
  args: string[] | undefined,
  planEdit: () => Promise<Plan | undefined>,
): Plan {
  const command = findCommand(program);
  // Gemini CLI would put a plain file in the place of a link.
  const isLink = lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!command || !args || isLink) return plan;
  const apply = async () => {
    await runCommand(command, args);
    // Sets right what the command got wrong: Gemini CLI cuts a value at its first "=".
    await (await planEdit())?.apply?.();
  };
  return { ...plan, apply };
}
