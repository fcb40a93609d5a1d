/** Apart from the table of agents, so that `--help` lists them without loading it. */
export const agentNames = [
  "claude-code",
  "codex",
  "gemini",
  "opencode",
  "dsh",
  "cursor",
  "vscode",
  "cline",
  "claude-desktop",
] as const;
export type AgentName = (typeof agentNames)[number];
