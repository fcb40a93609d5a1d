import { spawn } from "node:child_process";
import { once } from "node:events";
import which from "which";

export const hasProgram = (name) => which.sync(name, { nothrow: true }) !== null;

/** A virtual X display, until `close`. */
export async function startScreen(size = "1600x1000") {
  const options = ["-displayfd", "1", "-screen", "0", `${size}x24`, "-nolisten", "tcp"];
  const server = spawn("Xvfb", options, { stdio: ["ignore", "pipe", "ignore"] });
  const [number] = await once(server.stdout, "data");
  return { display: `:${String(number).trim()}`, close: () => void server.kill() };
}
