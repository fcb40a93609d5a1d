import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { messageOf } from "../../../shared/errors.ts";
import { addArguments, findCommand, runCommand } from "./command.ts";
import { refuseAnotherServer } from "./ownership.ts";
import type { Registrar } from "./registrar.ts";
import { recordedVariables, serverName, startsServer, type Server } from "./server.ts";
import { mentionsServer } from "./settings-file.ts";

const codexEntry = z.looseObject({
  enabled: z.boolean().optional(),
  transport: z.looseObject({
    command: z.string().optional(),
    args: z.array(z.string()).optional(),
    env: z.record(z.string(), z.string()).nullish(),
  }),
});
type Entry = z.infer<typeof codexEntry>;

/** Codex keeps its settings in TOML, which only its own command reads and writes here. */
export const codexRegistrar: Registrar = {
  async add({ file, program }, server) {
    const byHand = `Put this in ${file}:\n${asToml(server)}`;
    const codex = findCommand(program);
    if (!codex) throw new Error(`The codex command is not on PATH. ${byHand}`);

    const entry = await readEntry(codex, file);
    refuseAnotherServer(entry);
    const { command, args, env } = entry?.transport ?? {};
    const wanted = { ...server, env: { ...env, ...server.env } };
    if (isDeepStrictEqual({ command, args, env }, wanted)) return { change: "current", path: file };
    const own = entry ? usersOwnSettings(entry) : [];
    if (own.length > 0) throw new Error(`Codex's command would drop ${own.join(", ")}. ${byHand}`);

    const apply = () => runCommand(codex, addArguments(wanted));
    return { change: entry ? "update" : "add", path: file, apply };
  },
  async remove({ file, program }, dataDir) {
    const codex = findCommand(program);
    if (!codex) {
      if (!(await mentionsServer(file))) return undefined;
      const problem = `The codex command is not on PATH. Delete any [mcp_servers.${serverName}] by hand.`;
      return { change: "keep", path: file, problem };
    }
    if (!startsServer(await readEntry(codex, file), dataDir)) return undefined;
    const apply = () => runCommand(codex, ["mcp", "remove", serverName]);
    return { change: "remove", path: file, apply };
  },
};

async function readEntry(codex: string, file: string): Promise<Entry | undefined> {
  if (!(await mentionsServer(file))) return undefined;
  // `mcp list` would call each remote server. The file may name us only as a project's folder.
  try {
    const json = await runCommand(codex, ["mcp", "get", serverName, "--json"]);
    return codexEntry.parse(JSON.parse(json));
  } catch (error) {
    if (messageOf(error).includes("No MCP server named")) return undefined;
    throw error;
  }
}

function usersOwnSettings({ transport, ...entry }: Entry): string[] {
  const fields: Record<string, unknown> = { ...entry, ...transport };
  const settings = ["cwd", "env_vars", "enabled_tools", "disabled_tools"];
  const timeouts = ["startup_timeout_sec", "tool_timeout_sec"];
  return [
    ...(entry.enabled === false ? ["enabled"] : []),
    ...[...settings, ...timeouts].filter((name) => [fields[name] ?? []].flat().length > 0),
    ...Object.keys(transport.env ?? {}).filter((name) => !recordedVariables.includes(name)),
  ];
}

/** A JSON string or list of strings is also TOML. */
function asToml({ env, ...start }: Server): string {
  const table = (name: string, fields: object) => [
    `[mcp_servers.${name}]`,
    ...Object.entries(fields).map(([key, value]) => `${key} = ${JSON.stringify(value)}`),
  ];
  return [...table(serverName, start), ...table(`${serverName}.env`, env)].join("\n");
}
