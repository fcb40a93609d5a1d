// A real two-round record with twelve claims is copied with new ids, hashes and seeded
// English and Chinese statements, drawn from few words so that most queries match most records.
// Calls go through a real MCP client. The floor is reading and parsing the same run records.
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import fc from "fast-check";
import { connectClient } from "../../e2e/rig.ts";
import { completion, listen } from "../../routes/loopback.ts";
import { peakMb, runCommand } from "../callers.ts";
import { time, type Row } from "../row.ts";

const slots = Array.from({ length: 12 }, (_, index) => `slot${String.fromCharCode(97 + index)}`);
const answer = slots.map((slot) => `visible_fact: the ${slot} label reads "${slot}!"`).join("\n");

export default async function* (): AsyncGenerator<Row> {
  const folder = mkdtempSync(join(tmpdir(), "ds-vision-bench-"));
  const model = await listen(() => completion(answer));
  const routes = { understand: [{ model: "seer", base_url: model.origin }] };
  writeFileSync(join(folder, "config.json"), JSON.stringify({ routes }));
  const { client, call } = await connectClient(folder, folder);
  try {
    const inputs = [resolve(import.meta.dirname, "../../../examples/payment-failed.png")];
    const sample = await call({
      inputs,
      objective: "What does it say?",
      rounds: 2,
      detail: "full",
    });
    for (const count of [1000, 10_000]) yield* memory(folder, sample, count);
  } finally {
    await client.close();
    model.close();
    rmSync(folder, { recursive: true, force: true });
  }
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

function writeRecords(dataDir: string, templates: string[], sample, count: number) {
  const phrases = fc.oneof(phrase(english, " "), phrase(chinese, ""));
  const texts = fc.sample(phrases, { seed: 1, numRuns: count * slots.length });
  for (const folder of ["runs", "sessions"]) mkdirSync(join(dataDir, folder), { recursive: true });
  for (let index = 0; index < count; index++) {
    const [run, session] = ["run", "session"].map(
      (kind) => `${kind}_${hashOf(index).slice(0, 16)}`,
    );
    const [runRecord, sessionRecord] = templates.map((template) =>
      template
        .replaceAll(sample.run_id, run)
        .replaceAll(sample.session_id, session)
        .replaceAll(sample.evidence_packet.media[0].sha256, hashOf(index))
        .replaceAll(/slot[a-l](?=!)/g, (slot) => texts[index * slots.length + slots.indexOf(slot)]),
    );
    writeFileSync(join(dataDir, "runs", `${run}.json`), runRecord);
    writeFileSync(join(dataDir, "sessions", `${session}.json`), sessionRecord);
  }
}

const hashOf = (index: number) => createHash("sha256").update(String(index)).digest("hex");

async function* memory(folder: string, sample, count: number): AsyncGenerator<Row> {
  const dataDir = join(folder, String(count));
  const templates = [`runs/${sample.run_id}`, `sessions/${sample.session_id}`].map((name) =>
    readFileSync(join(folder, `${name}.json`), "utf8"),
  );
  writeRecords(dataDir, templates, sample, count);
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
    const first = row("first search, MCP", await time(1, () => search("order")));
    yield { ...first, target: { atMost: 1000 }, peakMb: peakMb(pid) };
    yield row(floor.name, floor.value);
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
    const commands = { get: { inputs: [hashOf(0)] }, search: { options: { query: "order" } } };
    for (const [operation, fields] of Object.entries(commands)) {
      const ran = await runCommand({ action: "memory", operation, ...fields }, { env });
      if (!ran.result.total) throw new Error(JSON.stringify(ran.result));
      yield { ...row(`${operation}, command line`, ran.ms), floor, peakMb: ran.peakMb };
    }
    yield {
      ...row("forget, MCP", await time(1, () => remember("forget", { inputs: [hashOf(0)] }))),
      floor,
    };
    const list = async () => {
      const result = await call({ action: "sessions" });
      if (!result.sessions?.length) throw new Error(JSON.stringify(result));
    };
    yield { ...row("first page of sessions, MCP", await time(3, list)), floor };
  } finally {
    await client.close();
  }
}
