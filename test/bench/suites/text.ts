// Local reading, on rendered pages with the truth from the DOM. Its settings were chosen on other
// layouts, Latin fonts and wording, though faults seen on other seeds of these were fixed. Stock
// Tesseract is the one on the PATH, told each page's language; its rows are left out where there is
// none. Times are medians over dense 1080p pages that are each seen once, through a real MCP client,
// and peak memory is that server's.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { Browser } from "playwright-core";
import which from "which";
import { readText } from "../../../bridge/image/text/read.ts";
import { launchChromium } from "../../chromium.ts";
import { seeded } from "../../pages/random.ts";
import { decode } from "../../pages/render.ts";
import { textPage } from "../../pages/text/pages.ts";
import { scoreLines, wordsOf, type Word } from "../../pages/text/score.ts";
import { tryClaims, tryTranscripts } from "../../pages/text/trials.ts";
import { renderText } from "../../pages/text/truth.ts";
import { median, time, type Row } from "../row.ts";

const pageCount = 20;
const hasStock = which.sync("tesseract", { nothrow: true }) !== null;
const inProject = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export default async function* (): AsyncGenerator<Row> {
  const browser = await launchChromium();
  try {
    yield* accuracy(browser);
    yield* speed(browser);
  } finally {
    await browser.close();
  }
}

function share<Item>(name: string, items: Item[], counts: (item: Item) => boolean): Row {
  const value = (100 * items.filter(counts).length) / items.length;
  return { name: `${name}, of ${items.length}`, value, unit: "%" };
}

async function* accuracy(browser: Browser): AsyncGenerator<Row> {
  const pages = [];
  for (let index = 0; index < pageCount; index++) {
    const page = textPage("heldOut", index);
    const { image, truth } = await renderText(browser, page);
    const reading = await readText(await decode(image));
    const wrong = scoreLines(truth, reading.lines.flatMap(wordsOf)).wrong.map(({ line }) => line);
    pages.push({
      lines: truth.map((line) => ({ ...line, isRight: !wrong.includes(line) })),
      stockWrong: hasStock ? scoreLines(truth, stockWords(image, page.language)).wrong.length : 0,
      claims: tryClaims(truth, reading, seeded(index)),
      transcripts: tryTranscripts(truth, reading, seeded(index)),
    });
  }
  const lines = pages.flatMap((page) => page.lines);
  const isRight = (line: { isRight: boolean }) => line.isRight;
  yield { ...share("lines read exactly", lines, isRight), target: { atLeast: 92 } };
  yield share(
    "Chinese lines read exactly",
    lines.filter(({ text }) => /\p{Script=Han}/u.test(text)),
    isRight,
  );
  if (hasStock) {
    const floor = {
      name: "stock tesseract",
      value: pages.reduce((sum, page) => sum + page.stockWrong, 0),
    };
    yield {
      name: "wrong lines",
      value: lines.filter((line) => !line.isRight).length,
      unit: "",
      floor,
      target: { atMost: 0.5 },
    };
  }

  const is = (wanted: string) => (check: { status: string }) => check.status === wanted;
  const trueClaims = pages.flatMap(({ claims }) => claims.true);
  const quotes = pages.flatMap(({ claims }) => claims.slippedQuotes);
  const numbers = pages.flatMap(({ claims }) => claims.slippedNumbers);
  yield share("true claims supported", trueClaims, is("supported"));
  yield {
    ...share("true claims contradicted", trueClaims, is("contradicted")),
    target: { atMost: 0.5 },
  };
  yield {
    ...share("quotations with a slip contradicted", quotes, is("contradicted")),
    target: { atLeast: 85 },
  };
  yield share("bare numbers with a slip contradicted", numbers, is("contradicted"));
  yield {
    ...share("slips supported", [...quotes, ...numbers], is("supported")),
    target: { atMost: 0.2 },
  };

  const transcripts = pages.map((page) => page.transcripts);
  const spoilt = transcripts.flatMap((each) => [each.cutShort, ...each.spoilt]);
  yield share("true transcripts borne out", transcripts, (each) => each.true.borneOut);
  yield share(
    "true transcripts said to lack lines",
    transcripts,
    (each) => each.true.missing.length > 0,
  );
  yield share(
    "short transcripts said to lack lines",
    transcripts,
    (each) => each.cutShort.missing.length > 0,
  );
  yield {
    ...share("spoilt transcripts borne out", spoilt, (each) => each.borneOut),
    target: { atMost: 0 },
  };
}

function stock(image: Buffer, language: string): string {
  const options = ["-", "-", "-l", language === "zh" ? "chi_sim+eng" : "eng", "tsv"];
  // Its threads only wait for each other on a small machine.
  const env = { ...process.env, OMP_THREAD_LIMIT: "1" };
  return execFileSync("tesseract", options, { input: image, env, encoding: "utf8", stdio: "pipe" });
}

function stockWords(image: Buffer, language: string): Word[] {
  const rows = stock(image, language)
    .split("\n")
    .map((row) => row.split("\t"));
  return rows
    .filter((row) => row[0] === "5" && row[11]?.trim())
    .map((row) => {
      const [left = 0, top = 0, width = 0, height = 0] = row.slice(6, 10).map(Number);
      return { text: row[11]!, box: [left, top, left + width, top + height] };
    });
}

/** Prose and a table of figures. Each is in another size, so that no row is known from the last. */
function densePage(index: number): string {
  const random = seeded(index);
  const cell = () =>
    `<td style="padding:6px 24px">${random.int(1, 99_999).toLocaleString("en")}.${random.int(10, 99)}</td>`;
  const row = () => `<tr>${Array.from({ length: 6 }, cell).join("")}</tr>`;
  return `<body style="font:${14 + index / 2}px/1.5 Arial;margin:40px"><p style="width:900px">${readFileSync(inProject("LICENSE"), "utf8")}</p>
    <table>${Array.from({ length: 12 }, row).join("")}</table>`;
}

async function* speed(browser: Browser): AsyncGenerator<Row> {
  const folder = mkdtempSync(join(tmpdir(), "ds-vision-bench-"));
  const client = new Client({ name: "bench", version: "1" });
  const env = { DS_VISION_DATA_DIR: join(folder, "data") };
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [inProject("dist/bridge/cli.js"), "mcp"],
    env,
  });
  try {
    await client.connect(transport);
    const [ours, theirs] = [[] as number[], [] as number[]];
    const path = join(folder, "page.png");
    const read = async () => {
      const result = await client.callTool({
        name: "ds_vision",
        arguments: { action: "measure", operation: "text", inputs: [path] },
      });
      if (result.isError) throw new Error(JSON.stringify(result.content));
    };
    for (let index = 0; index < 4; index++) {
      const { image } = await renderText(browser, {
        html: densePage(index),
        viewport: { width: 1920, height: 1080 },
      });
      writeFileSync(path, image);
      ours.push(await time(1, read));
      if (hasStock) theirs.push(await time(1, () => stock(image, "en")));
    }
    const status =
      process.platform === "linux" ? readFileSync(`/proc/${transport.pid}/status`, "utf8") : "";
    const peakMb = Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? 0) / 1024;
    const floor = hasStock ? { name: "stock tesseract", value: median(theirs) } : undefined;
    yield { name: "text, 1080p, first call of a server", value: ours[0]!, unit: "ms", floor };
    yield {
      name: "text, 1080p, running server",
      value: median(ours.slice(1)),
      unit: "ms",
      floor,
      target: floor && { atMost: 2 },
      peakMb,
    };
    yield { name: "text, 1080p, seen before", value: await time(3, read), unit: "ms" };
  } finally {
    await client.close();
    rmSync(folder, { recursive: true });
  }
}
