import { execFile, execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { builtCli } from "../e2e/rig.ts";
import { time } from "./row.ts";

// Peak memory is Linux's high-water mark, and is left out elsewhere.
const isLinux = process.platform === "linux";
const printStatus = `data:text/javascript,import { readFileSync, writeSync } from "node:fs";
  process.on("exit", () => writeSync(2, readFileSync("/proc/self/status")))`;

function peakIn(status: string) {
  const kilobytes = /VmHWM:\s*(\d+)/.exec(status)?.[1];
  return kilobytes ? Number(kilobytes) / 1024 : undefined;
}

export function peakMb(pid: number) {
  return isLinux ? peakIn(readFileSync(`/proc/${pid}/status`, "utf8")) : undefined;
}

/** One call to a running server. Its peak includes what the server still holds of earlier calls. */
export async function callServer(request, { call, pid }) {
  if (isLinux) writeFileSync(`/proc/${pid}/clear_refs`, "5");
  const start = performance.now();
  const result = await call({ ...request, wait_s: 300 }, { timeout: 310_000 });
  return { result, ms: performance.now() - start, peakMb: peakMb(pid) };
}

export async function runCommand({ action = "analyze", ...fields }, { env }) {
  const args = [...(isLinux ? ["--import", printStatus] : []), builtCli, action];
  const start = performance.now();
  const [stdout, stderr] = await new Promise<string[]>((resolve) => {
    const settings = { env: { ...env, NODE_EXTRA_CA_CERTS: undefined }, maxBuffer: 2 ** 28 };
    execFile(process.execPath, [...args, JSON.stringify(fields)], settings, (_, ...output) =>
      resolve(output),
    );
  });
  return { ms: performance.now() - start, result: JSON.parse(stdout), peakMb: peakIn(stderr) };
}

/** The two ways in. The command line's floors include a bare start of Node. */
export async function callersOf(server, env) {
  const startMs = await time(5, () => execFileSync(process.execPath, ["-e", ""], { env: {} }));
  return [
    { name: "MCP", call: (request) => callServer(request, server), floor: (floor) => floor },
    {
      name: "command line",
      call: (request) => runCommand(request, { env }),
      floor: ({ name, value }) => ({ name: `${name} and Node's start`, value: value + startMs }),
    },
  ];
}

/** The run with the median ratio, and the highest peak of them all. */
export function middleRun(runs) {
  const sorted = runs.toSorted((a, b) => a.value / a.floor.value - b.value / b.floor.value);
  const peak = Math.max(...runs.map((run) => run.peakMb ?? 0));
  return { ...sorted[Math.floor(runs.length / 2)], unit: "ms", peakMb: peak || undefined };
}
