import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { posix, win32 } from "node:path";
import { codexRegistrar } from "./codex.ts";
import { dshFormat } from "./dsh-format.ts";
import { addArguments } from "./command.ts";
import type { AgentName } from "./names.ts";
import { jsonFormat } from "./json-format.ts";
import { dshPlugin, opencodePlugin, withPlugin } from "./plugins.ts";
import { registrar, type Registrar, type Site } from "./registrar.ts";
import { serverName } from "./server.ts";

export interface Agent extends Site {
  /** The agent counts as installed when this exists, or when its program is on PATH. */
  folder?: string;
  /** Where it looks for the user's skills. */
  skills?: string;
  registrar: Registrar;
}

interface Account {
  platform: NodeJS.Platform;
  home: string;
  env: NodeJS.ProcessEnv;
  exists: (path: string) => boolean;
}

const plain = jsonFormat("mcpServers", (server) => server);
const typed = (key: string) => jsonFormat(key, (server) => ({ type: "stdio", ...server }));
const local = jsonFormat("mcp", (server) => ({
  type: "local",
  command: [server.command, ...server.args],
  environment: server.env,
}));
const forUser = ["--scope", "user"];

export function knownAgents(
  account: Account = {
    platform: process.platform,
    home: homedir(),
    env: process.env,
    exists: existsSync,
  },
): Record<AgentName, Agent> {
  const { platform, home, env, exists } = account;
  const join = (...parts: string[]) => (platform === "win32" ? win32 : posix).join(...parts);
  const firstOf = (usual: string, ...others: string[]) => [...others, usual].find(exists) ?? usual;
  const settingsIn = (folder: string, ...file: string[]) => ({
    folder,
    file: join(folder, ...file),
  });

  const xdgConfig = env.XDG_CONFIG_HOME || join(home, ".config");
  const desktopConfig =
    platform === "win32"
      ? env.APPDATA || join(home, "AppData", "Roaming")
      : platform === "darwin"
        ? join(home, "Library", "Application Support")
        : xdgConfig;
  // Windows gives a packaged app a private copy of the roaming folder.
  const packagedClaude = join(
    env.LOCALAPPDATA || join(home, "AppData", "Local"),
    "Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude",
  );
  // It reads the shared file until that copy has one, which a new file of ours would then hide.
  const sharedClaude = join(desktopConfig, "Claude");
  const claudeFile = "claude_desktop_config.json";
  const claudeDesktop =
    [packagedClaude, sharedClaude].find((folder) => exists(join(folder, claudeFile))) ??
    firstOf(sharedClaude, packagedClaude);
  const cline = env.CLINE_DIR || join(home, ".cline");
  const clineData = env.CLINE_DATA_DIR || join(cline, "data");
  const claude = env.CLAUDE_CONFIG_DIR || join(home, ".claude");
  const opencode = join(xdgConfig, "opencode");
  const skills = join(home, ".agents", "skills");

  return {
    "claude-code": {
      program: "claude",
      folder: claude,
      file: join(env.CLAUDE_CONFIG_DIR || home, ".claude.json"),
      skills: join(claude, "skills"),
      registrar: registrar(typed("mcpServers"), {
        add: (server) => addArguments(server, ...forUser),
        remove: ["mcp", "remove", ...forUser, serverName],
      }),
    },
    codex: {
      program: "codex",
      file: join(env.CODEX_HOME || join(home, ".codex"), "config.toml"),
      skills,
      registrar: codexRegistrar,
    },
    gemini: {
      program: "gemini",
      ...settingsIn(join(env.GEMINI_CLI_HOME || home, ".gemini"), "settings.json"),
      skills: join(env.GEMINI_CLI_HOME || home, ".agents", "skills"),
      // Its own command writes the values of other servers' `$KEY` references into the file,
      // replaces a linked file, and cuts a variable at its first "=".
      registrar: registrar(plain),
    },
    opencode: {
      program: "opencode",
      folder: opencode,
      file: firstOf(join(opencode, "opencode.jsonc"), join(opencode, "opencode.json")),
      skills,
      // Its own command can leave a lock behind, for which its next start waits a minute.
      registrar: withPlugin(registrar(local), opencodePlugin),
    },
    dsh: {
      program: "dsh",
      ...settingsIn(env.DSH_HOME || join(home, ".dsh"), "cordis.patch.yml"),
      skills,
      registrar: withPlugin(registrar(dshFormat), dshPlugin),
    },
    cursor: {
      ...settingsIn(join(home, ".cursor"), "mcp.json"),
      skills,
      registrar: registrar(typed("mcpServers")),
    },
    vscode: {
      ...settingsIn(join(desktopConfig, "Code", "User"), "mcp.json"),
      skills,
      registrar: registrar(typed("servers")),
    },
    cline: {
      program: "cline",
      folder: env.CLINE_DATA_DIR || cline,
      file: env.CLINE_MCP_SETTINGS_PATH || join(clineData, "settings", "cline_mcp_settings.json"),
      skills: join(cline, "skills"),
      registrar: registrar(plain),
    },
    "claude-desktop": {
      ...settingsIn(claudeDesktop, claudeFile),
      registrar: registrar(plain),
    },
  };
}
