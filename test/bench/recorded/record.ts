// Records two independent looks by a vision model at each case of questions.json.
//   tsx test/bench/recorded/record.ts prompts <folder>
//     writes each case's first message to <folder>/<name>/, as prompt.txt and 1.png, 2.png…
//   tsx test/bench/recorded/record.ts collect <folder a> <folder b>
//     gathers <name>/reply.txt from both into replies-tune.json and replies-held-out.json
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildConstants } from "../../../build-constants.ts";
import questions from "./questions.json" with { type: "json" };

const here = import.meta.dirname;
const about =
  "Two replies to the product's prompt for each request. They are model-written, by a general " +
  "vision model and not DeepSeek, and each look was made with no sight of the other. The " +
  "pictures, in pictures/, are the project's own, and the truths are model-labelled.";

/** The first message that the engine sends for `request`. The call is stopped there. */
async function firstMessage(request) {
  const { call } = await import("../../../bridge/engine/engine.ts");
  const dataDir = mkdtempSync(join(tmpdir(), "ds-vision-"));
  const stop = new AbortController();
  let first;
  const route = {
    name: "browser",
    limits: { images: 30, promptLength: 40_000, concurrency: 1 },
    async ask(question) {
      first ??= question;
      stop.abort();
      throw stop.signal.reason;
    },
  };
  try {
    const context = { cwd: join(here, "pictures"), dataDir, signal: stop.signal };
    const result = await call(request, context, () => route);
    if (!first) throw new Error(`Nothing was sent: ${JSON.stringify({ request, result })}`);
    return first;
  } finally {
    rmSync(dataDir, { recursive: true, force: true });
  }
}

async function prompts(folder) {
  // The engine reads these as it loads, and under tsx no build has put them in.
  for (const [name, json] of Object.entries(buildConstants)) globalThis[name] = JSON.parse(json);
  for (const { name, request } of questions.cases) {
    const { prompt, images } = await firstMessage(request);
    mkdirSync(join(folder, name), { recursive: true });
    writeFileSync(join(folder, name, "prompt.txt"), prompt);
    for (const [index, { mime, bytes }] of images.entries()) {
      const extension = mime.replace("image/", "").replace("jpeg", "jpg");
      writeFileSync(join(folder, name, `${index + 1}.${extension}`), bytes);
    }
  }
}

function reply(folder, name) {
  const path = join(folder, name, "reply.txt");
  const text = readFileSync(path, "utf8").trimEnd();
  if (!text) throw new Error(`${path} is empty.`);
  return text;
}

function collect(a, b) {
  // Every reply is read before either file is written, so a missing one changes nothing.
  const halves = ["tune", "held_out"].map((half) => ({
    file: `replies-${half.replace("_", "-")}.json`,
    cases: questions.cases
      .filter((entry) => entry.half === half)
      .map(({ name, request, truth }) => {
        return { name, request, truth, a: reply(a, name), b: reply(b, name) };
      }),
  }));
  for (const { file, cases } of halves) {
    writeFileSync(join(here, file), `${JSON.stringify({ about, cases }, null, 2)}\n`);
  }
}

const [command, ...folders] = process.argv.slice(2);
if (command === "prompts" && folders.length === 1) await prompts(folders[0]);
else if (command === "collect" && folders.length === 2) collect(folders[0], folders[1]);
else {
  console.error("Usage: record.ts prompts <folder> | collect <folder a> <folder b>");
  process.exitCode = 2;
}
