// Questions through the production build, real Chromium and the stand-in, whose scripted answers
// take 5 s each. The floor is the model's own time: from each completion request to the end of its
// stream, as the stand-in measured it in the same run. Every question has a screenshot of its own,
// rendered from generated pages. Each figure is the median of five, by ratio. Peak memory is the
// MCP server's.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launchChromium } from "../../chromium.ts";
import { startRig } from "../../e2e/rig.ts";
import { pageHtml, pageSpecs } from "../../pages/render.ts";
import { time, type Row } from "../row.ts";

const repeats = 5;
const claims = (count) =>
  [
    "answer: a dashboard",
    ...Array.from({ length: count }, (_, n) => `visible_fact: row ${n} reads "item ${n}"`),
    "image_candidate: a panel [[100,100,400,300]]",
  ].join("\n");

const cases = [
  { name: "one round, 1080p, MCP", rounds: 1, target: 1.06 },
  { name: "one round, 1080p, command line", rounds: 1, target: 1.06, cli: true },
  { name: "two agreeing rounds, 1080p, MCP", rounds: 2, target: 1.06 },
  { name: "two agreeing rounds, 1080p, command line", rounds: 2, target: 1.06, cli: true },
  { name: "one round, 4K in tiles, MCP", rounds: 1, scale: 2 },
  { name: "one round, ten 1080p images, MCP", rounds: 1, images: 10 },
  { name: "one round, 1080p, 500 claims, MCP", rounds: 1, claims: 500 },
];

export default async function* (): AsyncGenerator<Row> {
  const rig = await startRig();
  try {
    const shots = await screenshots(rig.cwd);
    const server = await rig.newClient();
    await server.call(rig.question());
    for (const { name, rounds, target, cli, scale = 1, images = 1, claims: count = 12 } of cases) {
      await rig.site.set({
        answer: () => ({ text: claims(count), thinking: "…".repeat(400), ms: 5000 }),
      });
      const runs = [];
      for (let repeat = 0; repeat < repeats; repeat++) {
        const request = rig.question({ inputs: shots[scale].splice(0, images), rounds });
        const before = rig.site.received.completions.length;
        const value = await time(1, async () => {
          const result = cli
            ? (await rig.cli("analyze", JSON.stringify(request))).json
            : await server.call(request);
          if (result.sends !== rounds) throw new Error(JSON.stringify(result));
        });
        const model = rig.site.received.completions
          .slice(before)
          .reduce((sum, { startedAt, endedAt }) => sum + endedAt - startedAt, 0);
        runs.push({ value, floor: { name: "the model", value: model } });
      }
      const middle = runs.toSorted((a, b) => a.value / a.floor.value - b.value / b.floor.value)[2];
      yield {
        name,
        unit: "ms",
        ...middle,
        target: target && { atMost: target },
        peakMb: cli ? undefined : peakMb(server.pid),
      };
    }
    yield* queueRows(rig, server);
  } finally {
    await rig.close();
  }
}

/** Instant answers, so that all of the time is ours. */
async function* queueRows(rig, server): AsyncGenerator<Row> {
  await rig.site.set({ answer: () => claims(12) });
  const askAll = (count) =>
    time(1, () =>
      Promise.all(
        Array.from({ length: count }, (_, n) =>
          server.call(rig.question({ objective: `Question ${n}` })),
        ),
      ),
    );
  const five = await askAll(5);
  const floor = { name: "5 questions", value: five };
  yield {
    name: "50 questions queued at once",
    value: await askAll(50),
    unit: "ms",
    floor,
    target: { atMost: 11 },
    peakMb: peakMb(server.pid),
  };

  const cached = rig.question({ session: "auto" });
  const { run_id } = await server.call(cached);
  const requests = {
    "cached answer": cached,
    result: { action: "result", job_id: run_id },
    health: { action: "health" },
    calibrate: { action: "calibrate" },
    help: { action: "help", operation: "analyze" },
  };
  for (const [name, { action = "analyze", ...fields }] of Object.entries(requests)) {
    yield {
      name: `${name}, MCP`,
      value: await time(9, () => server.call({ action, ...fields })),
      unit: "ms",
    };
    yield {
      name: `${name}, command line`,
      value: await time(5, () => rig.cli(action, JSON.stringify(fields))),
      unit: "ms",
    };
  }
}

async function screenshots(folder) {
  const browser = await launchChromium();
  const shots = { 1: [], 2: [] };
  for (const [index, spec] of pageSpecs("heldOut", 16 * repeats).entries()) {
    const scale = index < repeats ? 2 : 1;
    const page = await browser.newPage({
      viewport: { width: 1920, height: 1080 },
      deviceScaleFactor: scale,
    });
    await page.setContent(pageHtml(spec));
    const path = join(folder, `${index}.png`);
    writeFileSync(path, await page.screenshot());
    shots[scale].push(path);
    await page.close();
  }
  await browser.close();
  return shots;
}

function peakMb(pid) {
  if (process.platform !== "linux") return undefined;
  return /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1] / 1024;
}
