import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import sharp from "sharp";
import { expect, test } from "vitest";
import { drawTag, tagSize } from "../../bridge/image/io/draw.ts";
import { planRoute } from "../../bridge/install/route/plan.ts";
import { knownProviders } from "../../bridge/install/route/providers.ts";
import { defaultConfig, readConfig } from "../../bridge/store/config.ts";
import { builtCli } from "../e2e/rig.ts";
import { serve } from "../routes/configured.ts";
import { completion, failure } from "../routes/loopback.ts";
import { scratchFolder } from "../scratch.ts";
import { hasProgram } from "../screen.ts";
import { filesIn, write } from "./agents/account.ts";

const key = "sk-4f9a1c7e2b8d6035a1b2c3d4";

/** Reads the plate a digit at a time, by which digit's drawing is nearest to it. */
async function readPlate({ json, headers }) {
  if (headers.authorization !== `Bearer ${key}`) return failure(401, "Wrong key");
  const [, base64] = json.messages[0].content[0].image_url.url.split(",");
  const { data, info } = await sharp(Buffer.from(base64, "base64"))
    .raw()
    .toBuffer({ resolveWithObject: true });
  const { width, height } = tagSize(10_000, 8);
  function distance(digits) {
    const canvas = { ...info, data: new Uint8Array(data.length).fill(255) };
    drawTag(canvas, Number(digits.join("")), [80, 70, 80 + width, 70 + height], 8, [0, 90, 200]);
    let sum = 0;
    for (let at = 0; at < data.length; at += 12) sum += Math.abs(canvas.data[at] - data[at]);
    return sum;
  }
  let digits = [1, 1, 1, 1, 1];
  for (const place of digits.keys()) {
    for (let digit = place ? 0 : 1; digit < 10; digit++) {
      if (distance(digits.with(place, digit)) < distance(digits))
        digits = digits.with(place, digit);
    }
  }
  return completion(digits.join(""));
}

async function setUpRoute(dataDir, input, ...args) {
  const env = { DS_VISION_DATA_DIR: dataDir };
  const child = spawn(process.execPath, [builtCli, "setup", "route", ...args], { env });
  child.stdin.on("error", () => {}).end(input);
  const [output, notices] = await Promise.all([text(child.stdout), text(child.stderr)]);
  expect(output + notices).not.toContain(key);
  return JSON.parse(output);
}

test("a piped key is proved, kept in a private file, and put before the routes that were there", async () => {
  const { origin, name } = await serve(readPlate);
  const dataDir = scratchFolder();
  const before = '{\n  // Mine.\n  "wait_s": 9,\n  "routes": { "understand": ["browser"] }\n}\n';
  const path = write(join(dataDir, "config.json"), before);
  const args = [`${origin}/v1/chat/completions`, "--model", "seer"];
  expect(await setUpRoute(dataDir, `${key}\r\n`, ...args)).toMatchObject({ route: name, path });

  write(path, readFileSync(path, "utf8").replace('"model"', '"concurrency": 2, "model"'));
  expect((await setUpRoute(dataDir, key, ...args)).status).toBe("completed");
  const { routes, wait_s } = await readConfig(dataDir);
  expect([wait_s, routes.understand]).toMatchObject([
    9,
    [{ base_url: `${origin}/v1`, concurrency: 2 }, "browser"],
  ]);
  expect(readFileSync(path, "utf8")).toContain("// Mine.");
  const keyFile = join(dataDir, Object(routes.understand![0]).api_key_file);
  expect([readFileSync(keyFile, "utf8"), statSync(keyFile).mode & 0o777]).toEqual([
    `${key}\n`,
    0o600,
  ]);
});

test("nothing is saved for a wrong key, a model that cannot see, or a dry run", async () => {
  const [seeing, blind] = [
    await serve(readPlate),
    await serve(() => completion("I see no image.")),
  ];
  const dataDir = scratchFolder();
  const [wrong, unseen, pasted, dry] = await Promise.all([
    setUpRoute(dataDir, "sk-other", seeing.origin, "--model", "m"),
    setUpRoute(dataDir, key, blind.origin, "--model", "m"),
    setUpRoute(dataDir, "", key),
    setUpRoute(dataDir, key, seeing.origin, "--model", "m", "--dry-run"),
  ]);
  expect([wrong.error.code, pasted.error.code, dry.status]).toEqual([
    "ROUTE_KEY_REJECTED",
    "INVALID_REQUEST",
    "planned",
  ]);
  expect(unseen.error.message).toContain("I see no image.");
  expect([filesIn(dataDir), seeing.requests.length]).toEqual([[], 1]);
});

test.runIf(process.platform === "linux" && hasProgram("script"))(
  "a typed key is not echoed",
  async () => {
    const { origin } = await serve(readPlate);
    const dataDir = join(scratchFolder(), "new");
    const env = {
      PATH: process.env.PATH,
      DS_VISION_DATA_DIR: dataDir,
      NODE: process.execPath,
      CLI: builtCli,
    };
    const terminal = spawn(
      "script",
      ["-qec", '"$NODE" "$CLI" setup route --model m', "/dev/null"],
      { env },
    );
    let shown = "";
    terminal.stdout.on("data", (more) => (shown += more));
    for (const [question, answer] of [
      ["address: ", origin],
      ["not shown): ", key],
    ]) {
      await expect.poll(() => shown, { timeout: 20_000 }).toContain(question);
      terminal.stdin.write(`${answer}\r`);
    }
    await once(terminal, "close");
    expect(shown).toContain("is saved in");
    expect(shown).not.toContain("4f9a");
    expect(existsSync(join(dataDir, "keys"))).toBe(true);
  },
);

test.each(Object.keys(knownProviders))(
  "%s is a valid entry, with a key unless it is local",
  (name) => {
    const { entry, key } = planRoute(name, {}, defaultConfig());
    expect(key.need).toBe(entry.base_url.startsWith("https:") ? "required" : "none");
  },
);
