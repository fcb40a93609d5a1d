import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import sharp from "sharp";
import { expect, onTestFinished, test } from "vitest";
import { configured, serve } from "../../routes/configured.ts";
import { completion } from "../../routes/loopback.ts";
import { browserProgram } from "./browser-program.ts";
import { localSite } from "./site.ts";

const cli = new URL("../../../dist/bridge/cli.js", import.meta.url).pathname;

/** A model that knows only what it is sent: it boxes the blue pixels of the uploaded picture. */
async function findBlue({ json }) {
  const [, base64] = json.messages[0].content[0].image_url.url.split(",");
  const picture = sharp(Buffer.from(base64, "base64")).removeAlpha();
  const { data, info } = await picture.raw().toBuffer({ resolveWithObject: true });
  let [x1, y1, x2, y2] = [999, 999, 0, 0];
  for (let pixel = 0; pixel < info.width * info.height; pixel++) {
    if (data[3 * pixel] > 40 || data[3 * pixel + 1] > 40 || data[3 * pixel + 2] < 220) continue;
    const x = Math.round(((pixel % info.width) / info.width) * 999);
    const y = Math.round((pixel / info.width / info.height) * 999);
    [x1, y1, x2, y2] = [Math.min(x1, x), Math.min(y1, y), Math.max(x2, x), Math.max(y2, y)];
  }
  return completion(`image_candidate: the blue button [[${x1},${y1},${x2},${y2}]]`);
}

const button = (color, left, top) =>
  `<button style="position: absolute; left: ${left}px; top: ${top}px; width: 160px; height: 60px; border: 0; background: ${color}"
    onclick="document.title = '${color} at ${top}'">Go</button>`;

test("an agent signs in by handoff, then gets from a description to a click, at DPR 2 and scrolled", async () => {
  const model = await serve(findBlue);
  const site = await localSite();
  const { cwd, dataDir } = configured({
    routes: { locate: [model.entry] },
    gui: { enabled: true, allowed_hosts: ["app.test"] },
    wait_s: 600,
  });
  const browser = await browserProgram(cwd);
  const client = new Client({ name: "agent", version: "1" }, { capabilities: { elicitation: {} } });
  onTestFinished(async () => {
    await client.close();
    browser.stop();
    site.close();
  });
  const env = { DS_VISION_DATA_DIR: dataDir, DS_VISION_BROWSER: browser.path };
  const server = new StdioClientTransport({ command: process.execPath, args: [cli, "mcp"], env });
  await client.connect(server);
  const use = async (name, request) =>
    (await client.callTool({ name, arguments: request })).structuredContent;
  const gui = (operation, fields) => use("ds_vision_gui", { operation, ...fields });

  // A blue button sits where the right one would be if the scroll were forgotten.
  const buttons = [
    button("blue", 500, 300),
    button("red", 300, 1300),
    button("blue", 500, 1300),
    button("green", 500, 1380),
  ];
  const shop = site.page(`<body style="height: 4000px">${buttons.join("")}`);
  const asked = [];
  client.setRequestHandler(ElicitRequestSchema, async ({ params }) => {
    asked.push(params.message);
    await site.run(`setTimeout(() => document.forms[0].submit(), 200)`);
    return { action: "accept", content: {} };
  });
  const url = site.livePage(`<form method="post" action="${shop}"><input type="password"></form>`);
  expect(await gui("open", { url })).toMatchObject({ status: "ready", url: shop });
  expect(asked[0]).toContain("a sign-in form on app.test");

  const unscrolled = await gui("snapshot");
  const { snapshot_id, screenshot, coordinate_chain } = await gui("scroll", {
    snapshot_id: unscrolled.snapshot_id,
    delta_y: 1000,
  });
  expect(coordinate_chain).toMatchObject({
    render: { device_pixel_ratio: 2 },
    page: { scroll_y_css: 1000 },
  });

  const { targets } = await use("ds_vision", {
    action: "ground",
    inputs: [screenshot],
    objective: "the blue button",
  });
  const map = (operation, fields) => use("ds_vision", { action: "map", operation, ...fields });
  const anchor = await map("normalized_to_measurable_anchor", {
    box: targets[0].coordinate,
    coordinate_chain,
  });
  const [best] = (await map("anchor_to_geometry_candidates", { anchor })).candidates;
  expect(best.score).toBeGreaterThan(0.9);

  const element_id = best.target_id;
  const stale = await gui("click", { snapshot_id: unscrolled.snapshot_id, element_id });
  expect(stale.error.code).toBe("GUI_STALE_SNAPSHOT");
  expect((await gui("click", { snapshot_id, element_id })).title).toBe("blue at 1300");
  expect((await gui("open", { url: site.at("other.test", "/") })).error.code).toBe(
    "GUI_URL_REFUSED",
  );

  const [pid, ...flags] = readFileSync(join(cwd, "launch"), "utf8").split("\n");
  const profile = flags.find((flag) => flag.startsWith("--user-data-dir=")).split("=")[1];
  expect(existsSync(profile)).toBe(true);
  process.kill(server.pid, "SIGKILL");
  await expect.poll(() => isRunning(pid), { timeout: 20_000 }).toBe(false);
  await expect.poll(() => existsSync(profile), { timeout: 20_000 }).toBe(false);
});

/** A process that has ended but was not yet reaped counts as ended. */
function isRunning(pid) {
  return /^[^Z]/.test(
    spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout.trim(),
  );
}
