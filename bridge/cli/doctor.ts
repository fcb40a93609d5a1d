import { buildId, version } from "../../shared/build.ts";
import { checkHops, damagedRecords, type Check } from "../actions/health/checks.ts";
import { askHost } from "../socket/client.ts";
import { readConfig } from "../store/config.ts";
import { dataDirectory } from "../store/files.ts";
import { report } from "./output.ts";
import { request } from "./run-request.ts";

export async function runDoctor(
  flags: { live?: boolean; report?: boolean },
  json: boolean | undefined,
  signal: AbortSignal,
): Promise<void> {
  const dataDir = dataDirectory();
  const context = { dataDir, signal, cwd: process.cwd(), config: await readConfig(dataDir) };
  if (flags.report) {
    const page = await askHost({ type: "look", what: "report" }, context);
    const bugReport = {
      version,
      build: buildId,
      platform: process.platform,
      node: process.version,
      page,
    };
    return report(bugReport, JSON.stringify(bugReport, null, 1), json);
  }

  const checks = await checkHops(context);
  if (flags.live && checks.every(({ ok }) => ok)) {
    const { checkLive } = await import("../actions/health/live.ts");
    checks.push(...(await checkLive((fields) => request(fields, signal))));
  }
  const ready = checks.every(({ ok }) => ok);
  const damaged = await damagedRecords(dataDir);
  if (!ready) process.exitCode = 1;
  const lines = [
    ...checks.map(describe),
    ...damaged.map((path) => `! A damaged record was set aside: ${path}`),
  ];
  report({ ready, checks, damaged_records: damaged }, lines.join("\n"), json);
}

function describe({ name, ok, message, manual_action }: Check): string {
  return `${ok ? "✓" : "✗"} ${name.padEnd(12)}${message}${ok ? "" : `\n\nNext: ${manual_action}`}`;
}
