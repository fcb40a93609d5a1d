import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

export const builtCli = join(import.meta.dirname, "../../dist/bridge/cli.js");
export const exampleImage = join(import.meta.dirname, "../../examples/payment-failed.png");

/** No pace and short waits, so that only the tests about them meet them. */
export const quickConfig = {
  pace: { burst: 10_000, per_minute: 100_000, per_day: 100_000 },
  timeouts: { retry_s: 0.02 },
};

/** A real SDK client of `ds-vision mcp`, with the stripped environment that hosts give a server. */
export async function connectClient(dataDir, cwd, cli = builtCli) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [cli, "mcp"],
    env: { DS_VISION_DATA_DIR: dataDir },
    cwd,
    maxBufferSize: 2 ** 28,
  });
  const client = new Client({ name: "test", version: "1" });
  await client.connect(transport);
  const callTool = (request, options) =>
    client.callTool({ name: "ds_vision", arguments: request }, undefined, options);
  return {
    client,
    pid: transport.pid,
    callTool,
    /** The result object. A failure is `{ error }`. */
    call: async (request, options?) => (await callTool(request, options)).structuredContent,
  };
}

/**
 * The production build in real Chromium against the stand-in, started by `ds-vision browser`.
 * Nothing is attached to the browser unless a test calls `attach`.
 */
export async function startRig({
  config = {},
  scenario = {},
  headless = true,
  cli = builtCli,
  env = {},
} = {}) {
  // Many tests want only this file's paths and client, and these take a second to load.
  const { chromiumPath } = await import("../chromium.ts");
  const { startSite } = await import("../stand-in/site.ts");
  const { draw } = await import("../rounds/pictures.ts");
  const site = await startSite();
  await site.set(scenario);
  const cwd = mkdtempSync(join(tmpdir(), "ds-vision-"));
  const dataDir = join(cwd, "data");
  const smallImage = await draw(cwd, "asked.png", 320, 200, [40, 40, 200, 120, "#1565d8"]);
  const environment = {
    ...process.env,
    // With this set, Node reads a certificate bundle before it runs any of our code.
    NODE_EXTRA_CA_CERTS: undefined,
    DS_VISION_DATA_DIR: dataDir,
    DS_VISION_BROWSER: chromiumPath,
    ...env,
  };
  const clients = [];
  let launcher;

  const rig = {
    site,
    cwd,
    dataDir,
    env: environment,
    browserPid: 0,
    /** What `ds-vision browser` printed for people. */
    notices: "",

    configure(settings) {
      mkdirSync(dataDir, { recursive: true, mode: 0o700 });
      writeFileSync(
        join(dataDir, "config.json"),
        JSON.stringify({ ...quickConfig, ...config, ...settings }),
      );
    },

    async openBrowser({ args = [], from = cli } = {}) {
      const flags = [...site.browserFlags, "--remote-debugging-port=0", ...args];
      launcher = spawn(
        process.execPath,
        [from, "browser", ...(headless ? ["--headless"] : []), "--", ...flags],
        { env: environment },
      );
      rig.notices = "";
      launcher.stderr.on("data", (text) => (rig.notices += text));
      const [line] = await once(launcher.stdout, "data");
      const { pid, error } = JSON.parse(line);
      if (error) throw new Error(error.message);
      rig.browserPid = pid;
    },

    async closeBrowser() {
      if (launcher.exitCode !== null) return;
      launcher.kill("SIGTERM");
      await once(launcher, "exit");
    },

    async newClient() {
      const client = await connectClient(dataDir, cwd, cli);
      clients.push(client);
      return client;
    },

    /** Calls `ds_vision` through the rig's own MCP client. */
    call: (request, options?) => clients[0].call(request, options),

    /** One fresh single-round question about a small image, which takes no time to read. */
    question: (fields = {}) => ({
      inputs: [smallImage],
      objective: "What is shown?",
      rounds: 1,
      session: "new",
      ...fields,
    }),
    ask: (fields = {}, options?) => rig.call(rig.question(fields), options),

    /** Runs the command line with its output piped. */
    cli(...args) {
      return new Promise((resolve) => {
        execFile(
          process.execPath,
          [cli, ...args],
          { env: environment, cwd, maxBuffer: 2 ** 28 },
          (error, stdout, stderr) =>
            resolve({
              code: error?.code ?? 0,
              stderr,
              get json() {
                return JSON.parse(stdout);
              },
            }),
        );
      });
    },

    devtools() {
      const [port] = readFileSync(
        join(dataDir, "browser-profile", "DevToolsActivePort"),
        "utf8",
      ).split("\n");
      return `http://127.0.0.1:${port}`;
    },

    /** Playwright, on the browser that is running. Close it to detach. */
    attach: async () => (await import("playwright-core")).chromium.connectOverCDP(rig.devtools()),

    async close() {
      await Promise.all([...clients.map(({ client }) => client.close()), rig.closeBrowser()]);
      await site.close();
      rmSync(cwd, { recursive: true, force: true, maxRetries: 5 });
    },
  };
  rig.configure({});
  await Promise.all([rig.openBrowser(), rig.newClient()]);
  return rig;
}
