import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import packageJson from "../../package.json" with { type: "json" };
import { scratchFolder } from "../scratch.ts";
import { write } from "../install/agents/account.ts";
import { connectClient, exampleImage, startRig } from "./rig.ts";

const root = join(import.meta.dirname, "../..");
const run = promisify(execFile);

/** Unpacks `npm pack`'s tarball beside its declared dependencies alone, with no registry. */
async function installPackage(folder) {
  // Packed from a copy: some versions of npm run `prepare` even with --ignore-scripts, and a build
  // would empty dist while other tests use it.
  const copy = scratchFolder();
  write(join(copy, "package.json"), JSON.stringify({ ...packageJson, scripts: {} }));
  for (const name of packageJson.files)
    cpSync(join(root, name), join(copy, name), { recursive: true });
  const { stdout } = await run("npm", ["pack", "--offline", "--silent"], { cwd: copy });

  mkdirSync(join(folder, "node_modules"), { recursive: true });
  await run("tar", ["-xzf", join(copy, stdout.trim())], { cwd: folder });
  for (const name of Object.keys(packageJson.dependencies)) {
    const link = join(folder, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(root, "node_modules", name), link);
  }
  return join(folder, "package");
}

test("the package answers from a path with spaces and Chinese, and then with itself deleted", async () => {
  const home = join(scratchFolder(), "李 雷");
  const dataDir = join(home, "我的 数据");
  const installed = await installPackage(join(home, "全局 packages"));
  expect(existsSync(join(installed, packageJson.dsh.bundle.patch))).toBe(true);

  const rig = await startRig({
    cli: join(installed, packageJson.bin["ds-vision"]),
    env: { HOME: home, DS_VISION_DATA_DIR: dataDir },
    scenario: { answer: ({ images }) => `visible_fact: the width is ${images[0].width}` },
  });
  onTestFinished(() => rig.close());
  const picture = write(
    join(home, "截 图.svg"),
    '<svg xmlns="http://www.w3.org/2000/svg" width="640" height="480"><circle r="99"/></svg>',
  );
  const { json } = await rig.cli(picture, "How wide is it?", "--votes", "1");
  const answer = `the width is ${rig.site.received.completions[0].images[0].width}`;
  expect(json.final_text).toContain(answer);

  // As when the npx cache is emptied: what the host was given must need none of it.
  const { server } = (await rig.cli("setup", "cursor")).json;
  rmSync(join(home, "全局 packages"), { recursive: true });
  const host = await connectClient(server.env.DS_VISION_DATA_DIR, home, server.args[0]);
  const result = await host.call({ inputs: [picture], objective: "And now?", rounds: 1 });
  const { lines } = await host.call({ action: "measure", operation: "text", inputs: exampleImage });
  await host.client.close();
  expect(lines.map(({ text }) => text)).toContain("Error 402: the card was declined.");
  expect(result).toMatchObject({ sends: 1, final_text: expect.stringContaining(answer) });

  const uninstall = async () =>
    run(process.execPath, [server.args[0], "uninstall", "--purge"], {
      env: { HOME: home, DS_VISION_DATA_DIR: dataDir },
    });
  await expect(uninstall()).rejects.toMatchObject({ stdout: expect.stringContaining("is open") });
  await rig.closeBrowser();
  expect(JSON.parse((await uninstall()).stdout).next).toBe("Restart your agent.");
  expect(existsSync(dataDir)).toBe(false);
});
