// Usage: npm run soak [-- seed]
// 500 jobs with every fault, headless; then jobs in a real window, covered and minimised.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { kills, processesOf } from "../e2e/kill.ts";
import { startRig } from "../e2e/rig.ts";
import { startDesktop } from "./desktop.ts";
import { faults, planJobs, soak } from "./soak.ts";

const seed = Number(process.argv[2] ?? 1);

async function withRig(options, work) {
  const rig = await startRig(options);
  try {
    await work(rig);
  } finally {
    await rig.close();
  }
  await sleep(2000);
  assert.deepEqual(processesOf(rig), [], "processes were left behind");
}

await withRig({}, async (rig) => {
  const { tally, memory, injected } = await soak(rig, planJobs(500, seed));
  console.log(
    `headless, seed ${seed}:`,
    tally,
    `\nfaults that reached the site: ${injected.join(", ")}`,
  );
  console.table(memory);
  assert.deepEqual(injected, faults);
  // No process is killed after job 300, so from then on each one has to stay flat by itself.
  const [steady, last] = [memory.find(({ job }) => job === 350), memory.at(-1)];
  for (const part of ["server", "host", "browser"])
    assert.ok(last[part] < steady[part] * 1.25, `the ${part} grew`);
});

const desktop = await startDesktop();
try {
  await withRig({ headless: false, env: { DISPLAY: desktop.display } }, async (rig) => {
    // A browser that is started again would open a new window in front.
    const jobs = planJobs(60, seed).map((job) =>
      job.fault in kills && job.fault !== "host" && job.fault !== "worker"
        ? { ...job, fault: "none" }
        : job,
    );
    await desktop.cover();
    console.log("covered:", (await soak(rig, jobs)).tally);
    await desktop.minimiseBrowser();
    assert.equal((await rig.site.inspect()).hidden, true);
    console.log("minimised:", (await soak(rig, jobs)).tally);
    await rig.site.act({
      type: "type",
      text: "The user takes this tab, so another must be opened.",
    });
    await rig.site.set({ answer: () => "fine" });
    assert.equal((await rig.ask()).final_text, "fine");
    assert.equal(desktop.activeWindow(), "cover", "the browser took the focus");
  });
} finally {
  desktop.close();
}
console.log("No wrong or partial answer, second send, hang, stolen focus or leftover process.");
