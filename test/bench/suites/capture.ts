// A Bootstrap page from a local file to a PNG on disk. The floor is a bare Playwright script that
// opens it and takes a screenshot: a new process beside the command line, and a new context in a
// running browser beside a running MCP server. They take turns; medians of 3. Peak memory leaves
// out the browser.
import assert from "node:assert/strict";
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
import { peakMb, runCommand } from "../callers.ts";
import { median, time, type Row } from "../row.ts";

const viewport = { width: 1280, height: 800 };
const run = promisify(execFile);

const bareScript = `
  const [url, path, isFull] = process.argv.slice(1);
  require("playwright-core").chromium
    .launch(${JSON.stringify({ executablePath: chromiumPath, args: offlineFlags() })})
    .then(async (browser) => {
      const page = await browser.newPage(${JSON.stringify({ viewport })});
      await page.goto(url);
      await page.screenshot({ path, fullPage: isFull === "true" });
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
  for (let repeat = 0; repeat < 3; repeat++) {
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

const requestFor = (input, full_page) => ({ action: "capture", input, options: { full_page } });

function checkPicture(result, isFull) {
  assert.ok(result.path, JSON.stringify(result));
  // A PNG's header has its height here.
  assert.equal(readFileSync(result.path).readUInt32BE(20) > viewport.height, isFull);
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

  const cases = [
    { name: "one screen", file: small, isFull: false, atMost: 1.5 },
    { name: "a full page of 300 cards", file: long, isFull: true, atMost: 2 },
  ];

  for (const { name, file, isFull, atMost } of cases) {
    let last;
    const row = await inTurns(
      `${name}, command line`,
      async () => {
        last = await runCommand(requestFor(file, isFull), { env });
        checkPicture(last.result, isFull);
      },
      () =>
        run(process.execPath, ["-e", bareScript, pathToFileURL(file).href, out, String(isFull)]),
      atMost,
    );
    yield { ...row, peakMb: last.peakMb };
  }

  const server = new StdioClientTransport({
    command: process.execPath,
    args: [builtCli, "mcp"],
    env,
  });
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(server);
  const browser = await launchChromium();
  async function capture(input, full_page) {
    const request = requestFor(input, full_page);
    const { content } = await client.callTool({ name: "ds_vision", arguments: request });
    checkPicture(JSON.parse(content[0].text), full_page);
    return content[0].text;
  }
  async function bare(file, fullPage) {
    const page = await browser.newPage({ viewport });
    await page.goto(pathToFileURL(file).href);
    await page.screenshot({ path: out, fullPage });
    await page.close();
  }
  try {
    yield {
      name: "MCP, the first call",
      value: await time(1, () => capture(small, false)),
      unit: "ms",
    };
    for (const { name, file, isFull, atMost } of cases) {
      const row = await inTurns(
        `${name}, MCP`,
        () => capture(file, isFull),
        () => bare(file, isFull),
        atMost,
      );
      yield { ...row, peakMb: peakMb(server.pid) };
    }
    const value = Buffer.byteLength(await capture(small, false));
    yield { name: "the result", value, unit: "bytes", target: { atMost: 1000 } };
  } finally {
    await Promise.all([client.close(), browser.close()]);
    rmSync(folder, { recursive: true });
  }
}
