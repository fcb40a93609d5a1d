// The operations and options that need no model, through a running MCP server and the command line,
// on a small and a large input that the server has not seen. The floor follows on the same files.
// A figure is one run, or for the aligned diff, trace and crop the median of three by ratio.
// The peer for reading is the Tesseract on the PATH; without one, the floor is a bare decode.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { vectorize } from "@neplex/vectorizer";
import sharp from "sharp";
import which from "which";
import { ffmpeg } from "../../actions/video/clips.ts";
import { flash } from "../../actions/video/recordings.ts";
import { connectClient } from "../../e2e/rig.ts";
import { callersOf, middleRun } from "../callers.ts";
import { startInputs } from "../inputs.ts";
import { attempt, time } from "../row.ts";

const decoding = {
  name: "bare decode",
  async run(paths) {
    for (const path of paths) await sharp(path).raw().toBuffer();
  },
};
const tesseract = {
  name: "stock tesseract",
  run: ([path]) =>
    execFileSync("tesseract", [path, "-"], {
      env: { ...process.env, OMP_THREAD_LIMIT: "1" },
      stdio: "pipe",
    }),
};
const reading = which.sync("tesseract", { nothrow: true }) ? tesseract : decoding;
const encoding = { name: "bare decode and encode", run: ([path]) => sharp(path).png().toBuffer() };
const tracing = { name: "the bare tracer", run: ([path]) => vectorize(readFileSync(path)) };
const playing = {
  name: "one decoding pass",
  run: ([path]) => ffmpeg(["-i", path, "-f", "null", "-"]),
};

async function screenshot(files, size) {
  return { inputs: [(await files.shoot(files.page(), size)).path] };
}

/** A banner pushes the page down, and a clock in the corner goes on. */
async function pair(files, size) {
  const html = files.page();
  const clock = (text) =>
    `<div style="position:fixed;right:0;bottom:0;padding:20px;font:20px Arial;color:#000;background:#fff">${text}</div>`;
  const banner = `<script>document.body.insertAdjacentHTML("afterbegin", '<p style="margin:0;padding:20px;font:20px Arial;color:#000;background:#fc0">Closed on Friday</p>')</script>`;
  const before = await files.shoot(html + clock("10:41"), size);
  const after = await files.shoot(html + clock("10:57") + banner, size);
  return { inputs: [before.path, after.path] };
}

async function icon(files, side) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}" viewBox="0 0 64 64">
    <path d="M0 0h64v64H0z" fill="#fff"/><circle cx="32" cy="32" r="26" fill="#0e7490"/><path d="M20 42l12-26 12 26z" fill="#fc0"/></svg>`;
  return { inputs: [files.save(await sharp(Buffer.from(svg)).png().toBuffer())] };
}

async function lastPage(files, pages) {
  const png = (await files.shoot(files.prose(12))).path;
  return { inputs: [await files.pdf(pages)], options: { pages }, floorInputs: [png] };
}

/** Two seconds of a still page with one flicker, looped by stream copy. */
async function recording(files, seconds) {
  const { path } = await files.shoot(files.page());
  const graph = `format=yuv420p,loop=-1:1,${flash([800, 400, 120, 40], "red", 20)}`;
  const still = await sharp(path).png().toBuffer();
  ffmpeg(
    ["-i", "-", "-vf", graph, "-frames:v", "50", "-preset", "ultrafast", `${path}.mkv`],
    still,
  );
  ffmpeg(["-stream_loop", `${seconds / 2 - 1}`, "-i", `${path}.mkv`, "-c", "copy", `${path}.mp4`]);
  return { inputs: [`${path}.mp4`] };
}

const screens = { "1080p": "1080p", "4K": "4K" };
const icons = { "64 px": 64, "1,900 px": 1900 };
const measure = (operation, options = {}) => ({ action: "measure", operation, options });
const inserted = ({ changes }) => changes.find(({ kind }) => kind === "inserted");
const isClock = ({ kind, box_px }, { w, h }) =>
  kind !== "moved" && box_px[0] > 0.95 * w && box_px[1] > 0.93 * h;

// prettier-ignore
const cases = [
  { name: "text", request: measure("text"), make: screenshot, sizes: screens, peer: reading, runs: 1, holds: ({ lines }) => lines.length > 5 },
  { name: "layout", request: measure("layout"), make: screenshot, sizes: screens, peer: reading, runs: 1, holds: ({ elements }) => elements.length > 5 },
  { name: "aligned diff", request: measure("diff"), make: pair, sizes: screens, peer: decoding, runs: 3, holds: inserted },
  { name: "diff, explain", request: measure("diff", { explain: true }), make: pair, sizes: screens, peer: decoding, runs: 1, holds: (result) => inserted(result)?.after?.includes("Friday") },
  { name: "diff, ignore", request: measure("diff", { ignore: "0.9,0.85,1,1" }), make: pair, sizes: screens, peer: decoding, runs: 1, holds: (result) => inserted(result) && !result.changes.some((change) => isClock(change, result)) },
  { name: "trace", request: measure("trace"), make: icon, sizes: icons, peer: tracing, runs: 3, holds: ({ match }) => match > 0.9 },
  { name: "crop, transparent", request: measure("crop", { transparent: true }), make: icon, sizes: icons, peer: encoding, runs: 3, holds: ({ ground }) => ground === "#ffffff" },
  { name: "palette of a PDF's last page", request: measure("palette"), make: lastPage, sizes: { "2 pages": 2, "200 pages": 200 }, peer: { ...decoding, name: "bare decode of a 1080p PNG" }, runs: 1, holds: ({ colors }) => colors.length > 0 },
  { name: "video events", request: { action: "video", objective: "What flickers?" }, make: recording, sizes: { "4 s of 1080p": 4, "30 s of 1080p": 30 }, peer: playing, runs: 1, holds: ({ event_count }) => event_count > 0 },
];

async function timeCase(caller, { request, peer, holds }, { floorInputs, ...fields }) {
  const { result, ms, peakMb } = await caller.call({ ...request, ...fields });
  assert.ok(!result.error && holds(result), JSON.stringify(result));
  const value = await time(1, () => peer.run(floorInputs ?? fields.inputs));
  return { value: ms, peakMb, floor: caller.floor({ name: peer.name, value }) };
}

/** With a server of its own, so that the peak is this case's. Its first call is not timed. */
async function* rowsOf(one, files, folder) {
  const dataDir = join(folder, "data");
  const server = await connectClient(dataDir, folder);
  try {
    const callers = await callersOf(server, {
      PATH: process.env.PATH,
      DS_VISION_DATA_DIR: dataDir,
    });
    const { floorInputs: _, ...first } = await one.make(files, Object.values(one.sizes)[0]);
    await server.call({ ...one.request, ...first });
    for (const [label, size] of Object.entries(one.sizes)) {
      const made = [];
      while (made.length < one.runs) made.push(await one.make(files, size));
      for (const caller of callers) {
        yield attempt(`${one.name}, ${label}, ${caller.name}`, async () => {
          const runs = [];
          for (const fields of made) runs.push(await timeCase(caller, one, fields));
          return middleRun(runs);
        });
      }
    }
  } finally {
    await server.client.close();
  }
}

export default async function* () {
  const folder = mkdtempSync(join(tmpdir(), "ds-vision-bench-"));
  const files = await startInputs(folder);
  try {
    for (const one of cases) yield* rowsOf(one, files, folder);
  } finally {
    await files.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
