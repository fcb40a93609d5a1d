import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hostAddress } from "../../bridge/socket/address.ts";
import { writeFrame } from "../../bridge/socket/frames.ts";
import { extensionId, hostName } from "../../shared/native.ts";
import { exampleImage } from "./rig.ts";
import { useRig } from "./use-rig.ts";

const rig = useRig();
const turn = { type: "turn", prompt: "intruder", images: [] };
const manifestUrl = `chrome-extension://${extensionId}/manifest.json`;

test("the extension may reach the site and nothing else", () => {
  const manifest = JSON.parse(readFileSync(join(rig.dataDir, "extension/manifest.json"), "utf8"));
  expect(manifest.host_permissions).toEqual(["https://chat.deepseek.com/*"]);
  expect(manifest.permissions.toSorted()).toEqual([
    "activeTab",
    "alarms",
    "nativeMessaging",
    "sidePanel",
    "storage",
  ]);
  expect(manifest.web_accessible_resources ?? []).toEqual([]);
});

test("a script of the site or of another site can neither reach the extension nor start a job", async () => {
  const other = createServer((_, response) =>
    response.setHeader("content-type", "text/html").end("<p>other"),
  );
  await once(other.listen(0, "127.0.0.1"), "listening");
  const browser = await rig.attach();
  for (const url of ["https://chat.deepseek.com/", `http://127.0.0.1:${other.address().port}/`]) {
    const page = await browser.contexts()[0].newPage();
    await page.goto(url);
    const reach = await page.evaluate(
      async ([command, file]) => {
        const message = { type: "run", id: 1, command };
        postMessage(message, "*");
        document.dispatchEvent(
          new CustomEvent("ds-vision-traffic", { detail: JSON.stringify(message) }),
        );
        return {
          runtime: !!globalThis.chrome?.runtime,
          file: await fetch(file).then(
            () => true,
            () => false,
          ),
        };
      },
      [turn, manifestUrl],
    );
    expect(reach).toEqual({ runtime: false, file: false });
    // A real job takes far longer than the forged one would have needed to show itself.
    await rig.ask();
    await page.close();
  }
  await browser.close();
  other.close();
  expect(rig.site.received.completions.map(({ prompt }) => prompt.includes("intruder"))).toEqual([
    false,
    false,
  ]);
});

test("a client without the secret gets nothing from the host", async () => {
  const socket = connect(hostAddress(rig.dataDir));
  for (const frame of [
    { nonce: "0".repeat(32), build: "" },
    { proof: "0".repeat(64) },
    { type: "queue", client: "x", sends: true },
    turn,
  ]) {
    writeFrame(socket, frame);
  }
  let heard = "";
  socket.on("data", (bytes) => (heard += bytes)).on("error", () => {});
  await new Promise((resolve) => socket.once("close", resolve));
  expect(heard).toContain("nonce");
  expect(heard).not.toMatch(/your_turn|phase|failed/);
});

test.skipIf(process.getuid?.() !== 0)(
  "another local user can read no record and reach no socket",
  async () => {
    const { run_id } = await rig.ask();
    chmodSync(rig.cwd, 0o755);
    const paths = [
      rig.cwd,
      join(rig.dataDir, "runs", `${run_id}.json`),
      join(rig.dataDir, "host.secret"),
      hostAddress(rig.dataDir),
    ];
    const script = `process.setgid(65534); process.setuid(65534);
    const fs = require("fs");
    console.log(process.argv.slice(1).map((path) => { try { fs.accessSync(path, fs.constants.R_OK); return "open" } catch (error) { return error.code } }).join())`;
    expect(
      execFileSync(process.execPath, ["-e", script, ...paths], { encoding: "utf8" }).trim(),
    ).toBe("open,EACCES,EACCES,EACCES");
    for (const path of paths.slice(1)) expect(statSync(path).mode & 0o077).toBe(0);
  },
);

test("no cookie, token, thinking or image byte reaches a result, a record or the log", async () => {
  const [cookie, thinking] = [randomBytes(8).toString("hex"), randomBytes(8).toString("hex")];
  const browser = await rig.attach();
  const page = browser
    .contexts()[0]
    .pages()
    .find((open) => open.url().includes("deepseek"));
  await page.evaluate(
    (secret) => localStorage.setItem("userToken", (document.cookie = `session=${secret}`)),
    cookie,
  );
  await browser.close();
  await rig.site.set({
    answer: ({ index }) => ({
      text: "an answer",
      thinking,
      incomplete: index === 2 ? "mid-thought" : undefined,
    }),
  });

  const base64 = readFileSync(exampleImage).toString("base64");
  const inline = { inputs: `data:image/png;base64,${base64}`, detail: "full" };
  const first = await rig.ask(inline);
  const results = [
    first,
    await rig.call({ action: "followup", session_id: first.session_id, question: "And?" }),
    await rig.ask(inline),
  ];
  expect(results.map(({ error }) => error?.code)).toEqual([
    undefined,
    undefined,
    "ANSWER_INCOMPLETE",
  ]);

  const written = readdirSync(rig.dataDir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => !/^\/(app|extension|browser-profile)\//.test(path.slice(rig.dataDir.length)));
  const everything = [
    JSON.stringify(results),
    ...written.map((path) => readFileSync(path, "latin1")),
  ].join();
  expect(everything).toContain("an answer");
  for (const secret of [cookie, thinking, base64.slice(0, 12), "IHDR"])
    expect(everything).not.toContain(secret);
});

test("another extension can reach neither ours nor the host", async () => {
  const folder = join(rig.cwd, "stranger");
  mkdirSync(folder);
  const manifest = {
    manifest_version: 3,
    name: "stranger",
    version: "1",
    permissions: ["nativeMessaging"],
    background: { service_worker: "stranger.js" },
  };
  writeFileSync(join(folder, "manifest.json"), JSON.stringify(manifest));
  writeFileSync(join(folder, "stranger.js"), "chrome.runtime.onStartup.addListener(() => {});");
  await rig.closeBrowser();
  await rig.openBrowser({ args: [`--load-extension=${join(rig.dataDir, "extension")},${folder}`] });

  const browser = await rig.attach();
  const findStranger = () =>
    browser
      .contexts()[0]
      .serviceWorkers()
      .find((worker) => worker.url().endsWith("stranger.js"));
  await expect.poll(findStranger, { timeout: 20_000 }).toBeDefined();
  const refusals = await findStranger().evaluate(
    ([id, host, file]) => {
      const { runtime } = globalThis.chrome;
      const refusalOf = (port) =>
        new Promise((resolve) =>
          port.onDisconnect.addListener(() => resolve(runtime.lastError?.message)),
        );
      const ports = [
        runtime.connect(id, { name: "page" }),
        runtime.connect(id, { name: "popup" }),
        runtime.connectNative(host),
      ];
      return Promise.all([
        ...ports.map(refusalOf),
        fetch(file).then(
          () => "read",
          () => "not read",
        ),
      ]);
    },
    [extensionId, hostName, manifestUrl],
  );
  await browser.close();
  expect(refusals.join("\n")).toMatch(
    /does not exist.*\n.*does not exist.*\n.*forbidden.*\nnot read/,
  );
});
