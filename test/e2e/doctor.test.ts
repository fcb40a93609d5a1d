import { execFile } from "node:child_process";
import { existsSync, readlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import sharp from "sharp";
import { expect, test } from "vitest";
import { chromiumPath } from "../chromium.ts";
import { processesOf } from "./kill.ts";
import { builtCli, exampleImage } from "./rig.ts";
import { useRig } from "./use-rig.ts";

const rig = useRig();
const patiently = { timeout: 20_000 };
const verdicts = ({ json }) => Object.fromEntries(json.checks.map(({ name, ok }) => [name, ok]));

test("the first launch states the risk", () => {
  expect(rig.notices).toMatch(/terms forbid[^]+muted[^]+three chats/);
});

test("doctor passes with no send, and names the first broken hop", async () => {
  expect(await rig.cli("doctor")).toMatchObject({ code: 0, json: { ready: true } });
  await rig.site.set({ signedOut: true });
  const broken = await rig.cli("doctor");
  expect(broken.code).toBe(1);
  expect(broken.json.checks.at(-1)).toMatchObject({
    name: "page",
    manual_action: expect.stringContaining("Sign in"),
  });
  expect(rig.site.received.completions).toEqual([]);
});

test("doctor --live spends one send, and tells a right box from a wrong number", async () => {
  await rig.site.set({
    async answer({ images: [{ bytes, width, height }] }) {
      const { info } = await sharp(bytes).trim().toBuffer({ resolveWithObject: true });
      const [left, top] = [-info.trimOffsetLeft!, -info.trimOffsetTop!];
      const box = [
        left / width,
        top / height,
        (left + info.width) / width,
        (top + info.height) / height,
      ];
      return `answer: 7\nimage_candidate: the plate [[${box.map((edge) => Math.round(edge * 999)).join()}]]`;
    },
  });
  const live = await rig.cli("doctor", "--live");
  expect(verdicts(live)).toMatchObject({
    answer: true,
    request: true,
    stream: true,
    box: true,
    text: false,
  });
  expect([live.code, rig.site.received.completions.length]).toEqual([1, 1]);
});

test("doctor --report has the page's structure and none of its words", async () => {
  await rig.site.set({ answer: () => ({ text: "PRIVATE answer", thinking: "PRIVATE thought" }) });
  await rig.ask({ objective: "PRIVATE question" });
  await rig.site.act({ type: "type", text: "PRIVATE draft" });
  const { json } = await rig.cli("doctor", "--report");
  expect(json.page.structure.join()).toContain(".ds-toggle-button");
  expect(json.page.last_stream).toMatchObject({
    status: "FINISHED",
    fragment_types: ["THINK", "RESPONSE"],
  });
  expect(JSON.stringify(json)).not.toMatch(
    new RegExp(`PRIVATE|${rig.site.received.completions[0].chatId}`),
  );
});

test.skipIf(process.platform !== "linux" || !existsSync("/usr/bin/script"))(
  "on a terminal a question opens the window, waits for the sign-in and is answered",
  async () => {
    await rig.closeBrowser();
    await rig.site.set({ signedOut: true, answer: () => "It says \x1b]0;title\x07402." });
    const wrapper = join(rig.cwd, "chromium");
    const flags = rig.site.browserFlags.map((flag) => `'${flag}'`).join(" ");
    writeFileSync(wrapper, `#!/bin/sh\nexec '${chromiumPath}' --headless ${flags} "$@"\n`, {
      mode: 0o700,
    });
    const command = `'${process.execPath}' '${builtCli}' '${exampleImage}' 'Which code?' --votes 1`;
    const run = promisify(execFile)("script", ["-qec", command, "/dev/null"], {
      env: { ...rig.env, DS_VISION_BROWSER: wrapper },
    });
    let screen = "";
    run.child.stdout.on("data", (text) => (screen += text));
    try {
      await expect.poll(() => screen, patiently).toContain("Sign in");
      await rig.site.set({ signedOut: false });
      expect((await run).stdout).toContain("It says 402.");
      expect((await rig.cli("browser", "--detach")).json).toMatchObject({
        status: "connected",
        ready: true,
      });
    } finally {
      process.kill(
        Number(readlinkSync(join(rig.dataDir, "browser-profile/SingletonLock")).split("-").at(-1)),
      );
      await expect.poll(() => processesOf(rig), patiently).toEqual([]);
    }
  },
);
