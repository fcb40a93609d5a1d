// All calls go through a real MCP client or the command line, and each figure is a median.
// Routes: a loopback server answers every request after 2 s, about what DeepSeek's API takes for
// one image. One round and two take turns on a generated screenshot, with the cache skipped.
// Memory: a real two-round record with twelve claims is copied with new ids, hashes and seeded
// English and Chinese statements, drawn from few words so that most queries match most records.
// The first search's floor is reading and parsing the same files.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { launchChromium } from "../../chromium.ts";
import { builtCli, connectClient } from "../../e2e/rig.ts";
import { pageHtml, pageSpecs } from "../../pages/render.ts";
import { completion, listen } from "../../routes/loopback.ts";
import { median, time, type Row } from "../row.ts";

const modelMs = 2000;
const slots = Array.from({ length: 12 }, (_, index) => `slot${String.fromCharCode(97 + index)}`);
const answer = slots.map((slot) => `visible_fact: the ${slot} label reads "${slot}!"`).join("\n");
const question = { objective: "What does it say?", session: "new", detail: "full" };

export default async function* (): AsyncGenerator<Row> {
  const folder = mkdtempSync(join(tmpdir(), "ds-vision-bench-"));
  const model = await listen(() => sleep(modelMs, completion(answer)));
  const routes = { understand: [{ model: "seer", base_url: model.origin }] };
  writeFileSync(join(folder, "config.json"), JSON.stringify({ routes }));
  const { client, call } = await connectClient(folder, folder);
  try {
    await screenshots(folder);
    const sample = await call({ ...question, inputs: ["1080p.png"] });
    for (const size of ["1080p", "4K"]) yield await twoRounds(call, size);
    for (const count of [1000, 10_000]) yield* memory(folder, sample, count);
  } finally {
    await client.close();
    model.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

async function screenshots(folder: string) {
  const browser = await launchChromium();
  for (const [size, deviceScaleFactor] of Object.entries({ "1080p": 1, "4K": 2 })) {
    const page = await browser.newPage({
      viewport: { width: 1920, height: 1080 },
      deviceScaleFactor,
    });
    await page.setContent(pageHtml(pageSpecs("heldOut", 1)[0]));
    await page.screenshot({ path: join(folder, `${size}.png`) });
  }
  await browser.close();
}

async function twoRounds(call, size: string): Promise<Row> {
  const times = { 1: [], 2: [] };
  for (const rounds of [2, 1, 1, 2, 2, 1]) {
    const ask = async () => {
      const result = await call({ ...question, inputs: [`${size}.png`], rounds });
      if (result.sends !== rounds) throw new Error(JSON.stringify(result).slice(0, 500));
    };
    times[rounds].push(await time(1, ask));
  }
  return {
    name: `two agreeing rounds on an API route, ${size}, MCP`,
    value: median(times[2]),
    unit: "ms",
    floor: { name: "one round", value: median(times[1]) },
    target: { atMost: 1.1 },
  };
}

const english =
  "payment order error failed button total invoice account settings warning network saved basket address search report export timeout password delivery";
const chinese = "支付 订单 错误 失败 按钮 合计 发票 账户 设置 警告 网络 保存 地址 搜索 报告 导出";
const phrase = (words: string, gap: string) =>
  fc
    .tuple(
      fc.array(fc.constantFrom(...words.split(" ")), { minLength: 2, maxLength: 4 }),
      fc.nat(99_999),
    )
    .map(([picked, number]) => [...picked, number].join(gap));
const queries = { English: "the payment error button label", Chinese: "订单支付失败的错误" };

function writeRecords(dataDir: string, template: string, sample, count: number) {
  const phrases = fc.oneof(phrase(english, " "), phrase(chinese, ""));
  const texts = fc.sample(phrases, { seed: 1, numRuns: count * slots.length });
  mkdirSync(join(dataDir, "runs"), { recursive: true });
  for (let index = 0; index < count; index++) {
    const record = template
      .replaceAll(sample.run_id, `run_${index}`)
      .replaceAll(sample.evidence_packet.media[0].sha256, hashOf(index))
      .replaceAll(/slot[a-l](?=!)/g, (slot) => texts[index * slots.length + slots.indexOf(slot)]);
    writeFileSync(join(dataDir, "runs", `run_${index}.json`), record);
  }
}

const hashOf = (index: number) => createHash("sha256").update(String(index)).digest("hex");

async function* memory(folder: string, sample, count: number): AsyncGenerator<Row> {
  const dataDir = join(folder, String(count));
  const template = readFileSync(join(folder, "runs", `${sample.run_id}.json`), "utf8");
  writeRecords(dataDir, template, sample, count);
  const { client, call, pid } = await connectClient(dataDir, folder);
  const remember = async (operation: string, fields: object) => {
    const result = await call({ action: "memory", operation, ...fields }, { timeout: 300_000 });
    if (!(result.total ?? result.removed?.runs)) throw new Error(JSON.stringify(result));
  };
  const search = (query: string) => remember("search", { options: { query } });
  const row = (name: string, value: number) => ({
    name: `${name}, ${count} records`,
    value,
    unit: "ms",
  });
  try {
    const runs = join(dataDir, "runs");
    const readAll = () =>
      readdirSync(runs).forEach((name) => JSON.parse(readFileSync(join(runs, name), "utf8")));
    const floor = { name: "read and parse", value: await time(1, readAll) };
    yield {
      ...row("first search, MCP", await time(1, () => search("order"))),
      floor,
      peakMb: residentMb(pid),
    };
    for (const [language, query] of Object.entries(queries)) {
      const loaded = row(
        `${language} search once loaded, MCP`,
        await time(11, () => search(query)),
      );
      yield { ...loaded, target: { atMost: 100 } };
    }
    yield row(
      "get once loaded, MCP",
      await time(11, (at) => remember("get", { inputs: [hashOf(at)] })),
    );
    const env = { DS_VISION_DATA_DIR: dataDir };
    const command = [builtCli, "memory", JSON.stringify({ inputs: [hashOf(0)] })];
    const get = () => execFileSync(process.execPath, command, { env });
    yield { ...row("get, command line", await time(1, get)), floor };
    yield {
      ...row("forget, MCP", await time(1, () => remember("forget", { inputs: [hashOf(0)] }))),
      floor,
    };
  } finally {
    await client.close();
  }
}

function residentMb(pid: number): number {
  return Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" })) / 1024;
}
