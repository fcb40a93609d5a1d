import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { kills, processesOf } from "./kill.ts";
import { connectClient } from "./rig.ts";
import { useRig } from "./use-rig.ts";

const rig = useRig();
const sent = () => rig.site.received.completions;
const patiently = { timeout: 20_000 };

test.each(Object.keys(kills))(
  "killing the %s in mid-answer is a clear error and no second send",
  async (victim) => {
    let release;
    const hold = new Promise((resolve) => (release = resolve));
    await rig.site.set({
      answer: ({ prompt }) =>
        prompt.includes("doomed") ? { text: "half done", hold } : "recovered",
    });
    const doomed = rig.ask({ objective: "doomed" });
    await expect.poll(() => sent().length, patiently).toBe(1);
    const phases = [];
    const queued = rig.ask({}, { onprogress: ({ message }) => phases.push(message) });
    await expect.poll(() => phases.join(), patiently).toContain("queued");

    await kills[victim](rig);
    expect((await doomed).error).toMatchObject({ code: "BROWSER_DISCONNECTED", sends: 1 });
    release();
    if (victim === "browser") {
      expect((await queued).error.code).toMatch(/^BROWSER_/);
      await expect.poll(() => processesOf(rig), patiently).toEqual([]);
      expect((await rig.ask()).error).toMatchObject({
        code: "BROWSER_NOT_RUNNING",
        manual_action: expect.stringContaining("--detach"),
      });
      await rig.openBrowser();
    } else {
      expect((await queued).final_text).toBe("recovered");
    }
    expect((await rig.ask()).final_text).toBe("recovered");
    expect(sent().filter(({ prompt }) => prompt.includes("doomed"))).toHaveLength(1);
    expect(processesOf(rig).filter(({ isHost }) => isHost)).toHaveLength(1);
  },
);

/** A copy of the built package that differs only in its build id, under the same file names. */
function nextBuild() {
  const [root, copy] = [join(import.meta.dirname, "../.."), join(rig.cwd, "next build")];
  for (const name of ["dist", "package.json"])
    cpSync(join(root, name), join(copy, name), { recursive: true });
  symlinkSync(join(root, "node_modules"), join(copy, "node_modules"));
  const [id] = readdirSync(join(rig.dataDir, "app"));
  for (const file of readdirSync(join(copy, "dist"), { recursive: true }).filter((name) =>
    name.endsWith(".js"),
  )) {
    const path = join(copy, "dist", file);
    writeFileSync(path, readFileSync(path, "utf8").replaceAll(id, "000000000000"));
  }
  return join(copy, "dist/bridge/cli.js");
}

test("an upgrade over a kept profile runs the new code, and until then says that it is outdated", async () => {
  const cli = nextBuild();
  const { call, client } = await connectClient(rig.dataDir, rig.cwd, cli);
  expect((await call(rig.question())).error.code).toBe("EXTENSION_OUTDATED");

  await rig.closeBrowser();
  await expect.poll(() => processesOf(rig), patiently).toEqual([]);
  await rig.openBrowser({ from: cli });
  expect(rig.notices).not.toContain("terms");
  expect((await call(rig.question())).status).toBe("completed");
  await client.close();
});
