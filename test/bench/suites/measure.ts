// Screenshots of a generated page, rendered in Chromium at 1080p and 4K, are measured through a
// real MCP client and the command line. For "first sight" each repeat gets files with new bytes, so
// that no cache helps. The measured call and its floor take turns, and each figure is a median.
// A bare decode is sharp's, to raw pixels, of each input in turn. odiff is its native binary, with
// no picture to write. Peak memory is the high-water mark of a process that does nothing else.
import { execFileSync, spawnSync } from "node:child_process";
import { randomBytes, randomUUID } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import sharp from "sharp";
import { readSource } from "../../../bridge/image/io/source.ts";
import { viewsOf } from "../../../bridge/image/io/views.ts";
import { launchChromium } from "../../chromium.ts";
import { pageHtml, pageSpecs } from "../../pages/render.ts";
import { median, time, type Row } from "../row.ts";

const inProject = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const cli = inProject("dist/bridge/cli.js");
const folder = mkdtempSync(join(tmpdir(), "ds-vision-bench-"));
const env = { DS_VISION_DATA_DIR: join(folder, "data") };
const repeats = 3;
const hex = "e11d48";

const options = {
  size: {},
  color: { grid: "8x6" },
  mask: { hex },
  textlines: {},
  trapezoid: { hex },
  diff: {},
  palette: {},
  snap: { region: "0.49,0.49,0.54,0.54" },
  crop: { region: "0.25,0.25,0.5,0.5", scale: 2 },
  annotate: { regions: "0.1,0.1,0.3,0.2;0.5,0.5,0.6,0.6" },
};

export default async function* (): AsyncGenerator<Row> {
  const client = new Client({ name: "bench", version: "1" });
  try {
    const [hd, uhd] = await screenshots();
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [cli, "mcp"], env }),
    );
    const measure = async (operation: string, inputs: string[], options: object) => {
      const request = { action: "measure", operation, inputs, options };
      const result = await client.callTool({ name: "ds_vision", arguments: request });
      if (result.isError) throw new Error(JSON.stringify(result.content));
    };
    await measure("size", [fresh(hd!.changed)], {});
    const odiff = odiffBinary();

    for (const { name, original, changed, pushed } of [hd!, uhd!]) {
      const pair = () => [fresh(changed), fresh(original)];
      for (const [operation, given] of Object.entries(options)) {
        const files = operation === "diff" ? pair : () => [fresh(changed)];
        const run = (inputs: string[]) => measure(operation, inputs, given);
        const row = await race(
          `${operation}, ${name}, MCP, first sight`,
          files,
          run,
          "bare decode",
          bareDecode,
        );
        yield operation === "mask" || operation === "diff"
          ? { ...row, target: { atMost: 2 } }
          : row;
      }
      const diff = (inputs: string[]) => measure("diff", inputs, {});
      const runOdiff = (inputs: string[]) => {
        // 22 is its code for "the pixels differ".
        if (spawnSync(odiff, inputs).status !== 22) throw new Error("odiff saw no difference");
      };
      yield {
        ...(await race(`diff, ${name}, MCP, first sight`, pair, diff, "odiff", runOdiff)),
        target: { atMost: 0.667 },
      };

      const moved = () => [fresh(original), fresh(pushed)];
      yield {
        ...(await race(
          `diff, ${name}, content moved, MCP`,
          moved,
          diff,
          "bare decode",
          bareDecode,
        )),
        target: { atMost: 3 },
      };

      const known = [fresh(changed)];
      const mask = (inputs: string[]) => measure("mask", inputs, { hex });
      await mask(known);
      yield {
        ...(await race(
          `mask, ${name}, MCP, seen before`,
          () => known,
          mask,
          "bare decode",
          bareDecode,
        )),
        target: { atMost: 1 },
      };

      const withAlpha = await sharp(changed).ensureAlpha().png().toBuffer();
      yield {
        ...(await race(
          `mask, ${name} with an alpha channel, MCP, first sight`,
          () => [fresh(withAlpha)],
          mask,
          "bare decode",
          bareDecode,
        )),
        target: { atMost: 2 },
      };

      const bareProcess = (inputs: string[]) =>
        node(
          "-e",
          `process.argv.slice(1).forEach((file) => require("sharp")(file).raw().toBuffer())`,
          ...inputs,
        );
      const floor = "Node, sharp and a decode";
      yield race(
        `mask, ${name}, command line`,
        () => known,
        (inputs) => node(cli, "measure", "mask", ...inputs, "--hex", hex),
        floor,
        bareProcess,
      );
      yield race(
        `diff, ${name}, command line`,
        pair,
        (inputs) => node(cli, "measure", "diff", ...inputs),
        floor,
        bareProcess,
      );

      const prepare = async ([path]: string[]) => viewsOf(await readSource(path!, folder), 30);
      yield race(
        `${name} file to uploads, in process`,
        () => [fresh(changed)],
        prepare,
        "bare decode",
        bareDecode,
      );
    }
    const value = await time(repeats, () => measure("tilt-test", [], { angle: 30 }));
    yield { name: "tilt-test, MCP", value, unit: "ms" };
    yield* fiftyPhotos();
  } finally {
    await client.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

/** One page at each size, again with a 60×40 block added, and pushed down by a banner too. */
async function screenshots() {
  const browser = await launchChromium();
  const html = pageHtml(pageSpecs("heldOut", 1)[0]!);
  const block = `<div style="position:fixed;left:50%;top:50%;width:60px;height:40px;background:#${hex}"></div>`;
  const banner = `<script>document.body.insertAdjacentHTML("afterbegin", '<p style="margin:0;height:66px;background:#fc0">Closed on Friday</p>')</script>`;
  const shots = [];
  for (const [name, deviceScaleFactor] of [
    ["1080p", 1],
    ["4K", 2],
  ] as const) {
    const page = await browser.newPage({
      viewport: { width: 1920, height: 1080 },
      deviceScaleFactor,
    });
    const shoot = (content: string) => page.setContent(content).then(() => page.screenshot());
    const [original, changed] = [await shoot(html), await shoot(html + block)];
    shots.push({ name, original, changed, pushed: await shoot(html + block + banner) });
  }
  await browser.close();
  return shots;
}

/** The same picture with another hash: readers ignore what follows its end. */
function fresh(image: Buffer, extension = "png"): string {
  const path = join(folder, `${randomUUID()}.${extension}`);
  writeFileSync(path, Buffer.concat([image, randomBytes(16)]));
  return path;
}

type Work = (inputs: string[]) => unknown;

async function race(
  name: string,
  files: () => string[],
  work: Work,
  floorName: string,
  floor: Work,
): Promise<Row> {
  const [values, floors]: [number[], number[]] = [[], []];
  // The cases with a target are a few tens of milliseconds, of which three would be mostly noise.
  const count = /^(diff|mask).*MCP/.test(name) ? 15 : repeats;
  for (let repeat = 0; repeat < count; repeat++) {
    const inputs = files();
    values.push(await time(1, () => work(inputs)));
    floors.push(await time(1, () => floor(inputs)));
  }
  return {
    name,
    value: median(values),
    unit: "ms",
    floor: { name: floorName, value: median(floors) },
  };
}

async function bareDecode(inputs: string[]) {
  for (const path of inputs) await sharp(path).raw().toBuffer();
}

function node(...args: string[]): string {
  return execFileSync(process.execPath, args, { cwd: inProject(""), env, encoding: "utf8" });
}

function odiffBinary(): string {
  const words = ["--yes", "-p", "odiff-bin@4.5.0", "-c", 'readlink -f "$(which odiff)"'];
  const launcher = execFileSync("npx", words, { encoding: "utf8" }).trim();
  return createRequire(launcher)("../binary.js").findBinary();
}

async function* fiftyPhotos(): AsyncGenerator<Row> {
  const noise = { type: "gaussian", mean: 128, sigma: 30 } as const;
  const create = { width: 1344, height: 1008, channels: 3, background: "grey", noise } as const;
  const photo = sharp(await sharp({ create }).png().toBuffer()).resize(4032, 3024);
  for (const format of ["jpeg", "png"] as const) {
    const bytes = await photo
      .clone()
      .toFormat(format, format === "jpeg" ? { quality: 92 } : { compressionLevel: 1 })
      .toBuffer();
    const inputs = Array.from({ length: 50 }, () => fresh(bytes, format));
    // Every photo is also decoded at full size, as a pixel check of a claim about it would do.
    const script = `
      import { decode } from "./bridge/image/io/decode.ts";
      import { readSources } from "./bridge/image/io/source.ts";
      import { viewsOf } from "./bridge/image/io/views.ts";
      const sources = await readSources(process.argv.slice(1), "/");
      const views = await Promise.all(sources.map((source) => viewsOf(source, 1)));
      for (const source of sources) await decode(source);
      console.log(views.length === 50 && process.resourceUsage().maxRSS / 1024);`;
    const value = Number(node("--import", "tsx", "--input-type=module", "-e", script, ...inputs));
    const name = `fifty 12-megapixel photos, ${Math.round(bytes.length / 1e6)} MB ${format} each, peak`;
    yield { name, value, unit: "MB", target: { atMost: 1000 } };
    for (const path of inputs) rmSync(path);
  }
}
