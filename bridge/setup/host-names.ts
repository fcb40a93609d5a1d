/** Apart from the table of hosts, so that `--help` lists them without loading it. */
export const hostNames = [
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
export type HostName = (typeof hostNames)[number];
