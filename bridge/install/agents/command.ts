import { once } from "node:events";
import { homedir } from "node:os";
import { text } from "node:stream/consumers";
import spawn from "cross-spawn";
import which from "which";
import { serverName, type Server } from "./server.ts";

const patienceMs = 60_000;

export const findCommand = (name: string | undefined): string | undefined =>
  (name && which.sync(name, { nothrow: true })) || undefined;

/** Runs an agent's own command, away from any project's settings, and returns what it printed. */
export async function runCommand(path: string, args: string[]): Promise<string> {
  const child = spawn(path, args, {
    cwd: homedir(),
    stdio: ["ignore", "pipe", "pipe"],
    timeout: patienceMs,
  });
  const [output, complaint] = await Promise.all([
    child.stdout ? text(child.stdout) : "",
    child.stderr ? text(child.stderr) : "",
    once(child, "close"),
  ]);
  if (child.exitCode === 0) return output;
  const reason = child.killed ? "It did not end within a minute." : complaint || output;
  throw new Error(`\`${path} ${args.slice(0, 2).join(" ")}\` failed: ${reason.trim().slice(-600)}`);
}

/** The agents spell `mcp add` alike, but for some `flags` of their own. */
export function addArguments({ command, args, env }: Server, ...flags: string[]): string[] {
  const variables = Object.entries(env).flatMap(([name, value]) => ["--env", `${name}=${value}`]);
  return ["mcp", "add", serverName, ...variables, ...flags, "--", command, ...args];
}
