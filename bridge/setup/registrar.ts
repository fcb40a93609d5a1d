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
    async add({ file, program }, server) {
      const plan = await planEntry(file, format, server);
      const [path, args] = [findCommand(program), commands.add?.(server)];
      if (plan.change !== "add" || !path || !args) return plan;
      const apply = async () => {
        await runCommand(path, args);
        // Sets right what the command got wrong: Gemini CLI cuts a value at its first "=".
        await (await planEntry(file, format, server)).apply?.();
      };
      return { ...plan, apply };
    },
    async remove({ file, program }, dataDir) {
      const plan = await planRemoval(file, format, dataDir);
      const [path, args] = [findCommand(program), commands.remove];
      if (!plan || !path || !args) return plan;
      const apply = async () => {
        await runCommand(path, args);
        await (await planRemoval(file, format, dataDir))?.apply?.();
      };
      return { ...plan, apply };
    },
  };
}
