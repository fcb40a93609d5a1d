// From starting a server's process to its reply, by a client that writes JSON lines. The floor is
// a server with one empty tool on the same SDK, unbundled. They take turns; medians of 7.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { builtCli } from "../../e2e/rig.ts";
import { median, type Row } from "../row.ts";

const bareServer = `
  import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
  import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
  const server = new McpServer({ name: "bare", version: "1" });
  server.registerTool("nothing", {}, () => ({ content: [] }));
  await server.connect(new StdioServerTransport());`;

const requests = {
  initialize: {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "bench", version: "1" },
  },
  "tools/list": {},
};

async function replyTimes(args, dataDir) {
  const start = performance.now();
  const child = spawn(process.execPath, args, { env: { DS_VISION_DATA_DIR: dataDir } });
  const times = {};
  for (const [method, params] of Object.entries(requests)) {
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: method, method, params })}\n`);
    await once(child.stdout, "data");
    times[method] = performance.now() - start;
  }
  child.kill();
  await once(child, "exit");
  return times;
}

export default async function* (): AsyncGenerator<Row> {
  const dataDir = mkdtempSync(join(tmpdir(), "ds-vision-bench-"));
  const [ours, bare] = [[], []];
  for (let repeat = 0; repeat < 7; repeat++) {
    ours.push(await replyTimes([builtCli, "mcp"], dataDir));
    bare.push(await replyTimes(["--input-type=module", "-e", bareServer], dataDir));
  }
  rmSync(dataDir, { recursive: true });
  for (const method of Object.keys(requests)) {
    const [value, floor] = [ours, bare].map((runs) => median(runs.map((times) => times[method])));
    const target = method === "initialize" ? { atMost: 0.6 } : undefined;
    yield {
      name: `reply to ${method}`,
      value,
      unit: "ms",
      floor: { name: "a bare server", value: floor },
      target,
    };
  }
}
