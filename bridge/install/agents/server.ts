import { basename, resolve } from "node:path";
import which from "which";
import * as z from "zod";
import { launcherPath } from "../app.ts";
import { lastingPath, runAsNode } from "../node-path.ts";

export const serverName = "ds-vision";

/** How an agent starts the MCP server. */
export interface Server {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** Each variable that names a program, with the program to look for when it is not set. */
const programs = {
  DS_VISION_BROWSER: undefined,
  DS_VISION_FFMPEG: "ffmpeg",
  DS_VISION_FFPROBE: "ffprobe",
};
const display = ["DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "XAUTHORITY"];
export const recordedVariables = [
  "DS_VISION_DATA_DIR",
  ...Object.keys({ ...runAsNode, ...programs }),
  ...display,
];

/** Hosts strip the environment and start in any folder, so all of it is spelled out. */
export function describeServer(dataDir: string, env: NodeJS.ProcessEnv, node: string): Server {
  const recorded: Server["env"] = { DS_VISION_DATA_DIR: dataDir, ...runAsNode };
  for (const [variable, usual] of Object.entries(programs)) {
    const named = env[variable] || usual;
    const path = named && which.sync(named, { nothrow: true, path: env.PATH });
    // A wrong name is kept, so that the server reports it and does not pick another program.
    const value = path ? resolve(path) : env[variable];
    if (value) recorded[variable] = value;
  }
  for (const variable of display) {
    const value = env[variable];
    // Some desktops give this file a random name at each login; a stale name would hide the live one.
    if (variable === "XAUTHORITY" && !/^\.?Xauthority$/.test(basename(value ?? ""))) continue;
    if (value) recorded[variable] = value;
  }
  return { command: lastingPath(node), args: [launcherPath(dataDir), "mcp"], env: recorded };
}

/** dsh runs the engine itself, so its row names no command. */
const pluginRow = z.object({
  name: z.literal(serverName),
  config: z.object({ env: z.object({ DS_VISION_DATA_DIR: z.string() }) }),
});

/** Whether an agent's entry starts this data folder's server, and not another installation's. */
export function startsServer(entry: unknown, dataDir: string): boolean {
  const isPlugin = pluginRow.safeParse(entry).data?.config.env.DS_VISION_DATA_DIR === dataDir;
  return isPlugin || JSON.stringify(entry ?? null).includes(JSON.stringify(launcherPath(dataDir)));
}
