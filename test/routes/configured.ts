import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { call } from "../../bridge/engine/engine.ts";
import { scratchContext } from "../scratch.ts";
import { listen } from "./loopback.ts";

/** A loopback server for one test, with the `entry` that names it in config.json. */
export async function serve(reply, fields = {}) {
  const server = await listen(reply);
  onTestFinished(server.close);
  const entry = { model: "seer", base_url: `${server.origin}/v1`, ...fields };
  return { ...server, entry, name: `seer@${server.host}` };
}

/** The real engine, with its real routes, in a data folder that holds this config.json. */
export function configured(config) {
  const { cwd, dataDir, signal } = scratchContext();
  mkdirSync(dataDir);
  const configure = (next) => {
    const timeouts = { retry_s: 0.02, ...next.timeouts };
    writeFileSync(join(dataDir, "config.json"), JSON.stringify({ ...next, timeouts }));
  };
  configure(config);
  return {
    cwd,
    dataDir,
    configure,
    call: async (request, caller = {}) =>
      JSON.parse(JSON.stringify(await call(request, { cwd, dataDir, signal, ...caller }))),
  };
}
