// A real MCP client and the command line call the production build, with Chromium on the stand-in,
// whose model takes five seconds an answer. The floor of a model action is the time that the
// stand-in spent answering, and each figure is the median of three calls about generated pages
// with bytes of their own.
// Peak memory is the high-water mark (Linux's VmHWM) of a server that has made only that call.
import { randomBytes, randomUUID } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { launchChromium } from "../../chromium.ts";
import { startRig } from "../../e2e/rig.ts";
import { written } from "../../rounds/pictures.ts";
import { pageHtml, pageSpecs } from "../../pages/render.ts";
import { framesIn, ledger } from "../../actions/video/ledgers.ts";
import { median, time, type Row } from "../row.ts";

const modelMs = 5000;

export default async function* (): AsyncGenerator<Row> {
  const shots = await screenshots();
  const rig = await startRig({ config: { wait_s: 600 } });
  const play = (text) =>
    rig.site.set({ answer: (request) => ({ text: text(request), ms: modelMs }) });

  /** The same picture with another hash: readers ignore what follows its end. */
  function fresh(image, extension = "png") {
    const path = join(rig.cwd, `${randomUUID()}.${extension}`);
    writeFileSync(path, Buffer.concat([image, randomBytes(16)]));
    return path;
  }

  async function call(request, client = rig) {
    const result = await client.call(request, { timeout: 600_000 });
    if (result.error) throw new Error(JSON.stringify(result.error));
    return result;
  }

  async function besideModel(name, request, { repeats = 3, client = rig } = {}): Promise<Row> {
    const [values, floors] = [[], []];
    for (let repeat = 0; repeat < repeats; repeat++) {
      const { completions } = rig.site.received;
      const [before, next] = [completions.length, request()];
      values.push(await time(1, () => call(next, client)));
      const turns = completions.slice(before);
      floors.push(turns.reduce((sum, { startedAt, endedAt }) => sum + endedAt - startedAt, 0));
    }
    const floor = { name: "the model", value: median(floors) };
    return { name, value: median(values), unit: "ms", floor };
  }

  try {
    const [hd, uhd] = shots;
    const block = written([960, 540, 1120, 600], 1920, 1080);
    const first = await rig.ask();
    const change = () =>
      `answer: a block\nvisible_fact: media_id=media_002; a block is new ${block}`;
    const match = (box) => () => `answer: found\nimage_candidate: block ${box}`;
    const compare =
      ({ before, after }) =>
      () => ({
        action: "compare",
        inputs: [fresh(before), fresh(after)],
        objective: "What changed?",
        rounds: 1,
      });
    const ground =
      ({ after }) =>
      () => ({ action: "ground", inputs: fresh(after), objective: "a block" });
    const followup = () => ({
      action: "followup",
      session_id: first.session_id,
      question: "And now?",
    });
    const video = () => ({
      action: "video",
      objective: "What is shown?",
      execute: true,
      rounds: 1,
      frame_manifest: {
        frames: Array.from({ length: 5 }, (_, n) => ({
          frame_index: n,
          capture_pts_seconds: 1.5 * n,
          source: fresh(hd.after),
        })),
      },
    });
    const target = { atMost: 1.06 };
    const cases = [
      { name: "compare, two 1080p screenshots", request: compare(hd), answer: change, target },
      { name: "compare, two 4K screenshots", request: compare(uhd), answer: change },
      {
        name: "followup",
        request: followup,
        answer: () => "visible_fact: nothing else differs",
        target,
      },
      { name: "ground, 1080p", request: ground(hd), answer: match(block), target },
      { name: "ground, 4K", request: ground(uhd), answer: match(block) },
      {
        name: "ground, 1080p, a second look",
        request: ground(hd),
        answer: match("[[495,490,505,510]]"),
        target,
      },
      {
        name: "video, five 1080p frames",
        request: video,
        answer: ({ prompt }) => ledger(framesIn(prompt), () => "TEXT=Save"),
      },
    ];
    for (const { name, request, answer, target } of cases) {
      await play(answer);
      yield { ...(await besideModel(`${name}, MCP`, request)), target };
      if (name.includes("4K")) continue;
      const client = commandLine(rig);
      yield { ...(await besideModel(`${name}, command line`, request, { client })), target };
    }

    yield* withoutModel(rig, first.session_id);

    // A box on every photo, so that each is decoded again for its pixel check.
    await play(({ prompt }: { prompt: string }) =>
      [...new Set(prompt.match(/media_\d+\b/g))]
        .map((id) => `image_candidate: media_id=${id}; a stone [[400,400,500,500]]`)
        .join("\n"),
    );
    const photo = await noisyPhoto();
    const client = await rig.newClient();
    const inputs = Array.from({ length: 50 }, () => fresh(photo, "jpg"));
    const name = `analyze, fifty 12-megapixel photos of ${Math.round(photo.length / 1e6)} MB`;
    const request = () => ({ inputs, objective: "Where is the stone?" });
    yield besideModel(`${name}, two rounds`, request, { repeats: 1, client });
    const [, peakKb] = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${client.pid}/status`, "utf8"));
    yield { name: `${name}, peak`, value: peakKb / 1024, unit: "MB", target: { atMost: 1000 } };
  } finally {
    await rig.close();
  }
}

const commandLine = (rig) => ({
  call: async ({ action, ...fields }) => (await rig.cli(action, JSON.stringify(fields))).json,
});

async function* withoutModel(rig, sessionId): AsyncGenerator<Row> {
  const { client, call } = await rig.newClient();
  const request = {
    action: "map",
    box: [100, 100, 300, 200],
    source_width: 800,
    source_height: 600,
  };
  const ping = { name: "MCP ping", value: await time(51, () => client.ping()) };
  yield { name: "map, MCP", value: await time(51, () => call(request)), unit: "ms", floor: ping };
  for (const asked of [request, { action: "sessions" }]) {
    const value = await time(5, () => commandLine(rig).call(asked));
    yield { name: `${asked.action}, command line`, value, unit: "ms" };
  }

  const folder = join(rig.dataDir, "sessions");
  const record = readFileSync(join(folder, `${sessionId}.json`), "utf8");
  const readAll = () =>
    readdirSync(folder).map((name) => JSON.parse(readFileSync(join(folder, name), "utf8")));
  for (const count of [500, 5000]) {
    for (let index = readdirSync(folder).length; index < count; index++) {
      const id = `session_${String(index).padStart(16, "0")}`;
      writeFileSync(join(folder, `${id}.json`), record.replace(sessionId, id));
    }
    yield {
      name: `sessions, first page of ${count}`,
      value: await time(5, () => call({ action: "sessions" })),
      unit: "ms",
      floor: { name: "reading and parsing the records", value: await time(5, readAll) },
    };
  }
}

/** One page at each size, before and after a 160×60 block is added. */
async function screenshots() {
  const browser = await launchChromium();
  const html = pageHtml(pageSpecs("heldOut", 2)[1]);
  const block = `<div style="position:fixed;left:50%;top:50%;width:160px;height:60px;background:#e11d48"></div>`;
  const shots = [];
  for (const [index, name] of ["1080p", "4K"].entries()) {
    const viewport = { width: 1920, height: 1080 };
    const page = await browser.newPage({ viewport, deviceScaleFactor: index + 1 });
    const shoot = (content) => page.setContent(content).then(() => page.screenshot());
    shots.push({ name, before: await shoot(html), after: await shoot(html + block) });
  }
  await browser.close();
  return shots;
}

async function noisyPhoto() {
  const noise = { type: "gaussian", mean: 128, sigma: 30 };
  const create = { width: 1344, height: 1008, channels: 3, background: "grey", noise };
  const grain = await sharp({ create }).png().toBuffer();
  return sharp(grain).resize(4032, 3024).jpeg({ quality: 92 }).toBuffer();
}
