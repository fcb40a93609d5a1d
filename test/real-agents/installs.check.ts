import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { exampleImage, startRig } from "../e2e/rig.ts";
import { scratchFolder } from "../scratch.ts";
import { root, run } from "./run.ts";

async function pack(folder) {
  const printed = await run(["npm", "pack", "--silent", root], folder);
  return join(folder, printed.split("\n").at(-1)!);
}

/** What is committed, at the commit that is checked out. */
async function gitUrl(folder) {
  await run(["git", "clone", "--quiet", root, "repository"], folder);
  return `git+${pathToFileURL(join(folder, "repository")).href}`;
}

test.each([
  ["a tarball, globally", pack, ["--global"], "bin"],
  ["a git URL", gitUrl, [], "node_modules/.bin"],
])("installed from %s, under spaces and Chinese, it answers", async (_, source, flags, bin) => {
  const folder = scratchFolder();
  const prefix = join(folder, "我的 packages");
  await run(["npm", "install", ...flags, "--prefix", prefix, await source(folder)], folder);

  const rig = await startRig({
    cli: join(prefix, bin, "ds-vision"),
    scenario: { answer: () => "visible_fact: the code is 7731" },
  });
  onTestFinished(() => rig.close());
  const answer = { final_text: expect.stringContaining("the code is 7731") };
  expect(await rig.ask()).toMatchObject(answer);
  const printed = await run(
    [join(prefix, bin, "ds-vision"), exampleImage, "Code?"],
    folder,
    rig.env,
  );
  expect(JSON.parse(printed)).toMatchObject(answer);
});
