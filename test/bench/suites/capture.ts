// A Bootstrap page from a local file to a PNG on disk. The floor is a bare Playwright script that
// opens it and takes a screenshot: a new process beside the command line, and a new context in a
// running browser beside a running MCP server. They take turns; medians of 5.
import { execFile } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { chromiumPath, launchChromium, offlineFlags } from "../../chromium.ts";
import { builtCli } from "../../e2e/rig.ts";
import { median, time, type Row } from "../row.ts";

const viewport = { width: 1280, height: 800 };
const run = promisify(execFile);

const bareScript = `
  const [url, path] = process.argv.slice(1);
  require("playwright-core").chromium
    .launch(${JSON.stringify({ executablePath: chromiumPath, args: offlineFlags() })})
    .then(async (browser) => {
      const page = await browser.newPage(${JSON.stringify({ viewport })});
      await page.goto(url);
      await page.screenshot({ path });
      await browser.close();
    });`;

function writePage(folder, cards) {
  const card = (n) => `<div class="col-3 card card-body"><h5>Order ${n}</h5>
    <p>Two ripe pears, sent on day ${n}.</p><button class="btn btn-primary">Open</button></div>`;
  const body = Array.from({ length: cards }, (_, n) => card(n)).join("");
  const path = join(folder, `${cards}.html`);
  writeFileSync(
    path,
    `<!doctype html><link rel=stylesheet href=b.css><div class="row m-0">${body}</div>`,
  );
  return path;
}

async function inTurns(name, ours, bare, atMost): Promise<Row> {
  const times = [[], []];
  for (let repeat = 0; repeat < 5; repeat++) {
    times[0].push(await time(1, ours));
    times[1].push(await time(1, bare));
  }
  const [value, floor] = times.map(median);
  return {
    name,
    value,
    unit: "ms",
    floor: { name: "bare Playwright", value: floor },
    target: { atMost },
  };
}

/** The server's own, without its browser. Linux only. */
function peakMb(pid) {
  if (process.platform !== "linux") return undefined;
  return /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1] / 1024;
}

export default async function* (): AsyncGenerator<Row> {
  const folder = mkdtempSync(join(tmpdir(), "ds-vision-bench-"));
  const styles = createRequire(import.meta.url).resolve("bootstrap/dist/css/bootstrap.min.css");
  copyFileSync(styles, join(folder, "b.css"));
  const [small, long, out] = [
    writePage(folder, 20),
    writePage(folder, 300),
    join(folder, "bare.png"),
  ];
  const env = {
    ...process.env,
    DS_VISION_DATA_DIR: join(folder, "data"),
    DS_VISION_BROWSER: chromiumPath,
  };

  yield await inTurns(
    "command line, one screen",
    () => run(process.execPath, [builtCli, "capture", small], { env }),
    () => run(process.execPath, ["-e", bareScript, pathToFileURL(small).href, out]),
    1.5,
  );

  const server = new StdioClientTransport({
    command: process.execPath,
    args: [builtCli, "mcp"],
    env,
  });
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(server);
  const browser = await launchChromium();
  async function capture(input, full_page) {
    const request = { action: "capture", input, options: { full_page } };
    const { isError, content } = await client.callTool({ name: "ds_vision", arguments: request });
    if (isError) throw new Error(content[0].text);
    return content[0].text;
  }
  async function bare(file, fullPage) {
    const page = await browser.newPage({ viewport });
    await page.goto(pathToFileURL(file).href);
    await page.screenshot({ path: out, fullPage });
    await page.close();
  }
  try {
    yield { name: "MCP, the first call", value: await time(1, () => capture(small)), unit: "ms" };
    for (const [name, file, isFull] of [
      ["MCP, one screen", small, false],
      ["MCP, a full page of 300 cards", long, true],
    ]) {
      const row = await inTurns(
        name,
        () => capture(file, isFull),
        () => bare(file, isFull),
        isFull ? 2 : 1.5,
      );
      yield { ...row, peakMb: peakMb(server.pid) };
    }
    const value = Buffer.byteLength(await capture(small));
    yield { name: "the result", value, unit: "bytes", target: { atMost: 1000 } };
  } finally {
    await Promise.all([client.close(), browser.close()]);
    rmSync(folder, { recursive: true });
  }
}
