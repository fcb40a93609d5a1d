// All calls go through a real MCP client or the command line, and each figure is a median.
// Routes: a loopback server answers every request after 2 s, about what DeepSeek's API takes for
// one image. One round and two take turns on a generated screenshot, with the cache skipped.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium } from "../../chromium.ts";
import { connectClient } from "../../e2e/rig.ts";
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
    await call({ ...question, inputs: ["1080p.png"] });
    for (const size of ["1080p", "4K"]) yield await twoRounds(call, size);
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
