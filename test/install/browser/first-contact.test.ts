// What other systems' browsers do is imposed here on Chromium, through a script in its place.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished, test } from "vitest";
import {
  askToQuit,
  findHolder,
  untilProfileCloses,
} from "../../../bridge/install/browser/process.ts";
import { isProfileOpen } from "../../../bridge/socket/profile.ts";
import { buildId } from "../../../shared/build.ts";
import { chromiumPath } from "../../chromium.ts";
import { builtCli } from "../../e2e/rig.ts";
import { scratchFolder } from "../../scratch.ts";
import { hasProgram, startScreen } from "../../screen.ts";
import { startSite } from "../../stand-in/site.ts";
import { write } from "../agents/account.ts";

const site = await startSite();
afterAll(() => site.close());
const patiently = { timeout: 30_000 };

function machine(name, script, variables = {}) {
  const root = scratchFolder();
  const dataDir = join(root, ".数据 <b>&amp; folder");
  const program = write(join(root, name), `#!/bin/sh\nreal='${chromiumPath}'\n${script}`, 0o755);
  const env = {
    ...process.env,
    DS_VISION_DATA_DIR: dataDir,
    DS_VISION_BROWSER: program,
    ...variables,
  };
  onTestFinished(async () => {
    const pid = await findHolder(dataDir);
    if (pid) await askToQuit(pid);
    await untilProfileCloses(dataDir);
  });
  return {
    dataDir,
    open: (flags, browserFlags: string[] = []) => {
      const rest = [...site.browserFlags, "--remote-debugging-port=0", ...browserFlags];
      const command = spawn(process.execPath, [builtCli, "browser", ...flags, "--", ...rest], {
        env,
      });
      let notices = "";
      command.stderr.on("data", (text) => (notices += text));
      return {
        command,
        notices: () => notices,
        result: once(command.stdout, "data").then(([line]) => JSON.parse(line)),
        ended: once(command, "exit"),
      };
    },
    devtools: () => {
      const text = readFileSync(join(dataDir, "browser-profile/DevToolsActivePort"), "utf8");
      return `http://127.0.0.1:${text.split("\n")[0]}`;
    },
  };
}

test("a browser that relaunches itself is waited for, stayed with and closed", async () => {
  const { open, dataDir } = machine("chromium", '(sleep 0.3; exec "$real" "$@") &');
  const { command, result, ended } = open(["--headless"]);
  expect(await result).toMatchObject({ status: "connected", pid: await findHolder(dataDir) });
  expect(command.exitCode).toBe(null);
  command.kill("SIGTERM");
  await ended;
  expect(await isProfileOpen(dataDir)).toBe(false);
});

test("a browser that fails is reported with its last words", async () => {
  const { error } = await machine("chromium", "echo No display; exit 1").open([]).result;
  expect(error.message).toBe("Chromium closed before the extension connected.\nNo display");
});

test("an older build that outlives its last window, as on macOS, is replaced", async () => {
  const { open, dataDir, devtools } = machine("chromium", 'exec "$real" "$@"');
  const flags = ["--headless", "--detach"];
  const old = await open(flags, ["--keep-alive-for-test"]).result;
  const pages = async () =>
    (await (await fetch(`${devtools()}/json/list`)).json()).filter(({ type }) => type === "page");
  for (const { id } of await pages()) await fetch(`${devtools()}/json/close/${id}`);
  await expect.poll(pages, patiently).toEqual([]);
  const marker = write(join(dataDir, "extension/build-id"), "aaaaaaaaaaaa");
  expect(await findHolder(dataDir)).toBe(old.pid);

  expect(await open(flags).result).toMatchObject({ status: "connected", ready: true });
  expect(await findHolder(dataDir)).not.toBe(old.pid);
  expect(readFileSync(marker, "utf8")).toBe(buildId);
});

test.skipIf(!hasProgram("Xvfb"))(
  "where the extension must be loaded by hand, the window shows how, with the path to copy",
  async () => {
    const screen = await startScreen();
    onTestFinished(screen.close);
    const ignoresFlag = `for flag; do
      shift; case "$flag" in --load-extension=*) ;; *) set -- "$@" "$flag" ;; esac
    done
    exec "$real" "$@"`;
    const { open, dataDir, devtools } = machine("google-chrome", ignoresFlag, {
      DISPLAY: screen.display,
    });
    const { command, notices, result } = open([]);
    await expect.poll(notices, patiently).toMatch(/leave it on[^]*hidden/);

    const browser = await chromium.connectOverCDP(devtools());
    const [context] = browser.contexts();
    const stepsTab = () => context.pages().find((page) => page.url().startsWith("file:"));
    await expect.poll(stepsTab, patiently).toBeDefined();
    const page = stepsTab()!;
    await page.getByRole("button", { name: "复制" }).last().click();
    await page.getByRole("button", { name: "已复制" }).waitFor();
    expect(await page.innerText("body")).toMatch(/leave it on[^]*保持开启/);

    await page.setContent("<input>");
    await page.press("input", "Control+V");
    expect(await page.inputValue("input")).toBe(join(dataDir, "extension"));
    await browser.close();
    command.kill("SIGTERM");
    expect((await result).error.code).toBe("JOB_CANCELLED");
  },
);
