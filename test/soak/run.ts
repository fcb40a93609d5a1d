// Usage: npm run soak [-- seed [jobs]]
// 500 jobs with every fault and a user at work, headless; then jobs in a real window, covered and minimised.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { processesOf } from "../e2e/kill.ts";
import { startRig } from "../e2e/rig.ts";
import { startDesktop } from "./desktop.ts";
import { faults, planJobs, soak } from "./soak.ts";

const [seed = 1, count = 500] = process.argv.slice(2).map(Number);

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
  const { tally, memory, injected, acts } = await soak(rig, planJobs(count, seed), seed);
  console.log(
    `headless, seed ${seed}:`,
    tally,
    `\nfaults that reached the site: ${injected.join(", ")}`,
    `\nacts of the user's, all found as they left them: ${acts}`,
  );
  console.table(memory);
  if (count < 500) return;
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
    const jobs = planJobs(Math.ceil(count / 8), seed).map((job) =>
      ["tab", "browser", "frozen", "napping"].includes(job.fault) ? { ...job, fault: "none" } : job,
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
console.log(
  "No wrong or partial answer, second send, hang, loss, stolen focus or leftover process.",
);
